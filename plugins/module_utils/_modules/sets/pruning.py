"""Deletes members that are no longer listed: children first, and never so that anything else is touched."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator

from ..._cloud.errors import Failure
from ..._engine.dependents import Dependent, dependents, describe_all
from ..._schema.graph import Graph, references_in
from ..._schema.reference_fields import OnDelete, Source
from ..._schema.resource import Resource
from ..._services.kind import Keeper, Kind, Obj
from .members import Member


def referred_ids(resource: type[Resource], obj: Obj, *, with_sources: bool) -> Iterator[str]:
    for reference in references_in(resource.fields):
        if not reference.is_mirror and (with_sources or not isinstance(reference, Source)):
            values = resource.kind.values_of(obj, reference.wire)
            yield from (value for value in values if isinstance(value, str) and value != obj["id"])


def children_first(doomed: Collection[Member]) -> dict[Hashable, list[Hashable]]:
    """For each member, what must be gone before it. A pair of kinds in there stands for all members of the first."""
    by_id = {member.obj["id"]: member for member in doomed}
    by_resource = defaultdict(list)
    known_uses = set()
    follows: dict[Hashable, list[Hashable]] = {member: [] for member in doomed}
    for member in doomed:
        by_resource[member.resource].append(member)
        for parent_id in referred_ids(member.resource, member.obj, with_sources=True):
            if parent_id in by_id:
                follows[by_id[parent_id]].append(member)
                known_uses.add((member.resource, by_id[parent_id].resource))
    for child, children in by_resource.items():
        for parent, parents in by_resource.items():
            # What is known of two objects counts over what their kinds may do.
            is_reversed = (parent, child) in known_uses
            if parent is not child and not is_reversed and parent.kind in _used_unseen(child, children[0].obj):
                follows[child.kind, parent.kind] = list(children)
                for member in parents:
                    follows[member].append((child.kind, parent.kind))
    return follows


def _used_unseen(resource: type[Resource], obj: Obj) -> set[Kind]:
    """The kinds that such an object may use without its reply saying which objects, as a server uses ports."""
    references = (one for one in references_in(resource.fields) if not one.creation_only)
    return {*resource.comes_after, *(one.to for one in references if one.wire not in obj)}


def vet_deletion(resource: Resource, graph: Graph, set_name: str, doomed_ids: Collection[str], live: Obj) -> None:
    """By now the doomed children are gone, so whatever would still be affected was not to be touched."""
    what = resource.kind.describe(live)
    if not _is_member(type(resource), live, set_name):
        raise Failure(f'The {what} no longer has the mark of set "{set_name}", so it stays.')
    affected = [one for one in dependents(resource, graph, live) if not _may_be_affected(one, set_name, doomed_ids)]
    if affected:
        raise Failure(f"Cannot prune {what}: it is in use by {describe_all(affected)}, which this run does not prune.")
    if resource.stays_while_used and (users := resource.users(live)):
        raise Failure(f"Cannot prune {what}: it is attached to {' and '.join(users)}.")


def _is_member(resource: type[Resource], obj: Obj, set_name: str) -> bool:
    return resource.mark_field is not None and resource.mark_field.sets_of(obj) == [set_name]


def _may_be_affected(one: Dependent, set_name: str, doomed_ids: Collection[str]) -> bool:
    child, on_delete = one.link.child, one.link.reference.on_delete
    if on_delete is OnDelete.BLOCK:  # what belongs to a device may be going with it, and the service refuses if not
        return one.kind.keeper(one.obj) is Keeper.DEVICE
    if child.mark_field is None:  # it only joins two objects, as an attachment does
        return not child.holds_data
    if on_delete is OnDelete.UNLINK:
        return _is_member(child, one.obj, set_name)
    # The rules of a security group are stated by the group's own entry, and have no mark of their own.
    whole = child.export.within if child.export else None
    return whole is not None and not child.mark_field.sets_of(one.obj) and one.obj.get(whole.wire) in doomed_ids
