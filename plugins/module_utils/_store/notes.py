"""What the tasks of a dry run tell the tasks after them.

Notes are filed under their object's id and under each value that a query may ask for. So a task reads only those that
concern it, however many the run has made.
"""

from __future__ import annotations

import copy
import itertools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, cast

from .._cloud.run_folder import RunFolder, digest
from .._services.kind import Kind, Obj

ANY_MODULE = "*"  # for `unseen_write`: the task may have made objects of every kind
_ALL = "all"
_UNSEEN = "unseen"
_UNSEEN_OBJECT = "unseen object"
_LEDGER = "ledger"
_CLAIM = "claim"
_VOIDED = "voided"


@dataclass(frozen=True)
class Note:
    where: str  # the service, cloud and region
    kind: str
    id: str
    object: Obj | None  # None: it is deleted
    terms: Sequence[str] = ()  # see `terms_of`
    is_new: bool = False
    # A real task has changed the object, which voids what was planned for it. `object` holds its name and owner.
    is_real: bool = False


def unseen_write(module: str) -> Note:
    """A task of this module may have made objects that the dry run knows nothing of."""
    return Note("", _UNSEEN, module, None)


def unseen_object(name: str) -> Note:
    """A task would have made an object of this name, of which the dry run knows no more."""
    return Note("", _UNSEEN_OBJECT, name, None)


def ledger_note(ledger: Obj) -> Note:
    """What the dry run knows of the quotas."""
    return Note("", _LEDGER, "", ledger)


def claim_note(object_id: str, claim: Obj) -> Note:
    """What the change that is planned for one object has added to the ledger."""
    return Note("", _CLAIM, object_id, claim)


def terms_of(kind: Kind, obj: Obj) -> list[str]:
    keys = {"name", *kind.filters, *kind.derived_keys, *filter(_is_an_id_key, obj)}
    return [_term(key, value) for key in keys for value in kind.values_of(obj, key) if value]


class _InFolder:
    def __init__(self, folder: RunFolder) -> None:
        self._folder = folder

    def entries(self, name: str) -> list[Any]:
        return self._folder.entries(self._file(name))

    def append(self, name: str, entries: list[Any]) -> None:
        self._folder.append(self._file(name), entries)

    def size(self, name: str) -> int:
        return self._folder.size(self._file(name))

    @property
    def ledger(self) -> Obj | None:
        return cast("Obj | None", self._folder.read(_LEDGER))

    @ledger.setter
    def ledger(self, ledger: Obj | None) -> None:
        self._folder.write(_LEDGER, ledger)

    def _file(self, name: str) -> str:
        return f"notes-{digest(name)}"


class _InMemory:
    def __init__(self, beneath: _InFolder | _InMemory | None) -> None:
        self._beneath = beneath
        self.bottom: _InFolder | _InMemory = getattr(beneath, "bottom", beneath) or self
        self.ledger: Obj | None = None  # only that at the bottom counts
        self._entries: dict[str, list[Any]] = defaultdict(list)

    def entries(self, name: str) -> list[Any]:
        return [*(self._beneath.entries(name) if self._beneath else ()), *self._entries.get(name, ())]

    def append(self, name: str, entries: list[Any]) -> None:
        self._entries[name] += entries

    def size(self, name: str) -> int:
        return (self._beneath.size(name) if self._beneath else 0) + len(self._entries.get(name, ()))


