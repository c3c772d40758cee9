"""A missing or broken library, said in one sentence."""

from __future__ import annotations

import sys

from .errors import Failure


class MissingLibrary(Failure):
    def __init__(self, error: BaseException) -> None:
        super().__init__(
            f"{sys.executable} cannot import openstacksdk or what it needs ({type(error).__name__}: {error}); "
            f"install it with `{sys.executable} -m pip install 'openstacksdk>=4.1.0'`, "
            "or set ansible_python_interpreter to a Python that has it."
        )
