"""Answers the reads of many objects' plans from a few bulk lists. It lasts for one task's planning, and no longer."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from .._cloud.operation import Operation
from .._services.kind import Kind, Obj, Phase, Visibility
from .live import Reader, asks_about_a_planned_project

PAGE_SIZE = 1000  # the most that OpenStack's services give by default
_PASSING = (Phase.BUSY, Phase.DELETING)


class _TooManyPages(Exception):
    pass


class _WithPageBudget(Operation):
    def __init__(self, operation: Operation, pages: float) -> None:
        vars(self).update(vars(operation.sibling()))
        self._pages_left = pages

    def request(self, *arguments: Any, **options: Any) -> Any:
        self._pages_left -= "query" in options  # the discovery of a service's extensions has none
        if self._pages_left < 0:
            raise _TooManyPages
        return super().request(*arguments, **options)


class _Bulk:
    def __init__(self, kind: Kind, objects: list[Obj]) -> None:
        self.kind = kind
        self.by_id = {obj["id"]: obj for obj in objects}
        self._indexes: dict[str, dict[str, list[Obj]]] = {}

    def candidates(self, query: Obj) -> list[Obj]:
        narrowed = (self._index(key).get(str(value).lower(), []) for key, value in query.items())
        return list(min(narrowed, key=len, default=self.by_id.values()))

    def _index(self, key: str) -> dict[str, list[Obj]]:
        if key not in self._indexes:
            index = self._indexes.setdefault(key, defaultdict(list))
            for obj in self.by_id.values():
                for term in {str(value).lower() for value in self.kind.values_of(obj, key)}:
                    index[term].append(obj)
        return self._indexes[key]


class Snapshot(Reader):
    """What no bulk list covers is asked of the cloud, once."""

    def __init__(self) -> None:
        # A bulk list may have come back short. With this set, the cloud is asked about whatever one lacks.
        self.confirms_absence = False
        self._bulks: dict[tuple[Kind, str | None], _Bulk] = {}  # by kind, and parent for those listed within one
        self._parent_keys: dict[Kind, str] = {}
        self._answers: dict[tuple[Kind, str], Any] = {}

    def load(
        self, operation: Operation, kind: Kind, parent: Obj | None = None, most_pages: float = float("inf")
    ) -> list[Obj] | None:
        """Read the project's objects, or those of the parent, given as {key: id}. None if that takes too many pages."""
        if asks_about_a_planned_project(operation, kind, Visibility.OWN):
            return []
        try:
            listed = kind.list_all(
                _WithPageBudget(operation, most_pages), parent or {}, Visibility.OWN, {"limit": PAGE_SIZE}
            )
        except _TooManyPages:
            return None
        objects = [obj for obj in listed if kind.phase(obj) is not Phase.GONE]
        parent_key, parent_id = next(iter(parent.items())) if parent else (None, None)
        if parent_key:
            self._parent_keys[kind] = parent_key
        self._bulks[kind, parent_id] = _Bulk(kind, objects)
        return objects

    def list_all(
        self, operation: Operation, kind: Kind, query: Obj, visibility: Visibility, parameters: Obj | None
    ) -> list[Obj]:
        if parameters is None and (bulk := self._bulk(kind, query)):
            found = [obj for obj in bulk.candidates(query) if all(kind.matches(obj, *pair) for pair in query.items())]
            # The list lacks what other projects share, but a name means the project's own object first.
            is_complete = visibility is Visibility.OWN or (
                visibility is Visibility.VISIBLE and "name" in query and found
            )
            if is_complete and (found or not self.confirms_absence):
                return found
        key = (kind, repr((sorted(query.items()), visibility, parameters)))
        # An object that is busy is read anew each time, since somebody may be waiting for it.
        if key not in self._answers or any(kind.phase(obj) in _PASSING for obj in self._answers[key]):
            self._answers[key] = kind.list_all(operation, query, visibility, parameters)
        return self._answers[key]

    def get(self, operation: Operation, kind: Kind, known: Obj) -> Obj | None:
        bulk, key = self._bulk(kind, known), (kind, repr(sorted(known.items())) if kind.path_keys else known["id"])
        obj = self._answers.get(key) or (bulk.by_id.get(known["id"]) if bulk else None)
        if obj is None or kind.phase(obj) in _PASSING:
            self._answers[key] = obj = kind.get(operation, known)
        return obj

    def _bulk(self, kind: Kind, query: Obj) -> _Bulk | None:
        parent_key = self._parent_keys.get(kind)
        return self._bulks.get((kind, query.get(parent_key, "") if parent_key else None))


class SteadyReferences(Reader):
    """Asks the cloud, except for what a name means among the shared kinds of which the plan changes nothing.

    So sixty new ports do not each look up their network again.
    """

    def __init__(self, snapshot: Snapshot, changing: Collection[Kind]) -> None:
        self._snapshot = snapshot
        self._changing = {*changing, *(listing.parent for kind in changing for listing in kind.listed_in)}

    def list_all(
        self, operation: Operation, kind: Kind, query: Obj, visibility: Visibility, parameters: Obj | None
    ) -> list[Obj]:
        is_steady = visibility is Visibility.VISIBLE and "name" in query and kind not in self._changing
        planned_with = is_steady and self._snapshot.list_all(operation, kind, query, visibility, parameters)
        return planned_with or super().list_all(operation, kind, query, visibility, parameters)
