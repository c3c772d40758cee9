"""A change as the JSON of a plan lists it, and in lines for people. Nothing is decided from what is made here.

All of it ends up in logs, so it hides even a metadata value whose key sounds like a secret.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from .._cloud.secrets import MASK, redacted
from .._schema.options import Params
from .._schema.plan import Action
from .._schema.spellings import in_words
from .outcome import ChangeRecord, OptionChange

OTHER_OBJECTS = ("removes", "adds", "leaves", "wipes", "pauses")  # the keys of a change that list such


def as_json(change: ChangeRecord) -> Params:
    has_a_before = change.action is not Action.CREATE and change.is_fully_planned
    compared = change.options if has_a_before else ()
    leaving = [{"kind": _label(one), "name": text, "id": None} for one in compared for text in _moves(one)[0]]
    before = change.description or {option.name: option.before for option in compared}
    return {
        "action": change.action.value,
        **asdict(change.subject),
        "options": [option.name for option in change.options],
        "before": {name: redacted(value) for name, value in before.items()},
        "after": {option.name: _sides(option)[1] for option in change.options},
        "removes": [*map(asdict, change.removed), *leaving],
        **({"adds": list(map(asdict, change.added))} if change.added else {}),
        **({"leaves": list(map(asdict, change.left))} if change.left else {}),
        **({"wipes": list(map(asdict, change.wiped))} if change.wiped else {}),
        **({"pauses": list(map(asdict, change.paused))} if change.paused else {}),
        **({"refused": list(change.refusals)} if change.refusals else {}),
        "certain": change.is_certain,
        "failed": change.has_failed,
    }


def outdated_as_json(change: ChangeRecord) -> list[Params]:
    return [
        {**asdict(change.subject), "option": one.name, "has": redacted(one.before), "wants": redacted(one.after)}
        for one in change.outdated
    ]


def outdated_in_words(item: Params) -> str:
    subject = f"{item['kind']} {item['name'] or item['id']}"
    if item["has"] == item["wants"]:  # a secret
        return f"{subject} has other {item['option']} than its task says"
    return f"{subject} has {item['option']} {item['has']}, and its task says {item['wants']}"


def lines_of(change: ChangeRecord) -> list[Params]:
    """Each value before and after, and with the sign "+" each item that joins a list."""
    is_new = change.action is Action.CREATE
    options = [one for one in change.options if change.is_fully_planned and not (is_new and one.name == "name")]
    return [
        {"sign": sign, "label": label, "text": text}
        for option in options
        for sign, label, text in _lines(option, is_new=is_new)
    ]


def _sides(option: OptionChange) -> tuple[Any, Any]:
    """Before and after, in which a masked value that changes would otherwise read the same."""
    before, after = redacted(option.before), redacted(option.after)
    if isinstance(before, dict) and isinstance(after, dict):
        alike = [key for key in after if before.get(key) == after[key] == MASK]
        after |= {key: f"{MASK} (changed)" for key in alike if option.before[key] != option.after[key]}
    return before, after


def _lines(option: OptionChange, *, is_new: bool) -> Iterator[tuple[str, str, str]]:
    if is_new:
        option = OptionChange(option.name, None, option.after, option.field)
    name, (before, after) = option.name, _sides(option)
    leaving, joining = _moves(option)
    yield from (("+", _label(option), text) for text in joining)
    if isinstance(before, dict) and isinstance(after, dict):
        changing = (key for key in before if key in after and option.before[key] != option.after[key])
        yield from (("", name, f"{key}: {in_words(before[key])} -> {in_words(after[key])}") for key in changing)
    elif leaving or joining:
        return
    elif is_new:
        yield "", name, in_words(after)
    elif option.before != option.after or (option.field and option.field.secret):
        yield "", name, f"{in_words(before)} -> {in_words(after)}"


def _moves(option: OptionChange) -> tuple[list[str], list[str]]:
    """The items that leave a list or a dictionary, and those that join it."""
    before, after = _sides(option)
    if isinstance(before, dict) and isinstance(after, dict):
        return _only_in(before, after), _only_in(after, before)
    if option.field and isinstance(before or [], list) and isinstance(after or [], list):
        old, new = (Counter(map(option.field.item_in_words, side or ())) for side in (before, after))
        return list(old - new), list(new - old)
    return [], []


def _only_in(one: dict[str, Any], other: dict[str, Any]) -> list[str]:
    return [f"{key}: {in_words(value)}" for key, value in one.items() if key not in other]


def _label(option: OptionChange) -> str:
    return (option.field and option.field.item_label) or option.name
