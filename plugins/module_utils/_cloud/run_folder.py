"""What the forks of one run share: small encrypted files and locks in a private folder that ends with the run."""

from __future__ import annotations

import base64
import fcntl
import functools
import hashlib
import hmac
import json
import os
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from .errors import MissingLibrary
from .waiting import Deadline, Wait

# How a module gets the key. Its arguments would be written to a file, and its environment is not.
KEY_VARIABLE = "CONVERGE_RUN_KEY"
_NONCE_BYTES = 12


class RunKey:
    """Encrypts the files of a run, with a key that is never on disk. A killed run leaves its files behind."""

    def __init__(self, secret: bytes) -> None:
        self.secret = secret

    def file_name(self, name: str) -> str:
        """A name may hold the digest of a password, against which guesses could be tested. Its first word stays."""
        return f"{name.partition('-')[0]}-{hmac.digest(self._derived('names'), name.encode(), 'sha256').hex()}"

    def encrypted(self, text: str) -> bytes:
        """One line, without its end."""
        nonce = os.urandom(_NONCE_BYTES)
        return base64.b64encode(nonce + self._cipher.encrypt(nonce, text.encode(), None))

    def decrypted(self, line: bytes) -> str:
        data = base64.b64decode(line)
        return self._cipher.decrypt(data[:_NONCE_BYTES], data[_NONCE_BYTES:], None).decode()

    def _derived(self, purpose: str) -> bytes:
        return hmac.digest(self.secret, purpose.encode(), "sha256")

    @functools.cached_property
    def _cipher(self) -> Any:
        try:
            from cryptography.hazmat.primitives.ciphers.aead import AESGCM  # openstacksdk and Ansible both need it
        except ImportError as error:
            raise MissingLibrary(error) from error
        return AESGCM(self._derived("contents"))


def digest(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()


class _ThreadLocks:
    """Named locks among the threads of one process."""

    def __init__(self) -> None:
        self._mutex = threading.Lock()
        self._holders: dict[str, list[bool]] = {}  # for each holder, whether it shares the lock

    def try_to_take(self, name: str, shared: bool) -> bool:
        with self._mutex:
            holders = self._holders.setdefault(name, [])
            is_free = not holders or (shared and all(holders))
            if is_free:
                holders.append(shared)
            return is_free

    def release(self, name: str) -> None:
        with self._mutex:
            self._holders[name].pop()


def _wait_for_lock(try_to_take: Callable[[], bool], deadline: Deadline, what: str) -> None:
    wait = Wait(deadline, what)
    while not try_to_take():
        wait.pause("in progress", 0.02)


class Cache:
    """Values and locks in memory, for the threads of a task that cannot reach the run's folder."""

    def __init__(self) -> None:
        self._values: dict[str, Any] = {}
        # By process id: a forked process lacks the threads that would release its parent's locks.
        self._locks: dict[int, _ThreadLocks] = {}

    def read(self, name: str) -> Any:
        return self._values.get(name)

    def write(self, name: str, value: Any) -> None:
        self._values[name] = value

    @contextmanager
    def lock(self, name: str, deadline: Deadline, what: str, shared: bool = False) -> Iterator[None]:
        """Hold the lock alone, or together with others who say `shared`. `what` names the wait in messages."""
        locks = self._locks.setdefault(os.getpid(), _ThreadLocks())
        _wait_for_lock(lambda: locks.try_to_take(name, shared), deadline, what)
        try:
            yield
        finally:
            locks.release(name)

    def once(
        self, name: str, compute: Callable[[], Any], deadline: Deadline, usable: Callable[[Any], bool] | None = None
    ) -> Any:
        """The stored value, computed by just one fork or thread if there is none that is usable."""

        def stored() -> Any:
            value = self.read(name)
            return value if value is not None and (usable is None or usable(value)) else None

        if (value := stored()) is None:
            with self.lock(name, deadline, "another fork to connect"):
                if (value := stored()) is None:
                    value = compute()
                    self.write(name, value)
        return value


class RunFolder(Cache):
    def __init__(self, path: str, key: RunKey) -> None:
        super().__init__()
        self.path = path
        self.key = key
        os.makedirs(path, mode=0o700, exist_ok=True)

    def read(self, name: str) -> Any:
        return next(iter(self.entries(name)), None)

    def write(self, name: str, value: Any) -> None:
        with tempfile.NamedTemporaryFile(dir=self.path, delete=False) as file:
            file.write(self._line(value))
        os.replace(file.name, self._path_of(name))

    def entries(self, name: str) -> list[Any]:
        try:
            with open(self._path_of(name), "rb") as file:
                # A line without its end is one that another fork is still appending.
                return [json.loads(self.key.decrypted(line)) for line in file if line.endswith(b"\n")]
        except FileNotFoundError:
            return []

    def size(self, name: str) -> int:
        try:
            return os.stat(self._path_of(name)).st_size
        except FileNotFoundError:
            return 0

    def append(self, name: str, entries: list[Any]) -> None:
        if entries:
            with _open_to_append(self._path_of(name)) as descriptor:
                os.write(descriptor, b"".join(map(self._line, entries)))

    @contextmanager
    def lock(self, name: str, deadline: Deadline, what: str, shared: bool = False) -> Iterator[None]:
        # Each opening of a file has its own flock, so this keeps threads apart as well as processes.
        with _open_to_append(f"{self._path_of(name)}.lock") as descriptor:

            def try_to_take() -> bool:
                try:
                    fcntl.flock(descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
                except BlockingIOError:
                    return False
                return True

            _wait_for_lock(try_to_take, deadline, what)
            try:
                yield
            finally:
                fcntl.flock(descriptor, fcntl.LOCK_UN)  # closing is not enough if a forked process has the file too

    def _path_of(self, name: str) -> str:
        return os.path.join(self.path, self.key.file_name(name))

    def _line(self, value: Any) -> bytes:
        return self.key.encrypted(json.dumps(value)) + b"\n"


@contextmanager
def _open_to_append(path: str) -> Iterator[int]:
    descriptor = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
