"""The cloud as a dry run sees it: the live objects, overlaid with notes of what earlier tasks would have done.

Writes only add notes. So the same steps that change the real cloud predict their outcome here.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .._cloud.operation import Operation
from .._services.kind import Kind, Obj, Reach
from .live_cloud import LiveCloud, Note
from .unknown import UNKNOWN, is_unknown, placeholder


def _is_outdated(planned: Note, real: Note) -> bool:
    is_a_new_namesake = (
        is_unknown(planned["id"]) and ((planned["object"] or {}).get("name") or None) == real["outdates"]
    )
    return planned["id"] == real["id"] or is_a_new_namesake


class PlannedCloud(LiveCloud):
    def __init__(self, operation: Operation, notes: list[Note]) -> None:
        super().__init__(operation)
        self._notes: dict[str, dict[str, Note]] = {}
        for note in notes:
            of_kind = self._notes.setdefault(note["kind"], {})
            if "outdates" in note:
                self._notes[note["kind"]] = {key: old for key, old in of_kind.items() if not _is_outdated(old, note)}
            else:
                of_kind[note["id"]] = note
        self._has_deletions = any(note.get("object", {}) is None for note in notes)
        self._missing_parents: dict[str, bool] = {}

    def list_all(self, kind: Kind, query: Obj, reach: Reach = Reach.OWN, parameters: Obj | None = None) -> list[Obj]:
        return self._overlaid(kind, super().list_all(kind, query, reach, parameters), query, reach)

    def get(self, kind: Kind, known: Obj) -> Obj | None:
        note = self._notes.get(kind.label, {}).get(known["id"])
        obj = note["object"] if note else super().get(kind, known)
        return None if obj is None or self._goes_with_its_parent(kind, obj) else obj

    def embedded(self, kind: Kind, objects: list[Obj], query: Obj) -> list[Obj]:
        return self._overlaid(kind, objects, query, Reach.VISIBLE)

    def details(self, kind: Kind, obj: Obj) -> Obj:
        return {} if is_unknown(obj["id"]) else super().details(kind, obj)

    def create(self, kind: Kind, body: Obj, predict: Callable[[], Obj] = dict) -> Obj:
        obj = {**dict.fromkeys(kind.result_names.values(), UNKNOWN), "name": None, **kind.defaults, **body, **predict()}
        obj["id"] = kind.id_of(body) or placeholder()
        if kind.project_key:
            obj[kind.project_key] = self.operation.project_id
        if kind.states:
            obj[kind.states.key] = kind.states.ready.split()[0]
        self._note(kind, obj["id"], obj)
        return obj

    def update(self, kind: Kind, obj: Obj, fields: Obj) -> Obj | None:
        return self.expect(kind, obj, fields)

    def call(self, kind: Kind, obj: Obj, method: str, suffix: str, body: Obj | None = None, **options: Any) -> None:
        pass

    def delete(self, kind: Kind, obj: Obj, query: Obj | None = None) -> None:
        self._has_deletions = True
        self._missing_parents.clear()
        self._note(kind, obj["id"], None)

    def expect(self, kind: Kind, obj: Obj, fields: Obj) -> Obj:
        obj = {**obj, **fields}
        self._note(kind, obj["id"], obj)
        return obj

    def outdate_notes(self, kind: Kind, obj: Obj) -> None:
        pass

    def _await_guard(self, kind: Kind, obj: Obj) -> None:
        pass

    def _note(self, kind: Kind, object_id: str, obj: Obj | None) -> None:
        # A Ceph key has no place in a file, or in the arguments of a later module.
        stored = obj and {key: UNKNOWN if key == "access_key" else value for key, value in obj.items()}
        note = {"where": self._where(kind), "kind": kind.label, "id": object_id, "object": stored}
        self._notes.setdefault(kind.label, {})[object_id] = note
        self.new_notes.append(note)

    def _where(self, kind: Kind) -> str:
        """The cloud and region, however the task spelled them. The project is in the object."""
        endpoint = self.operation.endpoint(kind.service)
        return f"{endpoint.region} {self.operation.login.auth_url.rstrip('/').removesuffix('/v3')}"

    def _overlaid(self, kind: Kind, live: list[Obj], query: Obj, reach: Reach) -> list[Obj]:
        notes = self._notes.get(kind.label, {})
        where = notes and self._where(kind)
        planned = [
            obj
            for note in notes.values()
            if (obj := note["object"])
            and note["where"] == where
            and (
                reach is Reach.ALL_PROJECTS
                or not self.is_foreign(kind, obj)
                or (kind.is_shared and kind.is_shared(obj))
            )
        ]
        objects = [obj for obj in live if obj["id"] not in notes] + self._matching(kind, planned, query, reach)
        return [obj for obj in objects if not self._goes_with_its_parent(kind, obj)]

    def _goes_with_its_parent(self, kind: Kind, obj: Obj) -> bool:
        return self._has_deletions and any(
            self._is_deleted(parent_kind, obj[key]) for key, parent_kind in kind.deleted_with.items() if obj.get(key)
        )

    def _is_deleted(self, kind: Kind, object_id: str) -> bool:
        note = self._notes.get(kind.label, {}).get(object_id)
        if not kind.deleted_with:
            return note is not None and note["object"] is None
        if object_id not in self._missing_parents:
            self._missing_parents[object_id] = self.get(kind, {"id": object_id}) is None
        return self._missing_parents[object_id]
