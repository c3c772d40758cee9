"""A stack's parameters, compared as their types mean them.

Heat never shows a hidden one again. So a memo among the stack's tags holds a salted digest of each: its topic is
`hidden` and 8 digits of the name's digest.
"""

from __future__ import annotations

import contextlib
import functools
import hashlib
import json
from collections.abc import Collection
from typing import Any

from ..._cloud.run_folder import digest
from ..._schema.marks import InTags, memo
from ..._services.kind import Obj
from ..._store.unknown import UNKNOWN, holds_unknown
from .definition import HIDDEN, Definition

_FORMAT = InTags()
_TOPIC = "hidden"
_ROUNDS = 20_000  # whoever can read the stack could otherwise try passwords quickly
_TRUE = ("t", "true", "on", "y", "yes", "1")


def canonical(value: Any, declaration: Obj) -> Any:
    """Heat reports each as text, such as "1.0", "True", "a,b" or JSON."""
    of_type = str(declaration.get("type", declaration.get("Type"))).lower().replace("_", "")
    if holds_unknown(value):
        return value
    with contextlib.suppress(ValueError, TypeError):  # Heat will say what is wrong with it
        if of_type == "number":
            return json.loads(str(value)) if "." not in str(value) or float(value) % 1 else int(float(value))
        if of_type == "boolean":
            return str(value).strip().lower() in _TRUE
        if of_type == "commadelimitedlist":
            return list(map(str, value)) if isinstance(value, list) else str(value).split(",") if value != "" else []
        if of_type == "json":
            return json.loads(value) if isinstance(value, str) else value
    return value if isinstance(value, (list, dict)) else str(value)


def digest_of(stack: Obj, name: str, value: Any) -> str:
    """The salt is not random, so that a run sends what its plan has."""
    salt = digest(stack["project_id"], stack["name"], name)
    return UNKNOWN if holds_unknown(value) else _slow_digest(json.dumps(value, sort_keys=True), salt)


@functools.lru_cache(maxsize=1024)
def _slow_digest(text: str, salt: str) -> str:
    return hashlib.pbkdf2_hmac("sha256", text.encode(), salt.encode(), _ROUNDS).hex()[:32]


def recorded_digest(stack: Obj, name: str) -> str | None:
    return _FORMAT.memo_in(stack["tags"], _topic(name))


def _topic(name: str) -> str:
    return _TOPIC + digest(name)[:8]


def with_memos(stack: Obj, tags: Collection[str], definition: Definition, *, trusts_the_old: bool) -> list[str]:
    """`trusts_the_old` is false after a failure, since a rollback puts back the values but not the tags."""
    start = memo(_TOPIC, "").removesuffix(":")
    marked = [tag for tag in tags if not tag.startswith(start)]
    secret = {
        name: canonical(value, definition.declared[name])
        for name, value in definition.parameters.items()
        if name in definition.hidden and value != HIDDEN
    }
    secret |= {name: HIDDEN for name, value in definition.parameters.items() if value == HIDDEN}
    secret |= {
        default_name(name): value for name, value in definition.defaults.items() if name in definition.hidden_anywhere
    }
    for name, value in sorted(secret.items()):
        if value != HIDDEN:
            marked.append(memo(_topic(name), digest_of(stack, name, value)))
        elif trusts_the_old and (recorded := recorded_digest(stack, name)):
            marked.append(memo(_topic(name), recorded))
    return marked


def default_name(name: str) -> str:
    """For the memo on a value in `parameter_defaults`."""
    return f"parameter_defaults {name}"


def parts_of_secrets(definition: Definition) -> list[Any]:
    """Heat's messages may quote one item of a list or of JSON."""
    given = {**definition.defaults, **definition.parameters}
    return [
        canonical(given[name], definition.declared[name])
        for name in definition.hidden & given.keys()
        if given[name] != HIDDEN
    ]
