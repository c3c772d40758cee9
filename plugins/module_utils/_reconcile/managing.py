"""A resource as a module: its argument spec and its result."""

from __future__ import annotations

import contextlib
from typing import Any

from .._cloud.errors import Failure
from .._services.kind import Obj
from .fields import Values
from .finding import require_identity
from .live_cloud import LiveCloud
from .plan import Action, Plan, stated_values
from .reconciler import Reconciler
from .resource import Resource
from .task import Mode, Task
from .unknown import UNKNOWN


class Manage(Task):
    def __init__(self, resource: type[Resource]) -> None:
        self.resource = resource
        self.exclusive = resource.exclusive
        self.together = resource.together

    def spec(self) -> dict[str, Any]:
        return {
            "state": {"type": "str", "default": "present", "choices": ["present", "absent"]},
            "allow_replace": {"type": "bool", "default": False},
            **({"id": {"type": "str"}} if self.resource.has_id else {}),
            **{name: spec for field in self.resource.fields for name, spec in field.spec().items()},
            **self.resource.switches,
        }

    def prepare(self, params: Values) -> Any:
        require_identity(self.resource, params)
        return self.resource.module, self.resource.identity(params)

    def run(self, cloud: LiveCloud, params: Values, result: Values, mode: Mode) -> None:
        resource = self.resource(cloud, params)
        reconciler = Reconciler(resource)
        try:
            found = reconciler.find()
            # Described now, because what it refers to may go with it.
            doomed = _describe(resource, found) if found and mode.diff and params["state"] == "absent" else {}
            reconciler.converge()
            live = reconciler.live
            if live and params["state"] == "present":
                reconciler.live = {**live, **cloud.details(resource.kind, live)}
        except Failure:
            if not cloud.operation.written:
                reconciler.plan = Plan(Action.NONE)
            if reconciler.live:
                reconciler.live = cloud.last_seen.get(reconciler.live["id"], reconciler.live)
            with contextlib.suppress(Failure):
                _report(reconciler, result)
            raise
        _report(reconciler, result)
        plan = reconciler.plan
        if plan.action is not Action.NONE and (subject := reconciler.found or reconciler.live):
            cloud.outdate_notes(resource.kind, subject)
        if mode.diff and plan.action is not Action.NONE:
            before = {} if plan.action is Action.CREATE else {c.field.name: c.before for c in plan.changes}
            result["diff"] = {"before": doomed or _shown(resource, before), "after": _shown(resource, plan.values)}


def _report(reconciler: Reconciler, result: Values) -> None:
    resource, plan, live = reconciler.resource, reconciler.plan, reconciler.live
    subject = live or reconciler.found or {}
    resource.references.labels_are_worth_a_request = plan.action is not Action.NONE
    result.update(
        changed=plan.action is not Action.NONE,
        action=plan.action.value,
        changed_options=list(plan.values),
        resource={
            "kind": resource.module,
            "name": resource.title(subject) if subject else resource.params.get("name"),
            "id": subject.get("id"),
        },
        warnings=resource.warnings,
    )
    if live:
        result.update(resource.results(live))


def _describe(resource: Resource, obj: Obj) -> Values:
    return _shown(resource, stated_values(resource.fields, obj, dict(resource.kind.defaults)))


def _shown(resource: Resource, values: Values) -> Values:
    label = resource.references.label
    return {
        name: value if value == UNKNOWN else resource.field(name).show(value, label) for name, value in values.items()
    }
