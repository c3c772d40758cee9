"""Lets Python keep the bytecode of this collection's code, as it does for any package.

Ansible's own loader compiles each file anew in each run, which for `apply` takes longer than reading a small project.
"""

from __future__ import annotations

import os
import sys
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location

_PLUGINS = __name__.rpartition(".")[0]


class _KeepsBytecode:
    @staticmethod
    def find_spec(name: str, path: list[str] | None, target: object = None) -> ModuleSpec | None:
        if not (path and name.startswith((f"{_PLUGINS}.module_utils.", f"{_PLUGINS}.plugin_utils."))):
            return None
        file = os.path.join(next(iter(path)), f"{name.rpartition('.')[2]}.py")
        return spec_from_file_location(name, file) if os.path.isfile(file) else None  # folders stay with Ansible


sys.meta_path.insert(0, _KeepsBytecode)  # type: ignore[arg-type]
