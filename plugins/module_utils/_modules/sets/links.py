"""Reads and writes the marks of links, such as attachments. They sit on the nearest object that can carry one."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import cast

from ..._cloud.errors import Failure, doing
from ..._schema.fields import CarriesMark, Updater
from ..._schema.graph import Graph
from ..._schema.marks import LinkMark
from ..._schema.plan import Change
from ..._schema.policies import MarkedOn
from ..._schema.resource import Resource
from ..._services.kind import Obj


def carrying_field(graph: Graph, marked_on: MarkedOn) -> CarriesMark:
    fields = graph.by_kind[marked_on.carrier].fields
    return next(field for field in fields if isinstance(field, CarriesMark) and field.name == marked_on.option)


def marks_on(field: CarriesMark, obj: Obj) -> list[LinkMark]:
    return field.mark_format.links_of(obj.get(field.wire), obj["id"])


def marks_of(resource: Resource, graph: Graph, link: Obj) -> list[LinkMark]:
    if not (marked_on := resource.marked_on):
        return []
    carriers = filter(None, (resource.lookup.by_id(marked_on.carrier, one) for one in marked_on.carrier_ids(link)))
    marks = (mark for obj in carriers for mark in marks_on(carrying_field(graph, marked_on), obj))
    return [mark for mark in marks if mark.link_id == link["id"]]


def sets_of(resource: Resource, graph: Graph, obj: Obj) -> list[str]:
    """A mark that another object holds for this one overrides its own.

    A security group rule's description cannot change, so a tag on its group says that it has left a set.
    """
    if marks := marks_of(resource, graph, obj):
        return sorted({mark.set_name for mark in marks} - {""})
    return resource.sets_of(obj)


class LinkMarker:
    def __init__(self, resource: Resource, marked_on: MarkedOn, graph: Graph, may_carry: Callable[[Obj], bool]) -> None:
        self.written: list[Obj] = []  # the carriers
        self._resource, self._marked_on, self._may_carry = resource, marked_on, may_carry
        self._must_be = "kept" if resource.task.is_kept else ""  # what it cannot be without its mark
        self._carrier = resource.other(graph.by_kind[self._marked_on.carrier])
        self._field = carrying_field(graph, self._marked_on)

    def wanted_for(self, link: Obj) -> str | None:
        """The set's name in the mark that the link should have. None: it needs none."""
        task, own = self._resource.task, self._resource.sets_of(link)
        if not task.is_kept:
            self._must_be = "moved" if own else ""
            return None if own == [task.set_name] else task.set_name
        # A rule without a mark would pass for one that its group's entry states, and go with the group.
        # An object without one would pass for its container's data.
        may_go_along = self._resource.mark_field or self._resource.holds_data
        carriers = self._carriers(self._marked_on.carrier_ids(link)) if may_go_along else []
        return "" if own or any(self._carrier.sets_of(obj) for obj in carriers) else None

    def mark(self, link_id: str, carrier_ids: Iterable[str], set_name: str | None) -> bool:
        """Give the link this mark, or none. Returns whether any carrier then has one."""
        field, is_marked = self._field, False
        for obj in self._carriers(carrier_ids):
            old = [str(mark) for mark in marks_on(field, obj) if mark.link_id == link_id]
            new = [] if set_name is None else [str(LinkMark(set_name, link_id, obj["id"]))]
            if not self._may_carry(obj):
                continue
            if old != new and self._marked_on.accepts(obj) and self._has_room(field, obj, old, new):
                self._write(field, obj, old, new)
                old = new
            is_marked |= bool(old)
        return is_marked

    def _carriers(self, ids: Iterable[str]) -> list[Obj]:
        return list(filter(None, (self._resource.store.get(self._carrier.kind, {"id": one}) for one in ids)))

    def _has_room(self, field: CarriesMark, obj: Obj, old: list[str], new: list[str]) -> bool:
        if old or not new:
            return True
        is_needed = bool(self._must_be)
        has_room = field.has_room_for(new[0], obj[field.wire], is_needed=is_needed)
        if is_needed and not has_room:
            carrier = self._carrier.kind.describe(obj)
            raise Failure(f"It cannot be {self._must_be}: the {carrier} has no room for the mark to say so.")
        return has_room

    def _write(self, field: CarriesMark, obj: Obj, old: list[str], new: list[str]) -> None:
        before, carrier, kind = obj[field.wire], field.mark_format, self._carrier.kind
        marks = [mark for mark in carrier.marks_in(before) if mark not in old]
        after = carrier.with_marks(carrier.without_marks(before), [*marks, *new])
        write = cast(Updater, field.update)  # tags and metadata have a request of their own
        with doing(f"mark {kind.describe(obj)}"):
            reply = write(self._carrier, obj, [Change(field, before, after)])
        self._resource.store.expect(kind, reply or obj, {field.wire: after})
        self.written.append(obj)