class Notes:
    def __init__(self, notes: Iterable[Note] = (), shelf: _InFolder | _InMemory | None = None) -> None:
        self._shelf = shelf or _InMemory(None)
        self._bottom = self._shelf.bottom if isinstance(self._shelf, _InMemory) else self._shelf
        for note in notes:
            self.add(note)

    @classmethod
    def in_folder(cls, folder: RunFolder) -> Notes:
        return cls(shelf=_InFolder(folder))

    def branch(self) -> Notes:
        """The same notes, to which more can be added without changing these."""
        return Notes(shelf=_InMemory(self._shelf))

    def __bool__(self) -> bool:
        return self._shelf.size(_ALL) > 0

    def as_json(self) -> list[Obj]:
        """All of them, for a module that cannot reach the run's folder."""
        return [*self._shelf.entries(_ALL), vars(ledger_note(self.ledger()))]

    def ledger(self) -> Obj:
        """All branches have the same, so that the tasks of several hosts count each other's needs at once."""
        return copy.deepcopy(self._bottom.ledger or {"version": 0})

    def voided_claims(self) -> list[list[Obj]]:
        """For each change that was really made, the claims of the plans that it has voided."""
        return self._shelf.entries(_VOIDED)

    def add(self, note: Note) -> None:
        if note.kind == _LEDGER:
            if note.object and note.object["version"] > self.ledger()["version"]:
                self._bottom.ledger = note.object
            return
        drawer, stored = f"{note.where}|{note.kind}", vars(note)
        self._shelf.append(_ALL, [stored])
        if note.is_real:
            return self._void(drawer, {note.id, *self._planned_namesakes(note)})
        if note.kind == _CLAIM:
            return self._shelf.append(f"{_CLAIM}|{note.id}", [note.object])
        earlier = self._about(drawer, note.id)
        self._shelf.append(f"{drawer}|{note.id}", [stored])
        for term in {"", *note.terms} - ({"", *earlier.terms} if earlier else set()):
            self._shelf.append(f"{drawer}?{term}", [note.id])

    def about(self, where: str, kind: Kind, object_id: str) -> Note | None:
        return self._about(f"{where}|{kind.label}", object_id)

    def concerning(self, where: str, kind: Kind, query: Obj) -> list[Note]:
        """Those about objects that may match the query, or did before they were deleted. The caller checks the rest."""
        drawer = f"{where}|{kind.label}"
        filed = (
            key for key, value in query.items() if value and (key in ("name", *kind.filters) or _is_an_id_key(key))
        )
        name = min((f"{drawer}?{_term(key, query[key])}" for key in filed), key=self._shelf.size, default=f"{drawer}?")
        return [
            note for object_id in dict.fromkeys(self._shelf.entries(name)) if (note := self._about(drawer, object_id))
        ]

    def any_concern(self, where: str, kind: Kind, key: str, value: str) -> bool:
        return self._shelf.size(f"{where}|{kind.label}?{_term(key, value)}") > 0

    def planned_names(self) -> set[str]:
        """Those of all objects that the dry run has made or changed."""
        objects = (note["object"] for note in self._shelf.entries(_ALL) if note["where"] and not note["is_real"])
        return {obj["name"] for obj in objects if obj and obj.get("name")}

    def unseen_writers(self) -> list[str]:
        return self._shelf.entries(f"|{_UNSEEN}?")

    def has_an_unseen_object(self, name: str) -> bool:
        return self._shelf.size(f"|{_UNSEEN_OBJECT}|{name}") > 0

    def _void(self, drawer: str, object_ids: Iterable[str]) -> None:
        claims: list[Obj] = []
        for object_id in object_ids:
            claims += itertools.takewhile(bool, reversed(self._shelf.entries(f"{_CLAIM}|{object_id}")))
            for name in (drawer, _CLAIM):
                self._shelf.append(f"{name}|{object_id}", [None])
        self._shelf.append(_VOIDED, [claims])

    def _about(self, drawer: str, object_id: str) -> Note | None:
        entries = self._shelf.entries(f"{drawer}|{object_id}")
        return Note(**entries[-1]) if entries and entries[-1] else None

    def _planned_namesakes(self, real: Note) -> Iterable[str]:
        drawer, traits = f"{real.where}|{real.kind}", real.object or {}
        for object_id in self._shelf.entries(f"{drawer}?{_term('name', traits['name']) if traits['name'] else ''}"):
            note = self._about(drawer, object_id)
            if (
                note
                and note.is_new
                and note.object
                and all((note.object.get(key) or None) == traits[key] for key in traits)
            ):
                yield object_id


def _is_an_id_key(key: str) -> bool:
    return key.endswith(("_id", "Id"))


def _term(key: str, value: Any) -> str:
    return f"{key}={value}".lower()  # DNS names match in any letter case
