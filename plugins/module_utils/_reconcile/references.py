"""Finds the objects that a task's options name, each once."""

from __future__ import annotations

from typing import Any

from .._cloud.errors import Failure
from .._services.kind import Kind, Obj, Reach, is_uuid
from .fields import Values, respell
from .live_cloud import LiveCloud
from .reference_fields import Reference, tidy_id, typed_reference
from .unknown import UNKNOWN, is_unknown


class NotFound(Failure):
    """A name or id that the task gives belongs to no object."""


def looks_like_an_id(text: str) -> bool:
    return is_uuid(text) or is_unknown(text)


def named(cloud: LiveCloud, kind: Kind, name: str, query: Obj, reach: Reach = Reach.OWN) -> list[Obj]:
    found = cloud.list_all(kind, {**query, "name": respell("name", kind.canonical_name, name)}, reach)
    if not found and name != name.strip():  # some services let another client store the spaces
        found = cloud.list_all(kind, {**query, "name": name}, reach)
    return found


def only_one(kind: Kind, found: list[Obj], what: str) -> Obj | None:
    if len(found) > 1:
        ids = ", ".join(sorted(obj["id"] for obj in found))
        raise Failure(f"{len(found)} {kind.label}s match {what} ({ids}): give the id of the one you mean.")
    return found[0] if found else None


def refuse_foreign(cloud: LiveCloud, kind: Kind, obj: Obj) -> None:
    if cloud.is_foreign(kind, obj):
        raise Failure(f"The {kind.describe(obj)} belongs to project {kind.owner(obj)}: set project to act there.")


def is_usable(cloud: LiveCloud, kind: Kind, obj: Obj) -> bool:
    """Whether a listed object is the project's own or shared with it. An admin's lists hold everything."""
    if not cloud.is_foreign(kind, obj):
        return True
    if kind.is_shared is None:
        return False
    if not cloud.operation.login.is_admin or kind.is_shared(obj):
        return True
    if kind.shared_with:
        key, parent_kind = kind.shared_with
        parent = cloud.get(parent_kind, {"id": obj[key]})
        return bool(parent and parent_kind.is_shared and parent_kind.is_shared(parent))
    return False


class References:
    def __init__(self, cloud: LiveCloud, params: Values) -> None:
        self._cloud = cloud
        self.params = params
        self.labels_are_worth_a_request = True
        self._found: dict[tuple[Kind, str], Obj | None] = {}
        self._by_id: dict[tuple[Kind, str], Obj | None] = {}
        self._lists: dict[tuple[Kind, str, Any], list[Obj]] = {}
        self._labels: dict[tuple[Kind, str], str] = {}

    def given(self, field: Reference) -> Obj | None:
        """The object that an option names, or None if the task omits the option."""
        typed = typed_reference(field, self.params)
        return self.require(field, typed) if typed else None

    def require(self, field: Reference, typed: str) -> Obj:
        kind = field.to
        parent = self.given(field.within) if field.within else None
        if (kind, typed) not in self._found:
            query = {f"{field.within.to.envelope}_id": parent["id"]} if field.within and parent else {}
            self._found[kind, typed] = self._look_up(kind, typed, query)
        obj = self._found[kind, typed]
        if obj is None:
            where = f" in {field.within.to.describe(parent)}" if field.within and parent else ""
            raise NotFound(f'No {kind.label} "{typed}" was found{where}, for the option {field.name}.')
        self._by_id[kind, obj["id"]] = obj
        return obj

    def forget(self) -> None:
        self._found.clear()
        self._by_id.clear()

    def by_id(self, kind: Kind, object_id: str) -> Obj | None:
        if not (obj := self._by_id.get((kind, object_id))):
            self._by_id[kind, object_id] = obj = self._cloud.get(kind, {"id": object_id})
        return obj

    def default_of(self, kind: Kind) -> Obj | None:
        """The default volume type or share type."""
        return self.by_id(kind, "default")

    def listed(self, kind: Kind, key: str, value: Any, reach: Reach = Reach.VISIBLE) -> list[Obj]:
        if (kind, key, value) not in self._lists:
            self._lists[kind, key, value] = self._cloud.list_all(kind, {key: value}, reach)
        return self._lists[kind, key, value]

    def remember_label(self, kind: Kind, object_id: str, label: str) -> None:
        self._labels[kind, object_id] = label

    def label(self, kind: Kind, object_id: str) -> str:
        """A name for people. It is a courtesy, so the id serves if the name cannot be had."""
        if (kind, object_id) not in self._labels:
            try:
                is_free = (kind, object_id) in self._by_id
                obj = ((is_free or self.labels_are_worth_a_request) and self.by_id(kind, object_id)) or {}
            except Failure:
                obj = {}
            self._labels[kind, object_id] = obj.get("name") or object_id
        label = self._labels[kind, object_id]
        return UNKNOWN if is_unknown(label) else label

    def _look_up(self, kind: Kind, typed: str, query: Obj) -> Obj | None:
        cloud = self._cloud
        if looks_like_an_id(typed) and (obj := cloud.get(kind, {"id": tidy_id(typed)})):
            if kind.is_shared is None:
                refuse_foreign(cloud, kind, obj)
            return obj if all(kind.matches(obj, key, value) for key, value in query.items()) else None
        found = named(cloud, kind, typed, query, Reach.VISIBLE if kind.is_shared else Reach.OWN)
        own = [obj for obj in found if not cloud.is_foreign(kind, obj)]
        return only_one(kind, own or [obj for obj in found if is_usable(cloud, kind, obj)], f'the name "{typed}"')
