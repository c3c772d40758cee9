"""The cloud as a dry run sees it: the live objects, overlaid with notes of what earlier tasks would have done.

Writes only add notes. So the same steps that change the real cloud predict their outcome here.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from typing import Any

from .._cloud.operation import Operation
from .._services.kind import Kind, ListedIn, Obj, Visibility
from .live import LiveStore, Reader, T
from .notes import ANY_MODULE, Note, Notes, claim_note, ledger_note, terms_of, unseen_write
from .trace import Trace, Verb
from .unknown import UNKNOWN, is_unknown, placeholder

GRANTED_TO = "_granted_to"  # in an object: the projects that earlier tasks would have shared it with
_CHANGED_BY_ANY_WRITE = ("updated_at", "updated", "revision_number", "version", "serial", "operating_status")


class PlannedStore(LiveStore):
    is_only_planning = True

    def __init__(self, operation: Operation, notes: Notes, reader: Reader | None = None) -> None:
        super().__init__(operation, reader)
        self._notes = notes
        self.trace = Trace()

    def notes_for_a_trial(self) -> Notes:
        return self._notes.branch()

    def adopt_notes(self, notes: list[Note]) -> None:
        for note in notes:
            self._add(note)

    def list_all(
        self, kind: Kind, query: Obj, visibility: Visibility = Visibility.OWN, parameters: Obj | None = None
    ) -> list[Obj]:
        if query.get("name") and self._notes.has_an_unseen_object(query["name"]):
            self.note_gap(f'A task does not see the "{query["name"]}" that an earlier one would make')
        live = [] if self._has_lost_its_parent(kind, query) else super().list_all(kind, query, visibility, parameters)
        return self._overlaid(kind, live, query, visibility)

    def get(self, kind: Kind, known: Obj) -> Obj | None:
        note = self._notes.about(self._where(kind), kind, known["id"])
        if note:
            self.trace.relied_on.add(kind.key(note.id))
        obj = note.object if note else None if self._has_lost_its_parent(kind, known) else super().get(kind, known)
        return obj and self._with_planned_children(kind, obj)

    def embedded(self, kind: Kind, objects: list[Obj], query: Obj) -> list[Obj]:
        return self._overlaid(kind, objects, query, Visibility.VISIBLE)

    def details(self, kind: Kind, obj: Obj) -> Obj:
        return {} if self._is_new(kind, obj["id"]) else super().details(kind, obj)

    def read(self, kind: Kind, path: str, of: Obj | None = None) -> Obj:
        note = of and self._notes.about(self._where(kind), kind, of["id"])
        return {} if note and note.object is None else super().read(kind, path, of)

    def is_usable(self, kind: Kind, obj: Obj) -> bool:
        return self._is_granted(obj) or super().is_usable(kind, obj)

    def create(self, kind: Kind, body: Obj, predict: Callable[[], Obj] = dict) -> Obj:
        obj = self._note(kind, planned_object(self.operation, kind, {**body, **predict()}), is_new=True)
        self._admit(Verb.CREATE, kind, obj)
        self.trace.add_effect(kind, obj["id"], None, obj)
        return self._with_planned_children(kind, obj)

    def update(self, kind: Kind, obj: Obj, fields: Obj) -> Obj | None:
        self._admit(Verb.CHANGE, kind, obj)
        return self.expect(kind, obj, fields)

    def call(self, kind: Kind, obj: Obj, method: str, suffix: str, body: Obj | None = None, **options: Any) -> None:
        self._admit(Verb.CHANGE, kind, obj)

    def perform(self, kind: Kind, obj: Obj, change: Callable[[Operation], T], sent: Any = None) -> T | None:
        self._admit(Verb.CHANGE, kind, obj)
        return None

    def delete(self, kind: Kind, obj: Obj, query: Obj | None = None) -> None:
        self._admit(Verb.DELETE, kind, obj)
        self.expect_gone(kind, obj)

    def announce(self, kind: Kind, obj: Obj, options: Collection[str]) -> None:
        self.trace.options.update(options)

    def expect(self, kind: Kind, obj: Obj, fields: Obj) -> Obj:
        after, is_new = {**_touched(obj), **fields}, self._is_new(kind, obj["id"])
        appears = is_new and not self._notes.about(self._where(kind), kind, obj["id"])
        self.trace.add_effect(kind, obj["id"], None if appears else obj, after)
        return self._note(kind, after, is_new=is_new)

    def expect_along(self, kind: Kind, predict: Callable[[], Iterable[tuple[Obj | None, Obj]]]) -> None:
        for obj, fields in predict():
            self.expect(kind, obj or planned_object(self.operation, kind, fields), fields)

    def expect_gone(self, kind: Kind, obj: Obj) -> None:
        self.expect_data_gone(kind, [obj])

    def expect_data_gone(self, kind: Kind, objects: Iterable[Obj]) -> None:
        for obj in objects:
            self.trace.add_effect(kind, obj["id"], obj, None)
            self._add(Note(self._where(kind), kind.label, obj["id"], None, terms_of(kind, obj)))

    def expect_unseen(self, module: str) -> None:
        self._add(unseen_write(module))

    def may_yet_appear(self, kind: Kind, typed: str) -> bool:
        if is_unknown(typed):
            return not self._notes.about(self._where(kind), kind, typed)  # if there is a note, it was deleted
        return any(
            module == ANY_MODULE or module in kind.also_made_by or _letters(kind.label) in _letters(module)
            for module in self._notes.unseen_writers()
        )

    def may_name_what_is_planned(self, text: str) -> bool:
        return bool(self._notes.unseen_writers()) or any(name in text for name in self._notes.planned_names())

    def outdate_notes(self, kind: Kind, obj: Obj) -> None:
        pass

    def as_planned(self, kind: Kind, object_id: str) -> Obj | None:
        note = self._notes.about(self._where(kind), kind, object_id)
        return note.object if note else None

    def ledger(self) -> Obj:
        return self._notes.ledger()

    def keep_ledger(self, ledger: Obj, claims: Obj) -> None:
        self._add(ledger_note({**ledger, "version": ledger["version"] + 1}))
        self.adopt_notes([claim_note(object_id, claim) for object_id, claim in claims.items()])

    def voided_claims(self) -> list[list[Obj]]:
        return self._notes.voided_claims()

    def _admit(self, verb: Verb, kind: Kind, obj: Obj) -> None:
        self.trace.writes.append((verb, kind.key(obj["id"])))

    def _await_parent(self, kind: Kind, obj: Obj) -> None:
        pass

    def _note(self, kind: Kind, obj: Obj, *, is_new: bool) -> Obj:
        # Notes go into a file, and into the arguments of later modules.
        stored = {key: UNKNOWN if key in kind.secret_keys and value else value for key, value in obj.items()}
        self._add(Note(self._where(kind), kind.label, obj["id"], stored, terms_of(kind, stored), is_new))
        return obj

    def _add(self, note: Note) -> None:
        self._notes.add(note)
        self.new_notes.append(note)

    def _is_new(self, kind: Kind, object_id: str) -> bool:
        note = self._notes.about(self._where(kind), kind, object_id)
        return is_unknown(object_id) or bool(note and note.is_new)

    def _has_lost_its_parent(self, kind: Kind, known: Obj) -> bool:
        if not kind.inside:
            return False
        key, parent = kind.inside
        note = self._notes.about(self._where(parent), parent, known[key])
        return bool(note and (note.is_new or note.object is None))

    def _is_granted(self, obj: Obj) -> bool:
        return self.operation.project_id in obj.get(GRANTED_TO, ())

    def _planned(self, kind: Kind, query: Obj) -> list[Obj]:
        return [note.object for note in self._notes.concerning(self._where(kind), kind, query) if note.object]

    def _overlaid(self, kind: Kind, live: list[Obj], query: Obj, visibility: Visibility) -> list[Obj]:
        where = self._where(kind)
        planned = [
            obj
            for obj in self._planned(kind, query)
            if visibility is Visibility.ALL_PROJECTS
            or not self.is_foreign(kind, obj)
            or (kind.is_shared and kind.is_shared(obj))
            or self._is_granted(obj)
        ]
        noted = {obj["id"] for obj in live if self._notes.about(where, kind, obj["id"])}
        matching = self._matching(kind, planned, query, visibility)
        self.trace.relied_on.update(map(kind.key, [*noted, *(obj["id"] for obj in matching)]))
        objects = [obj for obj in live if obj["id"] not in noted] + matching
        return [self._with_planned_children(kind, obj) for obj in objects]

    def _with_planned_children(self, kind: Kind, obj: Obj) -> Obj:
        for child, listing in kind.child_lists:
            if self._notes.any_concern(self._where(child), child, listing.parent_key, obj["id"]):
                is_listed = listing.children_key in obj
                obj = {
                    **_touched(obj),
                    **({listing.children_key: self._children(child, listing, obj)} if is_listed else {}),
                }
        return obj

    def _children(self, kind: Kind, listing: ListedIn, parent: Obj) -> Any:
        where, listed = self._where(kind), parent[listing.children_key]
        if listing.form == "one id":
            ids = [listed] if listed else []
        else:
            ids = [item["id"] if listing.form == "objects" else item for item in listed]
        staying = [one for one in ids if not (note := self._notes.about(where, kind, one)) or note.object]
        added = [
            child["id"]
            for child in self._planned(kind, {listing.parent_key: parent["id"]})
            if child.get(listing.parent_key) == parent["id"] and self._is_new(kind, child["id"])
        ]
        ids = list(dict.fromkeys(staying + added))
        if listing.form == "one id":
            return next(iter(ids), None)
        return [{"id": one} for one in ids] if listing.form == "objects" else ids


def _touched(obj: Obj) -> Obj:
    return {**obj, **{key: UNKNOWN for key in _CHANGED_BY_ANY_WRITE if key in obj}}


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.lower()))


def planned_object(operation: Operation, kind: Kind, fields: Obj) -> Obj:
    """A new object with these fields, as it will read once it is ready."""
    obj = {"name": None, **kind.defaults, **fields}
    obj["id"] = kind.id_of(obj) or placeholder(is_id=True)
    if kind.project_key:
        obj[kind.project_key] = operation.project_id
    if kind.states:
        obj[kind.states.key] = kind.defaults.get(kind.states.key) or kind.states.ready.split()[0]
    return obj
