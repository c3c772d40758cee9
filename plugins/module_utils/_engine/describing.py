"""A change in lines for people: each value before and after, and each item that joins or leaves a list."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .._schema.fields import Field
from .._schema.spellings import in_words


@dataclass(frozen=True)
class Line:
    sign: str  # "+" or "-" for an item, and "" for a value
    label: str
    text: str


def lines_of(field: Field, before: Any, after: Any, *, is_new: bool) -> Iterator[Line]:
    """`before` and `after` are as a task would state them."""
    if isinstance(before or after, list) and isinstance(after or [], list) and isinstance(before or [], list):
        old, new = (Counter(map(field.item_in_words, side or ())) for side in (before, after))
        if old != new:
            yield from (Line("-", field.item_label or field.name, text) for text in old - new)
            yield from (Line("+", field.item_label or field.name, text) for text in new - old)
            return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in {**before, **after}:
            if key not in after:
                yield Line("-", field.name, f"{key}: {in_words(before[key])}")
            elif key not in before:
                yield Line("+", field.name, f"{key}: {in_words(after[key])}")
            elif before[key] != after[key]:
                yield Line("", field.name, f"{key}: {in_words(before[key])} -> {in_words(after[key])}")
    elif is_new:
        yield Line("", field.name, in_words(after))
    elif before != after or field.secret:
        yield Line("", field.name, f"{in_words(before)} -> {in_words(after)}")
