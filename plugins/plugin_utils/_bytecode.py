"""Ansible's loader compiles a collection's files anew in each run, which takes longer than most tasks."""

from __future__ import annotations

import gc
import os
import sys
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location


class KeepingBytecode:
    """In this block Python's own loader imports the collection's files, and keeps their bytecode as for any package.

    Afterwards the garbage collector ignores all objects that the process has so far.
    """

    def __enter__(self) -> None:
        gc.disable()  # imports make no garbage, yet the collector would go over all of Ansible's objects for them
        sys.meta_path.insert(0, self)  # type: ignore[arg-type]

    def __exit__(self, *_error: object) -> None:
        gc.freeze()
        gc.enable()
        sys.meta_path.remove(self)  # type: ignore[arg-type]

    def find_spec(self, name: str, path: list[str] | None, target: object = None) -> ModuleSpec | None:
        file = os.path.join(next(iter(path or ()), ""), f"{name.rpartition('.')[2]}.py")
        is_ours = name.startswith(__name__.removesuffix("plugin_utils._bytecode")) and os.path.isfile(file)
        return spec_from_file_location(name, file) if is_ours else None
