"""Where two templates or environments differ, with what is secret in either concealed. Nothing here does I/O."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Any

from ..._cloud.secrets import MASK, names_a_secret
from ..._services.kind import Obj
from .definition import Concealed

_NULL = Concealed(None, "null")  # a key without a value is not the same as no key
_HOLD_VALUES = ("properties", "parameter_defaults", "Properties")


def concealed(value: Any, hidden: Collection[str], path: tuple[str, ...] = ()) -> Any:
    """A hidden parameter's value may stand as its default, or as a property of its nested template."""
    is_a_default = len(path) > 2 and path[-3].lower() == "parameters" and path[-1].lower() == "default"
    is_a_secret_default = is_a_default and (path[-2] in hidden or (value and names_a_secret(path[-2])))
    is_given = len(path) > 1 and path[-2] in _HOLD_VALUES and path[-1] in hidden
    is_by_its_key = path and value and value != MASK and not isinstance(value, dict) and names_a_secret(path[-1])
    is_passed_on = isinstance(value, dict) and value.keys() == {"get_param"}
    if (is_a_secret_default or is_given or is_by_its_key) and not is_passed_on:
        return Concealed(value, MASK)
    if isinstance(value, dict):
        return {key: concealed(item, hidden, (*path, key)) for key, item in value.items()}
    return [concealed(item, hidden, path) for item in value] if isinstance(value, list) else value


def differing(own: Obj, other: Obj) -> Obj:
    """By their paths, the parts of `own` that `other` has otherwise. One that only `other` has is None."""
    return dict(_differing(own, other, ""))


def _differing(own: Obj, other: Obj, path: str) -> Iterator[tuple[str, Any]]:
    for key in sorted({*own, *other}):
        mine, theirs = (_NULL if key in one and one[key] is None else one.get(key) for one in (own, other))
        if isinstance(mine, dict) and isinstance(theirs, dict):
            yield from _differing(mine, theirs, f"{path}{key}.")
        elif not _are_the_same(mine, theirs):
            yield path + key, mine


def _are_the_same(one: Any, other: Any) -> bool:
    """To Python, True is 1."""
    if isinstance(one, dict) and isinstance(other, dict):
        return not differing(one, other)
    if isinstance(one, (list, Concealed)) and isinstance(other, (list, Concealed)):
        return len(one) == len(other) and all(map(_are_the_same, one, other))
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)


def shown(value: Any) -> Any:
    if isinstance(value, Concealed):
        return value.words
    if isinstance(value, dict):
        return {key: shown(item) for key, item in value.items()}
    return list(map(shown, value)) if isinstance(value, list) else value


def with_visible_changes(after: Obj, before: Obj) -> Obj:
    """A concealed value would otherwise read the same on both sides."""
    looks_unchanged = (key for key in after.keys() & before.keys() if shown(after[key]) == shown(before[key]))
    changed = (key for key in looks_unchanged if not _are_the_same(after[key], before[key]))
    return {**after, **{key: Concealed(after[key], _as_changed(shown(after[key]))) for key in changed}}


def _as_changed(words: Any) -> str:
    return f"{words} (changed)" if isinstance(words, str) else "(a concealed part has changed)"
