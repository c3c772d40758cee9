"""Stand-ins, in a dry run, for values that only the server can choose."""

from __future__ import annotations

import os
from typing import Any

UNKNOWN = "(known after apply)"
_PREFIX = UNKNOWN.removesuffix(")")


def placeholder() -> str:
    """An unknown value that differs from all others, for ids and addresses that later tasks may refer to."""
    return f"{_PREFIX} #{os.urandom(4).hex()})"


def is_unknown(value: Any) -> bool:
    """Also true for a text that a template built around an unknown value."""
    return isinstance(value, str) and _PREFIX in value


def holds_unknown(data: Any) -> bool:
    return _PREFIX in repr(data)
