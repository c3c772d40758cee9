"""How far the work on one object has come. The engine's steps share it, and it outlives their failure."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from .._schema.fields import Field, Setting
from .._schema.graph import Graph
from .._schema.options import Params
from .._schema.plan import Action, Plan, plan_for, stated_values
from .._schema.resource import Resource
from .._services.kind import Obj, Phase
from .._store.unknown import UNKNOWN

MAX_ATTEMPTS = 8  # of a write whose outcome was unclear, or whose object changed meanwhile


class Progress:
    def __init__(self, resource: Resource, graph: Graph, on_begin: Callable[[Progress], None]) -> None:
        self._on_begin = on_begin
        self.resource = resource
        self.graph = graph
        self.store = resource.store
        self.kind = resource.kind
        self.plan = Plan(Action.NONE)  # what was to be done
        self.found: Obj | None = None  # the object before any write
        self.live: Obj | None = None  # the object as last seen
        self.description: Params = {}  # of an object that is deleted
        self.shown_once: Obj = {}  # secrets that only the reply to the creation holds
        self.removed = resource.removed

    def begin(self, plan: Plan) -> None:
        """Just before the first write."""
        self.plan = plan
        if plan.action is not Action.NONE:
            self._on_begin(self)

    def take(self, obj: Obj | None) -> Obj | None:
        self.live = obj  # set first, so that a failure in `enrich` still returns the object
        self.live = obj and self.resource.enrich(obj)
        return self.live

    def compare(self, live: Obj) -> Plan:
        return plan_for(self.resource.fields, self.resource.resolve(live), live)

    def shown(self, values: Mapping[Field, Any]) -> Params:
        """The values as a task would state them, with references by name."""
        label = self.resource.lookup.label
        return {field.name: value if value == UNKNOWN else field.show(value, label) for field, value in values.items()}

    def describe_found(self) -> None:
        """Before a deletion, because what the object refers to may go with it."""
        fields = [field for field in self.resource.fields if not isinstance(field, Setting)]
        values = stated_values(fields, self.found or {}, dict(self.kind.defaults))
        self.description = self.shown({field: values[field] for field in fields if field in values})

    def settle(self) -> Obj | None:
        if self.live and self.kind.phase(self.live) in (Phase.BUSY, Phase.DELETING):
            self.take(self.store.settle(self.kind, self.live))
        return self.live

    def await_outcome(self, obj: Obj, *, is_current: bool) -> None:
        outcome = self.store.await_outcome(self.kind, obj, is_current=is_current)
        if outcome is not self.live:
            self.take(outcome)

    def await_gone(self, obj: Obj) -> None:
        if not self.kind.is_permanent:
            self.store.await_gone(self.kind, obj)
        self.live = None
