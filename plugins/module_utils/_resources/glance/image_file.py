"""A local file with an image's data. It is never held in memory as a whole."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import os
import stat
from collections.abc import Iterator
from typing import BinaryIO

from ..._cloud.errors import Failure
from ..._cloud.waiting import PROGRESS_SECONDS, Wait

USUAL_ALGORITHM = "sha512"  # Glance's default
_CHUNK_BYTES = 1 << 20


def size_of(path: str) -> int:
    """Refuses what cannot be uploaded."""
    with _reading(path):
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode) or not status.st_size:
            raise Failure(f"Cannot upload {path}: it is {'empty' if stat.S_ISREG(status.st_mode) else 'not a file'}.")
        with open(path, "rb"):
            return status.st_size


def start_of(path: str) -> bytes:
    """Enough to tell the file's format."""
    with _reading(path), open(path, "rb") as file:
        return file.read(16)


def digest_of(path: str, algorithm: str) -> str:
    with _reading(path):
        status = os.stat(path)
        return _digest(path, algorithm, (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))


@functools.lru_cache(maxsize=16)
def _digest(path: str, algorithm: str, _version: object) -> str:
    digest = hashlib.new(algorithm, usedforsecurity=False)
    with open(path, "rb") as file:
        for chunk in _chunks(file, path):
            digest.update(chunk)
    return digest.hexdigest()


class Upload:
    """A request body that hashes what it sends, so that the file is read only once."""

    def __init__(self, path: str, wait: Wait) -> None:
        self.size = size_of(path)
        self._path, self._wait = path, wait
        self._sent = hashlib.new(USUAL_ALGORITHM)

    @contextlib.contextmanager
    def open(self) -> Iterator[Upload]:
        with open(self._path, "rb") as self._file:
            self._sent = hashlib.new(USUAL_ALGORITHM)
            yield self

    def digest(self, algorithm: str) -> str:
        return self._sent.hexdigest() if algorithm == USUAL_ALGORITHM else digest_of(self._path, algorithm)

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[bytes]:
        next_report = self._wait.elapsed + PROGRESS_SECONDS
        for chunk in _chunks(self._file, self._path):
            self._sent.update(chunk)
            yield chunk
            if self._wait.elapsed >= next_report:
                self._wait.report(f"{100 * self._file.tell() // self.size}% of {self.size >> 20} MB sent")
                next_report += PROGRESS_SECONDS


def _chunks(file: BinaryIO, path: str) -> Iterator[bytes]:
    with _reading(path):
        yield from iter(lambda: file.read(_CHUNK_BYTES), b"")


@contextlib.contextmanager
def _reading(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Failure(f"Cannot read {path}: {error.strerror}.") from error
