"""Stand-ins, in a dry run, for values that only the server can choose."""

from __future__ import annotations

import os
from typing import Any, TypeVar

from .._cloud.errors import Failure

UNKNOWN = "(known after apply)"
_PREFIX = UNKNOWN.removesuffix(")")

T = TypeVar("T")


class NotKnownYet(Failure):
    """A check needs a value that only the real run will have. The engine skips the rest of that check."""


def placeholder() -> str:
    """An unknown value that differs from all others, for ids and addresses that later tasks may refer to."""
    return f"{_PREFIX} #{os.urandom(4).hex()})"


def is_unknown(value: Any) -> bool:
    """Also true for a text that a template built around an unknown value."""
    return isinstance(value, str) and _PREFIX in value


def holds_unknown(data: Any) -> bool:
    return _PREFIX in repr(data)


def known(value: T) -> T:
    """The value, for code that must calculate with it."""
    if holds_unknown(value):
        raise NotKnownYet("This needs a value that a dry run has only planned.")
    return value
