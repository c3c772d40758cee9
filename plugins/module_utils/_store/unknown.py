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
# A template may have changed its case, or replaced its spaces and signs.
_WHOLE = (
    r"\(known.after.apply[) ]|known.after.apply(?:.#|[^a-z0-9 ]{1,2}(?:id)?[0-9a-f]{8})|[-_]known[-_]after[-_]apply[-_]"
)
# It may also have cut off either end, as `id[:8]` does.
_STARTS = "|".join(re.escape(UNKNOWN[:length]) for length in range(len("(kno"), len(UNKNOWN)))
_START, _END = rf"(?:{_STARTS})(?![a-z ])", r"[0-9a-f]{4}~\)"
_IS_WHOLE, _HAS_START, _HAS_END, _MAY_BE_UNKNOWN = (
    re.compile(pattern, re.IGNORECASE)
    for pattern in (rf"{_WHOLE}|{_START}[^()]*{_END}", _START, _END, f"{_WHOLE}|{_START}|{_END}")
)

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
    if not (isinstance(value, str) and _MAY_BE_UNKNOWN.search(value)):
        return False
    # A cut leaves a bracket without its partner, which tells it from ordinary text such as "(known-good)".
    unclosed = value.count("(") - value.count(")")
    return bool(_IS_WHOLE.search(value) or (unclosed and (_HAS_START if unclosed > 0 else _HAS_END).search(value)))


def holds_unknown(data: Any) -> bool:
    text = repr(data)
    if not _MAY_BE_UNKNOWN.search(text):
        return False
    if isinstance(data, Mapping):
        return any(map(holds_unknown, data.items()))
    return any(map(holds_unknown, data)) if isinstance(data, (list, tuple, set, frozenset)) else is_unknown(text)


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
