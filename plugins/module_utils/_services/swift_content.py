"""The data for an object: some bytes or a local file. A file is read only when needed, and never held in memory."""

from __future__ import annotations

import contextlib
import copy
import functools
import hashlib
import io
import os
import stat
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from .._cloud.errors import Failure

CHUNK_BYTES = 1 << 20
HASHING_THREADS = 4


class Span(NamedTuple):
    start: int
    length: int


def md5_of(chunks: Iterable[bytes]) -> str:
    digest = hashlib.md5(usedforsecurity=False)
    for chunk in chunks:
        digest.update(chunk)
    return digest.hexdigest()


def joint_etag(etags: Iterable[str]) -> str:
    """Of a large object, from those of its segments."""
    return md5_of(etag.encode() for etag in etags)


@contextlib.contextmanager
def reading(path: str | None) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Failure(f"Cannot read {error.filename or path}: {error.strerror}.") from error


class Content:
    """It keeps its size and hashes, and Swift checks those. So a file that changes after the plan is not stored."""

    def __init__(self, *, path: str | None = None, data: bytes = b"") -> None:
        self.path, self._data = path, data
        self.segment_size: int | None = None  # None: it is sent in one piece
        self._hashes: dict[Span, str] = {}

    def __repr__(self) -> str:
        return f"<content of {self.path or 'the option data'}>"

    @functools.cached_property
    def size(self) -> int:
        if self.path is None:
            return len(self._data)
        with reading(self.path):
            status = os.stat(self.path)
        if not stat.S_ISREG(status.st_mode):
            raise Failure(f"Cannot upload {self.path}: it is not a file.")
        return status.st_size

    def in_segments_of(self, size: int) -> Content:
        divided = copy.copy(self)
        divided.segment_size = size
        return divided

    @property
    def spans(self) -> list[Span]:
        step = self.segment_size or self.size or 1
        return [Span(start, min(step, self.size - start)) for start in range(0, self.size or 1, step)]

    @property
    def etag(self) -> str:
        """As Swift will report it."""
        hashes = self.hashes(self.spans)
        return joint_etag(hashes) if self.segment_size else hashes[0]

    def hashes(self, spans: Sequence[Span]) -> list[str]:
        if len(spans) == 1:
            return [self.hash(spans[0])]
        with ThreadPoolExecutor(HASHING_THREADS) as pool:
            return list(pool.map(self.hash, spans))

    def hash(self, span: Span) -> str:
        if span not in self._hashes:
            self._hashes[span] = md5_of(self.chunks(span))
        return self._hashes[span]

    def chunks(self, span: Span) -> Iterator[bytes]:
        with reading(self.path), open(self.path, "rb") if self.path else io.BytesIO(self._data) as file:
            file.seek(span.start)
            left = span.length
            while left:
                if not (chunk := file.read(min(left, CHUNK_BYTES))):
                    raise Failure(f"The file {self.path} has shrunk while the task read it.")
                left -= len(chunk)
                yield chunk

    def body(self, span: Span) -> contextlib.AbstractContextManager[Any]:
        """For one attempt at a request."""
        return contextlib.nullcontext(b"".join(self.chunks(span)) if span.length <= CHUNK_BYTES else _Body(self, span))

    def equals(self, parts: Sequence[tuple[int, str]]) -> bool:
        """Whether it is made of parts with these lengths and MD5 hashes."""
        spans, start = [], 0
        for length, _hash in parts:
            spans.append(Span(start, length))
            start += length
        return start == self.size and self.hashes(spans) == [one for _length, one in parts]


class _Body:
    def __init__(self, content: Content, span: Span) -> None:
        self._content, self._span = content, span

    def __len__(self) -> int:
        return self._span.length

    def __iter__(self) -> Iterator[bytes]:
        return self._content.chunks(self._span)
