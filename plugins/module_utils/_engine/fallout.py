"""Works out all that a deletion would remove, cut off or be blocked by. `absent`, replacement and pruning share it."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Iterator
from dataclasses import dataclass, field

from .._cloud.errors import Refused
from .._schema.fallout import Affected, Fate
from .._schema.graph import Graph, Link
from .._schema.reference_fields import OnDelete
from .._schema.resource import Machine, Resource
from .._schema.spellings import first_few
from .._services.kind import Keeper, Key, Kind, Obj, Visibility


@dataclass
class Fallout:
    kind: Kind
    target: Obj
    is_replaced: bool = False
    affected: dict[Key, Affected] = field(default_factory=dict)
    referring: dict[Key, Link] = field(default_factory=dict)  # those of them that a declared reference led to
    spared: set[Key] = field(default_factory=set)  # those that a replacement saves from what a deletion would do

    @property
    def key(self) -> Key:
        return self.kind.key(self.target["id"])

    def having(self, *fates: Fate) -> list[Affected]:
        return [one for one in self.affected.values() if one.fate in fates]

    def add(self, one: Affected) -> bool:
        """Whether it is news. The first word on an object stands, unless that turns out to go too."""
        known = self.affected.get(one.key)
        is_news = one.key != self.key and (known is None or (one.fate is Fate.DELETED and known.fate is not one.fate))
        if not is_news or one.key in self.spared:
            return False
        self.affected[one.key] = one
        return True


def fallout_of(resource: Resource, graph: Graph, live: Obj, *, is_replaced: bool = False) -> Fallout:
    """It leaves out what a service makes and removes by itself."""
    carried = resource.carried_over(live) if is_replaced and isinstance(resource, Machine) else []
    fallout = Fallout(resource.kind, live, is_replaced, {one.key: one for one in carried})
    fallout.spared.update(fallout.affected)

    parts = functools.cache(lambda: resource.ids_of_its_parts(live))

    def as_a_part(one: Affected) -> Affected:
        return Affected(one.kind, one.obj, Fate.DELETED, part_of=fallout.key) if one.obj["id"] in parts() else one

    def visit(kind: Kind, parent: Obj, declared: Resource | None) -> None:
        resource.lookup.remember(kind, parent)
        stated = declared.fallout(parent) if declared else []
        # A server's port reports that the server uses it, which must not stop that server's deletion. So for an object
        # that is deleted along with the target, keep only what it deletes or cuts off in turn.
        if declared is not resource:
            stated = [one for one in stated if one.fate in (Fate.DELETED, Fate.CUT_OFF)]
        news = list(filter(fallout.add, stated))
        for link in graph.links_to(kind):
            for one in map(as_a_part, _through(resource, link, parent)):
                fallout.referring.setdefault(one.key, link)
                news += [one] if fallout.add(one) else []
        for one in (one for one in news if one.fate is Fate.DELETED):
            child = graph.by_kind.get(one.kind)
            visit(one.kind, one.obj, resource.other(child) if child else None)

    visit(resource.kind, live, resource)
    return fallout


def describe_all(objects: list[Affected]) -> str:
    return first_few([one.kind.describe(one.obj) for one in objects])


def _through(resource: Resource, link: Link, parent: Obj) -> Iterator[Affected]:
    child, reference = link.child, link.reference
    query = {reference.wire: parent[reference.stores]}
    try:
        objects = resource.store.list_if_offered(child.kind, query, Visibility.VISIBLE)
    except Refused as error:
        if error.status == 403 and child.kind.service is not resource.kind.service:
            return  # this user can have no such objects
        raise
    for obj in objects:
        if child.kind.keeper(obj) is not Keeper.SERVICE:
            yield _affected(resource, link, parent, obj)


def _affected(resource: Resource, link: Link, parent: Obj, obj: Obj) -> Affected:
    child, reference = link.child, link.reference
    one, on_delete = Affected(child.kind, obj, Fate.CUT_OFF), reference.on_delete
    if on_delete is OnDelete.UNLINK:
        words = "" if reference.is_mirror else f"the {one}"
        return dataclasses.replace(one, becomes=reference.predict(None), words=words)
    if on_delete is OnDelete.BLOCK or (on_delete is OnDelete.CASCADE_IF_ASKED and not resource.cascades):
        return dataclasses.replace(one, fate=Fate.BLOCKING) if reference.blocks(parent) else one
    # `part_of`: the child can be written in its parent's own entry, as a rule can in its security group's.
    # `needs_no_mark`: the child holds no data and cannot have a mark, as an RBAC policy.
    whole = child.export.within if child.export else None
    part_of = whole.to.key(obj[whole.wire]) if whole else None
    needs_no_mark = not (child.mark_field or child.marked_on or child.holds_data)
    return dataclasses.replace(one, fate=Fate.DELETED, part_of=part_of, needs_no_mark=needs_no_mark)
