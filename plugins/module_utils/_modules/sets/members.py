"""Reads a project in bulk for `apply`, and finds the objects that carry a set's mark."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ..._cloud.endpoints import NotInCatalog
from ..._cloud.errors import Refused, doing
from ..._cloud.operation import Operation
from ..._engine.finding import find
from ..._engine.scheduler import run_in_order
from ..._schema.container_fields import Tags
from ..._schema.graph import parent_of
from ..._schema.marks import mark_of
from ..._schema.resource import Resource, wanted_values
from ..._services.kind import Keeper, Kind, NotOffered, Obj, Visibility
from ..._store.live import LiveStore
from ..._store.snapshot import Snapshot
from .entries import Entry
from .order import names_used

_FEWEST_PAGES = 3  # a list is always worth this many requests: the last page of some is an empty one


@dataclass(eq=False)
class Member:
    resource: type[Resource]
    obj: Obj

    def __str__(self) -> str:
        return self.resource.kind.describe(self.obj)


class Survey:
    def __init__(self, operation: Operation, set_name: str, parallelism: int) -> None:
        self.snapshot = Snapshot()
        self.members: dict[str, Member] = {}  # by id
        self._operation = operation
        self._set_name = set_name
        self._parallelism = parallelism
        self._listed_kinds: set[Kind] = set()
        self._listed: dict[Kind, list[Obj]] = {}

    def read(self, entries: list[Entry], searched: Sequence[type[Resource]]) -> None:
        """Read what the entries will ask for, and all members among the `searched` resources."""
        wanted = Counter(entry.resource.kind for entry in entries)
        self._listed_kinds = set(wanted)
        wanted.update(kind for kind, _name in {key for entry in entries for key, _is_late in names_used(entry)})
        markable = {resource.kind: resource for resource in searched if resource.mark_field}
        nested = {kind: resource for kind, resource in markable.items() if not kind.is_listed_by_project}
        parents = {parent_of(resource).to for resource in nested.values()}
        worthwhile = {kind for kind, count in wanted.items() if count > 1 and kind.is_listed_by_project}

        def read_kind(kind: Kind) -> None:
            resource = markable.get(kind)
            can_filter = resource is None or (kind.tag_filter is not None and isinstance(resource.mark_field, Tags))
            most_pages = max(wanted[kind], _FEWEST_PAGES) if can_filter and kind not in parents else float("inf")
            if kind in parents or wanted[kind] or not can_filter:
                objects = self._unless_closed(kind, lambda: self.snapshot.load(self._operation, kind, None, most_pages))
            else:
                objects = None
            if objects is None and resource:  # a few entries, or none, face a project that may be huge
                only_marked = {str(kind.tag_filter): mark_of(self._set_name)}
                store = LiveStore(self._operation.sibling())
                objects = self._unless_closed(kind, lambda: store.list_all(kind, {}, Visibility.OWN, only_marked))
            self._listed[kind] = objects or []
            if resource:
                self._collect(resource, objects or [])

        def read_children(pair: tuple[type[Resource], str]) -> None:
            resource, parent_id = pair
            parent = {parent_of(resource).wire: parent_id}
            self._collect(
                resource,
                self._unless_closed(resource.kind, lambda: self.snapshot.load(self._operation, resource.kind, parent))
                or [],
            )

        kinds = (markable.keys() - nested.keys()) | parents | worthwhile
        run_in_order(dict.fromkeys(kinds, ()), read_kind, self._parallelism)
        within = [(one, parent["id"]) for one in nested.values() for parent in self._listed[parent_of(one).to]]
        run_in_order(dict.fromkeys(within, ()), read_children, self._parallelism)

    def spare(self, entries: Iterable[Entry]) -> None:
        """Take the objects of these entries for no members, even if they still have the mark."""
        for entry in entries:
            params, store = entry.params({}), LiveStore(self._operation.sibling(), self.snapshot)
            if found := find(
                entry.resource(store, {**params, "state": "absent"}, wanted_values(entry.resource, params))
            ):
                self.members.pop(found["id"], None)

    def _unless_closed(self, kind: Kind, read: Callable[[], list[Obj] | None]) -> list[Obj] | None:
        """A service that the cloud lacks, or that refuses this user, holds no members. Other failures end the task."""
        try:
            with doing(f"list {kind.plural}"):
                return read()
        except (NotInCatalog, NotOffered, Refused) as error:
            if kind in self._listed_kinds or (isinstance(error, Refused) and error.status != 403):
                raise
            if isinstance(error, Refused):
                self._operation.warnings.append(
                    f"{kind.service.name} forbids listing {kind.plural}, so none of them count as members."
                )
            return []

    def _collect(self, resource: type[Resource], objects: list[Obj]) -> None:
        kind, field = resource.kind, resource.mark_field
        for obj in objects:
            is_own = kind.owner(obj) in (None, self._operation.project_id) and kind.keeper(obj) is not Keeper.SERVICE
            if is_own and field and field.sets_of(obj) == [self._set_name]:
                self.members[obj["id"]] = Member(resource, obj)
