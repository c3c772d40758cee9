"""Which entry each object belongs to, and how that decides between namesakes."""

from __future__ import annotations

import threading
from collections.abc import Collection, Mapping
from typing import Any

from ..._cloud.errors import Failure
from ..._schema.fields import Name
from ..._services.kind import Key, Kind, Obj
from ..._store.live import LiveStore
from ..._store.lookup import Lookup
from .entries import Entry, TheSet
from .refs import registered_name


class Bindings:
    def __init__(self, the_set: TheSet) -> None:
        self.the_set = the_set
        self.entries: dict[Key, Entry] = {}
        self.spared: dict[Key, Entry] = {}  # namesakes that a kept or absent entry may have meant
        self.made: set[Key] = set()
        self.predecessors: dict[str, str] = {}  # for the id of each replacement, that of the object before it
        self.superseded: dict[Key, tuple[Entry, Obj]] = {}  # those whose place a namesake has taken
        self.doomed: Collection[Key] = ()  # the leftovers that are pruned
        self.by_id = {
            entry.resource.kind.key(entry.given_id): entry
            for entry in the_set.entries
            if entry.given_id and not entry.resource.only_updates
        }
        # Such an entry is bound only after the one that its ref leads to, which may by then have wiped its object.
        self.by_source_of_id: dict[tuple[Kind, Entry | None], Entry] = {
            (entry.resource.kind, entry.sources.get(registered_name(path), entry)): entry
            for entry in the_set.entries
            for path in entry.paths_by_option.get("id", ())
        }
        self._acted_on: dict[tuple[str, Key], Entry] = {}
        self._mutex = threading.Lock()

    def bind(self, entry: Entry, obj: Obj) -> None:
        kind = entry.resource.kind
        key = kind.key(obj["id"])
        with self._mutex:
            first = self._acted_on.setdefault((entry.resource.module, key), entry)
        if first is not entry:
            raise Failure(f"It is about the same {kind.label} as {first}.")
        if not entry.resource.only_updates:
            self.entries[key] = entry

    def supersede(self, entry: Entry, old: Obj) -> None:
        """Unless another entry lists it, by its id."""
        key = entry.resource.kind.key(old["id"])
        if self.entries.get(key, entry) is entry and key not in self.by_id:
            self.entries.pop(key, None)
            self.spared.pop(key, None)
            self.superseded[key] = entry, old

    def __contains__(self, key: Key) -> bool:
        return key in self.entries or key in self.spared

    def why_it_stays(self, key: Key) -> str | None:
        """The entry, in words."""
        entry = self.entries.get(key)
        if entry is None:
            return str(self.spared[key]) if key in self.spared else None
        return None if entry.is_absent else str(entry)

    def staying(self) -> dict[Key, str]:
        return {key: text for key in (*self.entries, *self.spared) if (text := self.why_it_stays(key))}


class SetLookup(Lookup):
    """In a set, a name means the set's own object, whatever others have that name."""

    def __init__(self, store: LiveStore, bindings: Bindings, entry: Entry | None) -> None:
        super().__init__(store)
        self.candidates: list[Obj] = []  # all that matched the entry
        self._bindings, self._entry = bindings, entry

    def own_among(self, kind: Kind, candidates: list[Obj]) -> list[Obj]:
        self.candidates = self._keeping_their_name(kind, candidates) if self._entry and self._entry.name else candidates
        return self._members(kind, self.candidates)

    def referred_among(self, kind: Kind, namesakes: list[Obj]) -> list[Obj]:
        namesakes, entries = self._keeping_their_name(kind, namesakes), self._bindings.entries
        listed = [obj for obj in namesakes if kind.key(obj["id"]) in entries]
        return kind.preferred(listed) or self._members(kind, namesakes)

    def is_anothers(self, kind: Kind, former: list[Obj], own: list[Obj]) -> bool:
        entry, the_set = self._entry, self._bindings.the_set
        if not (own and entry):
            return False
        if self.has_given_its_name_away():
            return True
        sets = (the_set.name, *the_set.take_from)
        return bool(self._in_sets(kind, own, sets)) and not self._in_sets(kind, former, sets)

    def has_given_its_name_away(self) -> bool:
        return bool(self._entry and self._bindings.the_set.heir_of(self._entry))

    def wanted_for(self, kind: Kind, object_id: str) -> Mapping[Any, Any] | None:
        key, bindings = kind.key(object_id), self._bindings
        entry = (
            bindings.entries.get(key) or bindings.by_id.get(key) or bindings.by_source_of_id.get((kind, self._entry))
        )
        return entry.wanted if entry and not entry.is_absent else None

    def _members(self, kind: Kind, objects: list[Obj]) -> list[Obj]:
        the_set = self._bindings.the_set
        members = self._in_sets(kind, objects, [the_set.name]) or self._in_sets(kind, objects, the_set.take_from)
        return kind.preferred(members or objects)

    def _in_sets(self, kind: Kind, objects: list[Obj], names: Collection[str]) -> list[Obj]:
        declared = self._bindings.the_set.graph.by_label.get((kind.service, kind.label))
        return [obj for obj in objects if declared and any(declared.sets_of(obj) == [name] for name in names)]

    def _keeping_their_name(self, kind: Kind, objects: list[Obj]) -> list[Obj]:
        """Less those that another entry finds by id, and renames or deletes."""

        def loses_it(obj: Obj) -> bool:
            other = self._bindings.by_id.get(kind.key(obj["id"]))
            if other is None or other is self._entry or (self._entry and self._entry.given_id == obj["id"]):
                return False
            names = (field for field in other.resource.fields if isinstance(field, Name) and not field.immutable)
            return other.is_absent or any(not name.agrees(other.wanted.get(name, obj["name"]), obj) for name in names)

        return [obj for obj in objects if not loses_it(obj)]
