"""Moves with a member what it owns and no entry lists: its parts, and the links between members that move."""

from __future__ import annotations

import dataclasses

from ..._cloud.errors import doing
from ..._schema.graph import Graph, references_in
from ..._schema.marks import part_mark_of
from ..._schema.reference_fields import Parent
from ..._schema.resource import Resource
from ..._services.kind import Key, Obj
from .survey import Member


def owners_of(member: Member, obj: Obj, graph: Graph) -> list[Key]:
    """A part's owner, or the ends of a link. A port that Neutron made for an interface is no end of its own."""
    if not member.carrier_ids:
        mark = part_mark_of(obj)
        owner = mark and graph.by_module.get(mark.owner_module)
        return [owner.kind.key(mark.owner_id)] if mark and owner else []
    ends = (one for one in references_in(member.resource.fields) if one in member.resource.found_by[0])
    return [one.to.key(obj[one.wire]) for one in ends if isinstance(one, Parent)]


def mark_part(resource: Resource, obj: Obj, set_name: str) -> None:
    old, store, kind = part_mark_of(obj), resource.store, resource.kind
    new = old and dataclasses.replace(old, set_name=set_name)
    for field in filter(None, (resource.mark_field, resource.interim_mark_field)):
        value, marks = obj.get(field.wire), field.mark_format
        if str(old) in marks.marks_in(value):
            swapped = [str(new) if mark == str(old) else mark for mark in marks.marks_in(value)]
            with doing(f"mark {kind.describe(obj)}"):
                store.update(kind, obj, {field.wire: marks.with_marks(marks.without_marks(value), swapped)})
            store.await_outcome(kind, obj, is_current=False)
