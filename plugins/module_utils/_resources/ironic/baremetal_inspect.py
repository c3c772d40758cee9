"""The inspection of a node's hardware."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure, Unclear
from ..._schema.fields import Impact, Setting, updates
from ..._schema.options import Control, Empty, Values
from ..._schema.plan import Change, Plan
from ..._schema.spellings import OneOf, mac_address
from ..._services import ironic
from ..._services.kind import Obj
from ..._store.lookup import NotFound
from ..._store.unknown import UNKNOWN
from ..common import long_timeout
from . import provisioning
from .existing_node import OnANode, node_name
from .node_fields import Stage
from .node_outputs import NODE_OUTPUTS
from .provisioning import AVAILABLE, DEPLOY_FAILED, MANAGEABLE

_DONE, _DUE = "done", "due"
# What an inspection changes. On MySQL times have whole seconds, so that of the last transition alone may not show it.
_TRACES = ("provision_state", "provision_updated_at", "inspection_started_at", "inspection_finished_at")


class _Afterwards(Stage):
    """A node that is inspected passes through `manageable`, wherever it was."""

    def current(self, wanted: Any, obj: Obj) -> Any:
        return MANAGEABLE if obj[BaremetalInspect.inspection.wire] == _DUE else super().current(wanted, obj)


class BaremetalInspect(OnANode):
    """Have Ironic inspect the hardware of a bare-metal node

    For admins. It happens on each run, unless O(only_once) is set. It may restart the machine, so a deployed node is
    refused. The node ends up V(manageable), and its disks stay as they are, unless O(provision_state=available).

    The tests run Ironic with its fake hardware, so they do not show what an inspection finds.
    """

    kind = ironic.NODE
    outputs = NODE_OUTPUTS

    name = node_name()
    mac = Control("The MAC address of one of its ports, in place of O(name).", type="str", spelling=mac_address)
    only_once = Control("Leave a node alone that has been inspected before.")
    provision_state = _Afterwards(
        "Where to leave it. V(available) has it cleaned, which erases its disks. Needed for a node that is available.",
        OneOf(MANAGEABLE, AVAILABLE),
        on_empty=Empty.OMITTED,
    )
    inspection = Setting(wire="_inspection", impact=Impact.RESTART)

    further_options = (long_timeout(1800),)
    found_by = ((name,), (mac,))
    exclusive = ((name, mac),)

    _has_acted = False

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        return {**wanted, cls.inspection: _DONE}

    def candidates(self, parents: Obj) -> list[Obj]:
        if self.mac not in self.wanted:
            return super().candidates(parents)
        for port in self.store.list_all(ironic.PORT, {"address": self.wanted[self.mac]}):
            if node := self.lookup.by_id(self.kind, port["node_uuid"]):
                return [node]
        raise NotFound(f"No {self.kind.label} has the MAC address {self.wanted[self.mac]}.", self.kind)

    def enrich(self, obj: Obj) -> Obj:
        is_done = self._has_acted or (self.wanted[self.only_once] and obj["inspection_finished_at"])
        return {**obj, self.inspection.wire: _DONE if is_done else _DUE}

    def check(self, plan: Plan) -> None:
        live = plan.live or {}
        what, state = self.kind.describe(live), live["provision_state"]
        if ironic.is_deployed(live) or state == DEPLOY_FAILED:
            raise Failure(f"Cannot inspect {what}: it is {state}.")
        if live["instance_uuid"]:
            raise Failure(f"Cannot inspect {what}: it is claimed by {live['instance_uuid']}.")
        if live.get("inspect_interface") == "no-inspect":
            raise Failure(f"Cannot inspect {what}: its inspect_interface is no-inspect.")
        if state == AVAILABLE and self.provision_state not in self.wanted:
            raise Failure(
                f"The {what} is available, and must leave that state to be inspected. Set provision_state to available "
                "to bring it back, which erases its disks, or to manageable."
            )
        if plan.change_of(self.provision_state):
            provisioning.refuse_wiping(live, ["provide"], in_maintenance=live["maintenance"])

    @updates(inspection, provision_state)
    def _inspect(self, live: Obj, changes: list[Change]) -> Obj | None:
        provides = self.wanted.get(self.provision_state) == AVAILABLE
        if live[self.inspection.wire] == _DUE:
            for verb in provisioning.route(live, MANAGEABLE):
                live = provisioning.arrived(self, provisioning.follow(self, live, [verb]), verb)
            try:
                live = provisioning.follow(self, live, ["inspect"])
            except Unclear:
                now = self.store.get(self.kind, live)
                if now and all(now[key] == live[key] for key in _TRACES):
                    raise
            self._has_acted = True
            live = self.store.expect(self.kind, live, {"inspection_finished_at": UNKNOWN})
            live = provisioning.arrived(self, live, "inspect") if self.waits or provides else live
        if provides:
            provisioning.follow(self, live, provisioning.route(live, AVAILABLE))
        return self.store.get(self.kind, live)
