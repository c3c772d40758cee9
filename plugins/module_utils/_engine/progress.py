"""How far the work on one object has come. The engine's steps share it, and it outlives their failure."""

from __future__ import annotations

import dataclasses
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from .._schema.fallout import Subject
from .._schema.fields import CarriesMark, Field, Setting
from .._schema.graph import Graph
from .._schema.options import Params
from .._schema.plan import Action, Change, Plan, plan_for, stated_values
from .._schema.resource import Resource
from .._services.kind import Kind, Obj, Phase
from .._store.unknown import UNKNOWN
from .outcome import ChangeRecord, OptionChange, identified
from .supervisor import Supervisor

MAX_ATTEMPTS = 8  # of a write whose outcome was unclear, or whose object changed meanwhile


class Progress:
    def __init__(self, resource: Resource, graph: Graph, supervisor: Supervisor) -> None:
        self.supervisor = supervisor
        self.resource = resource
        self.graph = graph
        self.store = resource.store
        self.kind = resource.kind
        self.plan = Plan(Action.NONE)  # what was to be done
        self.intended: Plan | None = None  # the same, before the checks
        self.found: Obj | None = None  # the object before any write
        self.live: Obj | None = None  # the object as last seen
        self.description: Params = {}  # of an object that is deleted
        self.shown_once: Obj = {}  # secrets that only the reply to the creation holds
        self.bystanders: set[str] = set()  # the ids of the namesakes of an object that is replaced
        self.left: list[Subject] = []
        self.outdated: list[Change] = []

    def begin(self, plan: Plan) -> None:
        """Just before the first write."""
        self.plan = plan
        if plan.action is not Action.NONE:
            if not self.store.is_only_planning:
                self.supervisor.record(dataclasses.replace(self.as_record(), has_failed=True))
            self.supervisor.begin(self.resource, plan)

    def as_record(self) -> ChangeRecord:
        resource, plan, subject = self.resource, self.plan, self.live or self.found
        resource.lookup.labels_are_worth_a_request = plan.action is not Action.NONE or bool(self.outdated)
        outdated = (
            OptionChange(one.field.name, *self._both_shown(one.field, one.before, one.after), one.field)
            for one in self.outdated
        )
        return ChangeRecord(
            action=plan.action,
            subject=identified(resource, subject) if subject else Subject(resource.module, resource.typed_name, None),
            options=tuple({option.name: option for option in self._option_changes()}.values()),
            description=self.description,
            removed=tuple(resource.removed),
            added=tuple(resource.added),
            left=tuple(self.left),
            wiped=tuple(resource.wiped),
            outdated=tuple(outdated),
            is_certain=not plan.deciding or any(change.is_certain for change in plan.deciding),
        )

    def _option_changes(self) -> Iterator[OptionChange]:
        """The option that holds a mark hides it, so joining or leaving a set is shown as the option `set`."""
        is_new, moves_a_mark = self.plan.action is Action.CREATE, False
        for change in self.plan.changes:
            field = change.field
            if is_new and isinstance(field, Setting):
                continue
            before, after = self._both_shown(field, UNKNOWN if is_new else change.before, change.after)
            before = None if is_new else before
            if isinstance(field, CarriesMark) and self.resource.task.set_name:
                marks = [
                    field.mark_format.marks_in(value) for value in (change.before, change.after) if value != UNKNOWN
                ]
                moves_a_mark |= len(marks) == 2 and sorted(marks[0]) != sorted(marks[1])
                if (before or None) == (after or None):
                    continue
            yield OptionChange(field.name, before, after, field, change.after)
        if moves_a_mark and not is_new and (mark_field := self.resource.mark_field) and self.found:
            sides = (self.found, {**self.found, mark_field.wire: self.plan.after(mark_field)})
            yield OptionChange.of_membership(*(next(iter(mark_field.sets_of(side)), None) for side in sides))

    def _both_shown(self, field: Field, before: Any, after: Any) -> tuple[Any, Any]:
        """Objects of one name get their ids too. A move from one to the other would otherwise look like no change."""
        ids: dict[tuple[Kind, str], set[str]] = defaultdict(set)

        def label(kind: Kind, object_id: str) -> str:
            name = self.resource.lookup.label(kind, object_id)
            ids[kind, name].add(object_id)
            return name if len(ids[kind, name]) == 1 else f"{name} {object_id}"

        def shown(value: Any) -> Any:
            return value if value == UNKNOWN else field.show(value, label)

        first = shown(before), shown(after)
        return (shown(before), shown(after)) if any(len(same) > 1 for same in ids.values()) else first

    def take(self, obj: Obj | None) -> Obj | None:
        self.live = obj  # set first, so that a failure in `enrich` still returns the object
        self.live = obj and self.resource.enrich(obj)
        return self.live

    def compare(self, live: Obj) -> Plan:
        return plan_for(self.resource.fields, self.resource.resolve(live), live)

    def describe_found(self) -> None:
        """Before a deletion, because what the object refers to may go with it."""
        fields = [field for field in self.resource.fields if not isinstance(field, Setting)]
        values = stated_values(fields, self.found or {}, dict(self.kind.defaults))
        self.description = {
            field.name: field.show(values[field], self.resource.lookup.label) for field in fields if field in values
        }

    def settle(self) -> Obj | None:
        if self.live and self.kind.phase(self.live) in (Phase.BUSY, Phase.DELETING):
            self.take(self.store.settle(self.kind, self.live))
        return self.live

    def await_outcome(self, obj: Obj, *, is_current: bool) -> None:
        outcome = self.store.await_outcome(self.kind, obj, is_current=is_current)
        if outcome is not self.live:
            self.take(outcome)

    def await_gone(self, obj: Obj) -> None:
        self.store.await_gone(self.kind, obj)
        self.live = None
