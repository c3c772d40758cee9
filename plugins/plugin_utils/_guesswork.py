"""Finds the tasks of a dry run that decide or calculate with a value which is known only after apply.

A placeholder that passes whole into an option is recognised there. But `when: port.mtu > 1400`, `| int` or `| hash`
leave no trace of it, so the dry run would go on with a guess. This reads the templates, by the words in them. It does
not see through `vars`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from ..module_utils._store.unknown import holds_unknown, is_unknown

_ITSELF = ""  # among a variable's unknown keys: the variable is no dictionary, and is unknown
_EXPRESSION = re.compile(r"\{\{(.*?)\}\}|\{%(.*?)%\}", re.DOTALL)
_TEXT = re.compile(r"'[^']*'|\"[^\"]*\"")
_HARMLESS_TEST = re.compile(r"[\w.\[\]'\"]+\s+is\s+(not\s+)?(un)?defined\b")
_PASSES_ON = re.compile(
    r"\|\s*(first|last|list|flatten|string|trim|default|d|join|zip|length|count|map(?=\(attribute))\b|attribute\s*="
)
_DECIDES = re.compile(r"[|<>=+*/%:-]|\b(if|in|is|not|and|or)\b|\w\(")


class Guesswork:
    def __init__(self) -> None:
        self._unknown_keys: dict[str, set[str]] = {}  # by variable

    def learn(self, variable: str, value: Any) -> None:
        """A task has registered or set the variable."""
        self._unknown_keys[variable] = set(_keys_of_unknowns(value, _ITSELF))

    def is_guessed(self, conditions: list[Any], loop: Any, loop_variable: str, arguments: Any) -> bool:
        """Whether the task's conditions, loop or arguments, all as written, rest on an unknown value."""
        if not any(self._unknown_keys.values()):
            return False
        looped = _words(" ".join(_expressions(loop)))
        of_item = {key for variable in looped & self._unknown_keys.keys() for key in self._unknown_keys[variable]}
        unknown = {**self._unknown_keys, loop_variable: of_item | ({_ITSELF} if of_item & looped else set())}
        tested = (_HARMLESS_TEST.sub("", str(condition)) for condition in conditions)
        calculated = filter(_calculates, _expressions([loop, arguments]))
        return any(_uses(expression, unknown) for expression in (*tested, *calculated))


def _keys_of_unknowns(value: Any, key: str) -> Iterator[str]:
    if is_unknown(value):
        yield key
    elif isinstance(value, dict) and holds_unknown(value):
        for inner, item in value.items():
            yield from _keys_of_unknowns(item, str(inner)) if inner not in ("diff", "invocation") else ()
    elif isinstance(value, list):
        for item in value:
            yield from _keys_of_unknowns(item, key)


def _expressions(written: Any) -> Iterator[str]:
    if isinstance(written, (dict, list)):
        for item in written.values() if isinstance(written, dict) else written:
            yield from _expressions(item)
    elif isinstance(written, str):
        yield from map("".join, _EXPRESSION.findall(written))


def _words(expression: str) -> set[str]:
    return set(re.findall(r"\w+", expression))


def _calculates(expression: str) -> bool:
    return bool(_DECIDES.search(_PASSES_ON.sub(" ", _TEXT.sub(" ", expression))))


def _uses(expression: str, unknown: dict[str, set[str]]) -> bool:
    words = _words(expression) | {_ITSELF}
    return any(unknown[variable] & words for variable in words & unknown.keys())
