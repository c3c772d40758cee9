"""What the forks of one run share: small JSON files and locks in a private folder that ends with the run."""

from __future__ import annotations

import fcntl
import hashlib
import json
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from .waiting import Deadline, Wait


def digest(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()


class Cache:
    """Values that last as long as one task: all there is for a module that cannot reach the run's folder."""

    def __init__(self) -> None:
        self._values: dict[str, Any] = {}

    def read(self, name: str) -> Any:
        return self._values.get(name)

    def write(self, name: str, value: Any) -> None:
        self._values[name] = value

    @contextmanager
    def lock(self, name: str, deadline: Deadline, what: str) -> Iterator[None]:
        yield

    def once(
        self, name: str, compute: Callable[[], Any], deadline: Deadline, usable: Callable[[Any], bool] | None = None
    ) -> Any:
        """The stored value, computed by just one fork if there is none that is usable."""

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
    def __init__(self, path: str) -> None:
        super().__init__()
        self.path = path
        os.makedirs(path, mode=0o700, exist_ok=True)

    def read(self, name: str) -> Any:
        return next(iter(self.entries(name)), None)

    def write(self, name: str, value: Any) -> None:
        with tempfile.NamedTemporaryFile("w", dir=self.path, delete=False) as file:
            file.write(json.dumps(value) + "\n")
        os.replace(file.name, os.path.join(self.path, name))

    def entries(self, name: str) -> list[Any]:
        try:
            with open(os.path.join(self.path, name), "rb") as file:
                # A line without its end is one that another fork is still appending.
                return [json.loads(line) for line in file if line.endswith(b"\n")]
        except FileNotFoundError:
            return []

    def append(self, name: str, entries: list[Any]) -> None:
        if entries:
            with self._open_to_append(name) as descriptor:
                os.write(descriptor, "".join(json.dumps(entry) + "\n" for entry in entries).encode())

    @contextmanager
    def lock(self, name: str, deadline: Deadline, what: str) -> Iterator[None]:
        wait = Wait(deadline, what)
        with self._open_to_append(f"{name}.lock") as descriptor:
            while True:
                try:
                    fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    break
                except BlockingIOError:
                    wait.pause("in progress", 0.02)
            yield

    @contextmanager
    def _open_to_append(self, name: str) -> Iterator[int]:
        descriptor = os.open(os.path.join(self.path, name), os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        try:
            yield descriptor
        finally:
            os.close(descriptor)
