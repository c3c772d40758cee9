"""`{ref: path}` in an entry: a value in another entry's result."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any

from ..._cloud.errors import Failure
from ..._schema.options import Params
from ..._store.unknown import is_unknown, placeholder


def with_refs_replaced(value: Any, replace: Callable[[str], Any]) -> Any:
    """A path has a dot, so `{ref: main}` stays what it is. `{ref: {text: v1.2}}` stands for `{ref: v1.2}` itself."""
    if _is_a_ref(value):
        return replace(value["ref"])
    if _is_escaped(value):
        return {"ref": value["ref"]["text"]}
    if isinstance(value, dict):
        return {key: with_refs_replaced(item, replace) for key, item in value.items()}
    return [with_refs_replaced(item, replace) for item in value] if isinstance(value, list) else value


def with_refs_escaped(value: Any) -> Any:
    """The value as an entry must write it, so that nothing in it is taken for a ref."""
    if _is_a_ref(value) or _is_escaped(value):
        return {"ref": {"text": value["ref"]}}
    if isinstance(value, dict):
        return {key: with_refs_escaped(item) for key, item in value.items()}
    return [with_refs_escaped(item) for item in value] if isinstance(value, list) else value


def paths_in(value: Any) -> list[str]:
    paths: list[str] = []
    with_refs_replaced(value, paths.append)
    return paths


def registered_name(path: str) -> str:
    return _steps(path)[0]


def value_at(path: str, registered: Mapping[str, Params]) -> Any:
    value: Any = registered
    for step in _steps(path):
        if is_unknown(value):
            return placeholder()
        if isinstance(value, dict) and step in value:
            value = value[step]
        elif isinstance(value, list) and step.isdecimal() and int(step) < len(value):
            value = value[int(step)]
        else:
            raise Failure(f'The ref "{path}" leads nowhere: there is no "{step}" at that place.')
    if value is None:  # it would count as an omitted option
        raise Failure(f'The ref "{path}" is null.')
    return value


def _is_a_ref(value: Any) -> bool:
    return _has_only(value, "ref") and isinstance(value["ref"], str) and "." in value["ref"]


def _is_escaped(value: Any) -> bool:
    return _has_only(value, "ref") and _has_only(value["ref"], "text")


def _has_only(value: Any, key: str) -> bool:
    return isinstance(value, dict) and value.keys() == {key}


def _steps(path: str) -> list[str]:
    return re.findall(r"[^.\[\]]+", path.strip()) or [""]
