"""Answers the reads of many objects' plans from a few bulk lists. It lasts for one task's planning, and no longer."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import Any

from .._cloud.operation import Operation
from .._services.kind import Kind, Obj, Phase, Visibility
from .live import Reader, asks_about_a_planned_project

PAGE_SIZE = 1000  # the most that OpenStack's services give by default
# After so many single questions about a kind, its whole list is tried, with as many pages at most.
_TRY_THE_WHOLE_LIST_AT = (3, 30, 300)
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

    def matching(self, query: Obj) -> list[Obj]:
        narrowed = (self._index(key).get(str(value).lower(), []) for key, value in query.items())
        fewest = min(narrowed, key=len, default=self.by_id.values())
        return [obj for obj in fewest if all(self.kind.matches(obj, *pair) for pair in query.items())]

    def _index(self, key: str) -> dict[str, list[Obj]]:
        if key not in self._indexes:
            index = self._indexes.setdefault(key, defaultdict(list))
            for obj in self.by_id.values():
                for term in {str(value).lower() for value in self.kind.values_of(obj, key)}:
                    index[term].append(obj)
        return self._indexes[key]


class Snapshot(Reader):
    """What no bulk list shows is asked of the cloud, once.

    A bulk list may have come back short, so an object is missing only if a second request lacks it too.
    """

    def __init__(self) -> None:
        self._bulks: dict[tuple[Kind, str | None], _Bulk] = {}  # by kind, and parent for those listed within one
        self._parent_keys: dict[Kind, str] = {}
        self._lists: dict[tuple[Kind, str], _Bulk] = {}
        self._questions: Counter[tuple[Kind, str]] = Counter()
        self._objects: dict[tuple[Kind, str], Obj | None] = {}

    def load(
        self, operation: Operation, kind: Kind, parent: Obj | None = None, most_pages: float = float("inf")
    ) -> list[Obj] | None:
        """Read the project's objects, or those of the parent, given as {key: id}. None if that takes too many pages."""
        if asks_about_a_planned_project(operation, kind, Visibility.OWN):
            return []
        objects = _whole_list(operation, kind, parent or {}, Visibility.OWN, {"limit": PAGE_SIZE}, most_pages)
        if objects is not None:
            parent_key, parent_id = next(iter(parent.items())) if parent else (None, None)
            if parent_key:
                self._parent_keys[kind] = parent_key
            self._bulks[kind, parent_id] = _Bulk(kind, objects)
        return objects

    def list_all(
        self, operation: Operation, kind: Kind, query: Obj, visibility: Visibility, parameters: Obj | None
    ) -> list[Obj]:
        # The list lacks what other projects share, but a name means the project's own object first.
        is_covered = visibility is Visibility.OWN or (visibility is Visibility.VISIBLE and "name" in query)
        bulk = self._bulk(kind, query) if is_covered and parameters is None else None
        if bulk and ((found := bulk.matching(query)) or not query):
            return found
        narrowing = kind.narrowing(query)
        key = _list_key(kind, narrowing, visibility, parameters)
        listed = self._lists.get(key)
        if listed is None and parameters is None:
            listed = self._instead_of_many(operation, kind, narrowing, visibility)
        # An object that is busy is read anew each time, since somebody may be waiting for it.
        if listed is None or any(kind.phase(obj) in _PASSING for obj in listed.matching(query)):
            listed = self._lists[key] = _Bulk(kind, kind.list_all(operation, query, visibility, parameters))
        return listed.matching(query)

    def get(self, operation: Operation, kind: Kind, known: Obj) -> Obj | None:
        bulk, key = self._bulk(kind, known), (kind, repr(sorted(known.items())) if kind.path_keys else known["id"])
        obj = self._objects.get(key) or (bulk.by_id.get(known["id"]) if bulk else None)
        if obj is None or kind.phase(obj) in _PASSING:
            self._objects[key] = obj = kind.get(operation, known)
        return obj

    def _bulk(self, kind: Kind, query: Obj) -> _Bulk | None:
        parent_key = self._parent_keys.get(kind)
        return self._bulks.get((kind, query.get(parent_key, "") if parent_key else None))

    def _instead_of_many(
        self, operation: Operation, kind: Kind, narrowing: Obj, visibility: Visibility
    ) -> _Bulk | None:
        """The whole list, once that is likely to be cheaper than one request for each question."""
        # A key with an underscore is in the replies only when it is asked for.
        is_in_replies = not any(key.startswith("_") for key in narrowing)
        if not (kind.project_key and is_in_replies and {*kind.path_keys} <= {*narrowing}) or kind.hidden_ones:
            return None
        parents = {key: narrowing[key] for key in kind.path_keys}
        key = _list_key(kind, parents, visibility, None)
        self._questions[key] += 1
        if key not in self._lists and (pages := self._questions[key]) in _TRY_THE_WHOLE_LIST_AT:
            objects = _whole_list(operation, kind, parents, visibility, {}, pages)
            if objects is not None:
                self._lists[key] = _Bulk(kind, objects)
        return self._lists.get(key)


def _list_key(kind: Kind, narrowing: Obj, visibility: Visibility, parameters: Obj | None) -> tuple[Kind, str]:
    return kind, repr((sorted(narrowing.items()), visibility, parameters))


def _whole_list(
    operation: Operation, kind: Kind, parents: Obj, visibility: Visibility, parameters: Obj, most_pages: float
) -> list[Obj] | None:
    budgeted = _WithPageBudget(operation, most_pages)
    try:
        listed = kind.list_all(budgeted, parents, visibility, parameters)
        if kind.hidden_ones:
            listed += kind.list_all(budgeted, parents, visibility, {**parameters, **kind.hidden_ones})
    except _TooManyPages:
        return None
    return [obj for obj in listed if kind.phase(obj) is not Phase.GONE]
