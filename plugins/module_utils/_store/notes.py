"""What the tasks of a dry run tell the tasks after them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from .._services.kind import Kind, Obj


@dataclass(frozen=True)
class Note:
    where: str  # the cloud and region
    kind: str
    id: str
    object: Obj | None  # None: it is deleted
    is_new: bool = False
    # A real task has changed the object, which voids what was planned for it. `object` holds its name and owner.
    is_real: bool = False


class Notes:
    """The latest note about each object. A query reads only the notes that may match it."""

    def __init__(self, notes: Iterable[Note] = ()) -> None:
        self._latest: dict[tuple[str, str], dict[str, Note]] = defaultdict(dict)
        self._indexes: dict[tuple[str, str], dict[tuple[Kind, str], dict[Any, dict[str, None]]]] = defaultdict(dict)
        for note in notes:
            self.add(note)

    def add(self, note: Note) -> None:
        latest = self._latest[note.where, note.kind]
        if note.is_real:
            for outdated in [old.id for old in latest.values() if _is_voided(old, note)]:
                del latest[outdated]
            return
        latest[note.id] = note
        for (kind, key), index in self._indexes[note.where, note.kind].items():
            _enter(index, kind, key, note)

    def branch(self) -> Notes:
        """The same notes, to which more can be added without changing these."""
        return Notes(note for latest in self._latest.values() for note in latest.values())

    def about(self, where: str, kind: Kind, object_id: str) -> Note | None:
        return self._latest[where, kind.label].get(object_id)

    def candidates(self, where: str, kind: Kind, query: Obj) -> list[Obj]:
        """The planned objects, less many of those that do not match the query. The caller must check the rest."""
        latest = self._latest[where, kind.label]
        narrowed = (self._index(where, kind, key).get(_term(value), {}) for key, value in query.items())
        ids = min(narrowed, key=len, default=latest)
        return [obj for object_id in ids if (note := latest.get(object_id)) and (obj := note.object)]

    def _index(self, where: str, kind: Kind, key: str) -> dict[Any, dict[str, None]]:
        indexes = self._indexes[where, kind.label]
        if (kind, key) not in indexes:
            index = indexes.setdefault((kind, key), {})
            for note in self._latest[where, kind.label].values():
                _enter(index, kind, key, note)
        return indexes[kind, key]


def _term(value: Any) -> str:
    return str(value).lower()  # DNS names match in any letter case


def _enter(index: dict[Any, dict[str, None]], kind: Kind, key: str, note: Note) -> None:
    for value in kind.values_of(note.object, key) if note.object else ():
        index.setdefault(_term(value), {})[note.id] = None


def _is_voided(planned: Note, real: Note) -> bool:
    is_a_new_namesake = (
        planned.is_new
        and planned.object is not None
        and all((planned.object.get(key) or None) == value for key, value in (real.object or {}).items())
    )
    return planned.id == real.id or is_a_new_namesake
