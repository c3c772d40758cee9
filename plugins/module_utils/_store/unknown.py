"""Stand-ins, in a dry run, for values that only the server can choose."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from .._cloud.errors import Failure

UNKNOWN = "(known after apply)"
_ID = re.compile(r"\(known after apply #id[0-9a-f]{8}~\)")
_NUMBER = re.compile(r"(?<=\(known after apply) #[^)]*")
# A template may have changed its case, replaced its spaces, or cut off either end, as `id[:8]` does.
_WHOLE = "known.after.apply"
_START = "|".join(re.escape(UNKNOWN[:length]) for length in range(len("(kno"), len(UNKNOWN) - 1))
_ANY_PART = re.compile(rf"{_WHOLE}|(?:{_START})(?![a-z )])|[0-9a-f]~\)", re.IGNORECASE)

T = TypeVar("T")


class NotKnownYet(Failure):
    """A check needs a value that only the real run will have. The engine skips the rest of that check."""


def placeholder(*, is_id: bool = False) -> str:
    """An unknown value that differs from all others, so that later tasks can refer to it."""
    return f"{UNKNOWN[:-1]} #{'id' * is_id}{os.urandom(4).hex()}~)"


def is_planned_id(text: str) -> bool:
    return bool(_ID.fullmatch(text))


def with_real_ids(text: str, real_ids: Mapping[str, str]) -> str:
    """The text, with each planned id that has since got a real one replaced by that."""
    return _ID.sub(lambda match: real_ids.get(match[0], match[0]), text)


def is_unknown(value: Any) -> bool:
    """Also true for a text that a template built around an unknown value, or from a part of one."""
    return isinstance(value, str) and bool(_ANY_PART.search(value))


def holds_unknown(data: Any) -> bool:
    return is_unknown(repr(data))


def known(value: T) -> T:
    """The value, for code that must calculate with it."""
    if holds_unknown(value):
        raise NotKnownYet("This needs a value that a dry run has only planned.")
    return value


def told_apart(data: Any) -> Any:
    """A task's arguments, in which no unknown value equals another one by chance."""
    return each_text(data, lambda text: text.replace(UNKNOWN, placeholder()) if UNKNOWN in text else text)


def for_people(data: Any) -> Any:
    """Without the numbers that tell placeholders apart."""
    return each_text(data, lambda text: _NUMBER.sub("", text))


def each_text(data: Any, change: Callable[[str], str]) -> Any:
    if isinstance(data, dict):
        return {each_text(key, change): each_text(value, change) for key, value in data.items()}
    if isinstance(data, list):
        return [each_text(item, change) for item in data]
    return change(data) if isinstance(data, str) else data
