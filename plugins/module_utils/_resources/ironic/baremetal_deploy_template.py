"""Steps that Ironic adds to the deployment of a node with a trait."""

from __future__ import annotations

import json
from typing import Any

from ..._cloud.errors import Failure
from ..._schema.fields import Name, updates
from ..._schema.outputs import Output
from ..._schema.plan import Change
from ..._schema.policies import Info
from ..._schema.resource import Resource
from ..._schema.spellings import matching
from ..._services import ironic
from ..._services.kind import Obj
from . import shared

_NEEDED = {"interface", "step", "priority"}


class _Steps(shared.WithSecrets):
    TYPE = {"type": "list", "elements": "dict"}

    def parse(self, typed: Any) -> Any:
        if not typed:
            raise Failure("A deploy template needs at least one step.")
        shared.refuse_masks(self.name, typed)
        for step in typed:
            if step.keys() - {"args"} != _NEEDED or not all(step[key] not in (None, "") for key in _NEEDED):
                raise Failure("Each step needs interface, step and priority, and takes only args besides.")
            if not str(step["priority"]).isdecimal():
                raise Failure(f"The priority of the step {step['step']} must be a number of at least 0.")
        return [{**step, "args": step.get("args") or {}, "priority": int(step["priority"])} for step in typed]

    def key(self, value: Any) -> Any:
        return sorted(json.dumps(step, sort_keys=True, default=str) for step in ironic.hidden(value or []))


class BaremetalDeployTemplate(Resource):
    """Manage a deploy template in Ironic

    For admins, who by Ironic's default policy must log in to the system.
    """

    kind = ironic.DEPLOY_TEMPLATE
    result_keys = ("template",)
    needs_project = False
    may_be_given_an_id = True
    info = Info("templates")

    name = Name(
        "The name of the trait that it is for, such as V(CUSTOM_RAID1). A UUID here is taken for its id.",
        matching(r"[A-Z0-9_]{1,255}", "may have only capital letters, digits and underscores"),
        required_to_create=True,
    )
    id = shared.own_id()
    steps = _Steps(
        "All its steps, each with C(interface), C(step), C(priority) and perhaps C(args). Ironic never shows a "
        "password in those again, so a new one is sent only along with another change of the steps.",
        required_to_create=True,
        may_hold_secrets=True,
        item_label="step",
    )
    extra = shared.extra()

    outputs = (*shared.OUTPUTS, shared.LOCATION, Output("steps", list, "Its steps, with the secrets masked."))

    @updates(steps)
    def _write_steps(self, live: Obj, changes: list[Change]) -> Obj | None:
        return shared.update_with_secrets(self, live, {"steps": changes[0].after})
