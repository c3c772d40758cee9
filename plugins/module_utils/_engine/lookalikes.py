"""Tags and metadata keys that differ only in letter case or accents. MySQL and MariaDB usually take them for one."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Sequence

from .._cloud.errors import Failure, Refused
from .._schema.container_fields import Tags, TextDictionary
from .._schema.plan import Change
from .._schema.resource import Resource
from .._schema.spellings import quoted
from .._services.kind import Obj
from .._store.unknown import is_unknown


def refuse_lookalikes(resource: Resource, changes: Sequence[Change], live: Obj) -> None:
    """Where the database cannot hold both, writing one would overwrite the other, or fail halfway."""
    for change in changes:
        pairs = _added_lookalikes(change, of=change.after)
        if resource.kind.keeps_removed_keys and isinstance(change.field, TextDictionary):
            pairs += _added_lookalikes(change, of=change.before)
        if pairs and _database_ignores_case(resource, live):
            new, other = map(quoted, pairs[0])
            raise Failure(
                f"The {resource.kind.describe(live)} cannot get {new} in its {change.field.name}: "
                f"this cloud's database may take that for {other}. Keep to one spelling."
            )


def removals_first(changes: Sequence[Change]) -> list[Change]:
    """For a change from "prod" to "Prod", a first step that leaves neither. It is empty if none is needed."""
    steps = []
    for change in changes:
        if waiting := {new for new, old in _added_lookalikes(change, of=change.before) if old not in change.after}:
            kept = [key for key in change.after if key not in waiting]
            after = {key: change.after[key] for key in kept} if isinstance(change.after, dict) else kept
            steps.append(Change(change.field, change.before, after))
    return steps


def _added_lookalikes(change: Change, *, of: Iterable[str]) -> list[tuple[str, str]]:
    """Each key that the change adds, with another that looks like it."""
    if not isinstance(change.field, (Tags, TextDictionary)) or not (change.is_certain and change.after and of):
        return []
    added = {_folded(key): key for key in sorted(set(change.after) - set(change.before or ()))}
    return [(added[_folded(key)], key) for key in of if added.get(_folded(key), key) != key]


def _folded(text: str) -> str:
    letters = unicodedata.normalize("NFD", text.rstrip(" ").casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _database_ignores_case(resource: Resource, live: Obj) -> bool:
    """No API says so, but such a database also finds an object by its id in capitals."""
    kind, respelled = resource.kind, live["id"].swapcase()
    if is_unknown(live["id"]):
        return False
    if not kind.is_id(respelled) or respelled == live["id"]:
        return True  # there is no telling, and most do
    try:
        return kind.get(resource.store.operation, {**live, "id": respelled}) is not None
    except Refused:
        return False
