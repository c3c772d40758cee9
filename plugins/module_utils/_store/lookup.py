"""Finds objects by name or id, and remembers them for the rest of one object's operation."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from typing import Any

from .._cloud.errors import Failure
from .._services.kind import Key, Kind, Obj, Visibility
from .live import LiveStore
from .unknown import UNKNOWN, is_planned_id, is_unknown

LONGEST_TWIN_SECONDS = 45.0  # that a task waits before it deletes the twin that it has made
# A service stamps an object when its creation begins, so the twin that appears second may have the earlier time.
LONGEST_CREATION = timedelta(seconds=10)


class NotFound(Failure):
    """A name or id that the task gives belongs to no object."""

    def __init__(self, message: str, kind: Kind | None = None, typed: str = "") -> None:
        super().__init__(message)
        self.kind = kind
        self.typed = typed


def looks_like_an_id(kind: Kind, text: str) -> bool:
    return kind.is_id(text.strip()) or is_planned_id(text.strip())


def named(store: LiveStore, kind: Kind, name: str, query: Obj, visibility: Visibility = Visibility.OWN) -> list[Obj]:
    """An exact name comes before a tidied one: some services let another client store spaces around a name."""
    try:
        tidied = name if is_unknown(name) else kind.canonical_name(name)
    except ValueError as error:
        raise Failure(f'Invalid name: "{name}" {error}.') from error
    exact = store.list_all(kind, {**query, "name": name}, visibility) if name != name.strip() else []
    return exact or store.list_all(kind, {**query, "name": tidied}, visibility)


def creation_time(obj: Obj) -> str:
    """Empty where the service does not tell."""
    return obj.get("created_at") or obj.get("created") or ""


def _was_there_before(namesake: Obj, own: Obj) -> bool:
    if not (creation_time(namesake) and creation_time(own)):
        return False
    theirs, ours = (datetime.fromisoformat(creation_time(obj)[:19]) for obj in (namesake, own))
    return ours - theirs > LONGEST_CREATION


def without_passing_twins(store: LiveStore, kind: Kind, search: Callable[[], list[Obj]]) -> list[Obj]:
    """Another run may have made a twin of what this one has made, and be about to delete it."""
    found, wait = search(), store.wait(f"another run to give up its {kind.label}")
    while len(found) > 1 and not store.is_only_planning and wait.elapsed < 1.5 * LONGEST_TWIN_SECONDS:
        own = [obj for obj in found if store.was_made_in_this_run(obj["id"])]
        if len(own) != 1 or any(_was_there_before(obj, own[0]) for obj in found):
            break
        wait.pause(f"{len(found)} of one name")
        found = search()
    return found


def only_one(kind: Kind, found: list[Obj], what: str) -> Obj | None:
    if len(found) > 1:
        ids = ", ".join(sorted(obj["id"] for obj in found))
        raise Failure(f"{len(found)} {kind.plural} match {what} ({ids}): give the id of the one you mean.")
    return found[0] if found else None


def refuse_foreign(store: LiveStore, kind: Kind, obj: Obj) -> None:
    if store.is_foreign(kind, obj):
        raise Failure(f"The {kind.describe(obj)} belongs to project {kind.owner(obj)}: set project to act there.")


def whereabouts(store: LiveStore, kind: Kind, name: str) -> str:
    """For an administrator whose search by name has found nothing: a sentence on the other projects that have it."""
    operation = store.operation
    if not (operation.login.is_admin and kind.is_listed_by_project) or is_unknown(operation.project_id):
        return ""
    try:
        found = named(store, kind, name, {}, Visibility.ALL_PROJECTS)
    except Failure:  # it is only a hint
        return ""
    if not (owners := sorted({str(kind.owner(obj)) for obj in found if not store.is_usable(kind, obj)})):
        return ""
    return (
        f" Project {', '.join(owners[:5])} has a {kind.label} of that name, and does not share it. "
        "Set project to act there."
    )


class Lookup:
    def __init__(self, store: LiveStore) -> None:
        self._store = store
        self.labels_are_worth_a_request = True
        self.meanings: dict[tuple[Kind, str], set[Key]] = {}  # what each name or id in the task has led to
        self.labels: dict[Key, str] = {}
        self._found: dict[tuple[Kind, str, str], Obj | None] = {}
        self._by_id: dict[tuple[Kind, str], Obj | None] = {}
        self._lists: dict[tuple[Kind, str, Any, Visibility], list[Obj]] = {}

    def by_name_or_id(self, kind: Kind, typed: str, query: Obj) -> Obj | None:
        """The project's own object, or else one that is shared with it. `query` holds its parent, if that is known."""
        key = (kind, typed, repr(query))
        if key not in self._found:
            self._found[key] = self._look_up(kind, typed, query)
        if obj := self._found[key]:
            self.remember(kind, obj)
            self.remember_meaning(kind, typed, obj["id"])
        return obj

    def id_meant_by(self, kind: Kind, typed: str) -> str | None:
        """The id, where it is settled without a request. The run of a set has it from the plan."""
        return None

    def own_among(self, kind: Kind, candidates: list[Obj]) -> list[Obj]:
        """Which of the objects that match a task it may mean. A set prefers its members."""
        return kind.preferred(candidates)

    def referred_among(self, kind: Kind, namesakes: list[Obj]) -> list[Obj]:
        """Which objects of one name a reference may mean. A set prefers its entries' objects, then its members."""
        return kind.preferred(namesakes)

    def is_anothers(self, kind: Kind, former: list[Obj], own: list[Obj]) -> bool:
        """Whether the objects with a task's former name are known not to be its own, since it has found `own`."""
        return False

    def has_given_its_name_away(self) -> bool:
        """Whether another entry of a set lists the task's former name."""
        return False

    def wanted_for(self, kind: Kind, object_id: str) -> Mapping[Any, Any] | None:
        """In a set, the options of the entry that lists this object as present, or that may by a ref to the task's."""
        return None

    def remember_meaning(self, kind: Kind, typed: str, object_id: str) -> None:
        self.meanings.setdefault((kind, typed), set()).add(kind.key(object_id))

    def by_id(self, kind: Kind, object_id: str) -> Obj | None:
        if not (obj := self._by_id.get((kind, object_id))):
            self._by_id[kind, object_id] = obj = self._store.get(kind, {"id": object_id})
        return obj

    def default_of(self, kind: Kind) -> Obj | None:
        """The default volume type or share type."""
        return self.by_id(kind, "default")

    def listed(self, kind: Kind, key: str, value: Any, visibility: Visibility = Visibility.VISIBLE) -> list[Obj]:
        if (kind, key, value, visibility) not in self._lists:
            self._lists[kind, key, value, visibility] = self._store.list_all(kind, {key: value}, visibility)
        return self._lists[kind, key, value, visibility]

    def remember(self, kind: Kind, obj: Obj) -> None:
        self._by_id[kind, obj["id"]] = obj

    def forget(self) -> None:
        self._found.clear()
        self._by_id.clear()

    def remember_label(self, kind: Kind, object_id: str, label: str) -> None:
        self.labels[kind.key(object_id)] = label

    def label(self, kind: Kind, object_id: str) -> str:
        """A name for people. It is a courtesy, so the id serves if the name cannot be had."""
        if kind.key(object_id) not in self.labels:
            try:
                is_free = (kind, object_id) in self._by_id
                obj = ((is_free or self.labels_are_worth_a_request) and self.by_id(kind, object_id)) or {}
            except Failure:
                obj = {}
            self.labels[kind.key(object_id)] = obj.get("name") or object_id
        label = self.labels[kind.key(object_id)]
        return UNKNOWN if is_planned_id(label) else label

    def _look_up(self, kind: Kind, typed: str, query: Obj) -> Obj | None:
        store = self._store
        if looks_like_an_id(kind, typed) and (obj := store.get(kind, {**query, "id": kind.canonical_id(typed)})):
            if kind.is_shared is None:
                refuse_foreign(store, kind, obj)
            elif not store.is_usable(kind, obj):
                store.operation.warnings.append(
                    f"The {kind.describe(obj)} belongs to project {kind.owner(obj)}, which does not share it."
                )
            return obj if all(kind.matches(obj, key, value) for key, value in query.items()) else None
        found = without_passing_twins(store, kind, lambda: self._usable_namesakes(kind, typed, query))
        obj = only_one(kind, found, f'the name "{typed}"')
        if obj is None and kind.has_free_form_ids:
            return store.get(kind, {**query, "id": typed.strip()})
        return obj

    def _usable_namesakes(self, kind: Kind, name: str, query: Obj) -> list[Obj]:
        store = self._store
        found = named(store, kind, name, query, Visibility.VISIBLE if kind.is_shared else Visibility.OWN)
        own = [obj for obj in found if not store.is_foreign(kind, obj)]
        return self.referred_among(kind, own or [obj for obj in found if store.is_usable(kind, obj)])
