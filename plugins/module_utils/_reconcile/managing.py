"""A resource as a module: its argument spec and its result."""

from __future__ import annotations

import contextlib
from typing import Any

from .._cloud.errors import Failure
from .fields import Values
from .finding import require_identity
from .live_cloud import LiveCloud
from .plan import Action, Change, Plan, stated_values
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
            reconciler.run()
            live = reconciler.live
            if live and params["state"] == "present":
                reconciler.live = {**live, **cloud.details(resource.kind, live)}
        except Failure:
            if not cloud.session.written:
                reconciler.plan = Plan(Action.NONE)
            if reconciler.live:
                reconciler.live = cloud.last_seen.get(reconciler.live["id"], reconciler.live)
            with contextlib.suppress(Failure):
                _report(reconciler, result, diff=False)
            raise
        _report(reconciler, result, mode.diff)


def _report(reconciler: Reconciler, result: Values, diff: bool) -> None:
    resource, plan, live = reconciler.resource, reconciler.plan, reconciler.live
    subject = live or reconciler.found or {}
    result.update(
        changed=plan.action is not Action.NONE,
        action=plan.action.value,
        changed_options=[change.field.name for change in plan.changes],
        resource={
            "kind": resource.module,
            "name": resource.title(subject) if subject else resource.params.get("name"),
            "id": subject.get("id"),
        },
        warnings=resource.warnings,
    )
    if live:
        result.update(resource.results(live))
    if diff and plan.action is not Action.NONE:
        result["diff"] = _diff(reconciler)


def _diff(reconciler: Reconciler) -> Values:
    resource, plan, found = reconciler.resource, reconciler.plan, reconciler.found
    changes = plan.changes
    if plan.action is Action.DELETE and found:
        values = stated_values(resource.fields, found, dict(resource.kind.defaults))
        changes = tuple(Change(resource.field(name), value, None) for name, value in values.items())

    def side(name: str) -> Values:
        values = ((change.field, getattr(change, name)) for change in changes)
        label = resource.references.label
        return {field.name: value if value == UNKNOWN else field.show(value, label) for field, value in values}

    return {
        "before": {} if plan.action is Action.CREATE else side("before"),
        "after": {} if plan.action is Action.DELETE else side("after"),
    }
