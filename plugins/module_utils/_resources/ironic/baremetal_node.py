"""A machine that Ironic manages."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._cloud.secrets import secret_values
from ..._schema.fields import Name, Text, updates
from ..._schema.options import Control, Empty, Values
from ..._schema.plan import Change, Plan
from ..._schema.policies import Info
from ..._schema.resource import Resource
from ..._schema.spellings import mac_address
from ..._services import ironic
from ..._services.kind import Obj
from ..common import OptionalSwitch, long_timeout
from . import node_fields, provisioning, shared
from .node_outputs import INTERFACES, NODE_OUTPUTS

_MAC = Control("Only the node that has a port with this MAC address.", name="mac", type="str", spelling=mac_address)
_INTERFACE_FIELDS = [
    Text(f"The {name} interface of its driver.", str.strip, name=f"{name}_interface", on_empty=Empty.OMITTED)
    for name in INTERFACES
]
_IDLE = "enroll manageable available"


def _with_the_mac(resource: Resource, nodes: list[Obj]) -> list[Obj]:
    if not _MAC.is_given(params := dict(resource.task.params)):
        return nodes
    owners = [port["node_uuid"] for port in resource.store.list_all(ironic.PORT, {"address": _MAC.take(params)})]
    return [node for node in nodes if node["id"] in owners]


class BaremetalNode(Resource):
    """Manage a bare-metal node in Ironic

    For admins. It erases the node's disks only with O(provision_state=available). To deploy it, power it or put it in
    maintenance, use M(converge.openstack.baremetal_node_action).

    O(state=absent) removes the node's record with its ports and port groups, and leaves the machine as it is. It
    refuses a node that is deployed or that a server has claimed, unless O(force) is set.

    The tests run Ironic with its fake hardware, so they do not show what a real controller or agent does.
    """

    kind = ironic.NODE
    result_keys = ("node",)
    outputs = NODE_OUTPUTS
    needs_project = False
    may_be_given_an_id = True
    holds_data = True
    info = Info("nodes baremetal_nodes", name_aliases=["node"], switches=[_MAC], select=_with_the_mac)

    name = Name(spelling=shared.logical_name)
    id = shared.own_id()
    driver = Text("Its hardware type, such as V(redfish).", str.strip, required_to_create=True)
    driver_info = node_fields.DriverInfo(
        "How Ironic reaches its controller. Other keys stay, unless O(purge_driver_info) is set. Keys may stand within "
        "C(power), C(deploy), C(management) and C(console). Passwords and keys are secrets, which Ironic never shows "
        "again: see O(update_password).",
        may_hold_secrets=True,
    )
    update_password = node_fields.PasswordUpdate(
        "When the secrets in O(driver_info) are sent. V(on_create) sends them for a new node, and whenever a key is "
        "added or another one changes. V(always) sends them on every run, which reports a change.",
        write_only=True,
        on_empty=Empty.REFUSED,
    )
    properties = node_fields.properties()
    resource_class = Text("The class by which Nova schedules it.", str.strip, cleared=None)
    chassis_id = shared.uuid_field("The id of its chassis.", "chassis_uuid", "chassis_uuid", Empty.OMITTED)
    nics = node_fields.nics()
    provision_state = node_fields.stage()
    force = Control("With O(state=absent), remove its record even if it is deployed or claimed.")
    skip_update_of_masked_password = OptionalSwitch("V(false) stands for O(update_password=always).")

    further_options = (*_INTERFACE_FIELDS, long_timeout(1800))

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        has_a_password = any(secret != ironic.HIDDEN for secret in secret_values(wanted.get(cls.driver_info)))
        if wanted.get(cls.update_password) == "always" and not has_a_password:
            raise Failure("The option update_password: always needs a password in driver_info.")
        is_never_skipped = has_a_password and wanted.get(cls.skip_update_of_masked_password) is False
        return {**wanted, cls.update_password: "always"} if is_never_skipped else wanted

    def enrich(self, obj: Obj) -> Obj:
        if self.nics not in self.wanted or self.is_absent:
            return obj
        ports = self.store.list_all(ironic.PORT, {"node_uuid": obj["id"]})
        return {**obj, node_fields.NICS: [{"mac": port["address"]} for port in ports]}

    def check(self, plan: Plan) -> None:
        live = plan.live
        if live or self.has_id_option:
            shared.refuse_taken(self, plan, self.name)
        for address in self._new_addresses(plan.change_of(self.nics)):
            shared.refuse_if_another_has(self, ironic.PORT, "address", address)
        if not live:
            return
        for field in filter(plan.change_of, (self.driver, *_INTERFACE_FIELDS)):
            shared.refuse_unless_idle(self, live, field.name, _IDLE)
        if (
            plan.change_of(self.resource_class)
            and live["resource_class"]
            and self.kind.state(live) not in _IDLE.split()
        ):
            raise Failure(f"Cannot change resource_class while {self.kind.describe(live)} is {self.kind.state(live)}.")
        if stage := plan.change_of(self.provision_state):
            provisioning.refuse_wiping(live, provisioning.route(live, stage.after), in_maintenance=live["maintenance"])

    def delete(self, live: Obj) -> None:
        what = self.kind.describe(live)
        if live.get("protected"):
            raise Failure(f"Cannot delete {what}: it is protected.")
        is_in_use = ironic.is_deployed(live) or live["instance_uuid"]
        if is_in_use and not self.wanted[self.force]:
            use = f"is {live['provision_state']}" if ironic.is_deployed(live) else f"belongs to {live['instance_uuid']}"
            raise Failure(
                f"Cannot delete {what}: it {use}. Undeploy it with baremetal_node_action, or set force: true to remove "
                "only its record."
            )
        if (is_in_use or live["provision_state"] not in _IDLE.split()) and not live["maintenance"]:
            self.store.call(self.kind, live, "PUT", "/maintenance", {"reason": "About to be deleted"})
        super().delete(live)

    @updates(driver_info, update_password)
    def _write_driver_info(self, live: Obj, changes: list[Change]) -> Obj | None:
        fields = {self.driver_info.wire: self.driver_info.resolve(self.wanted[self.driver_info], self, live)}
        return shared.update_with_secrets(self, live, fields)

    @updates(nics, provision_state)
    def _enrol(self, live: Obj, changes: list[Change]) -> None:
        """One step, because cleaning needs the ports."""
        by_field: dict[Any, Change] = {change.field: change for change in changes}
        for address in self._new_addresses(by_field.get(self.nics)):
            self.store.create(ironic.PORT, {"node_uuid": live["id"], "address": address})
        if stage := by_field.get(self.provision_state):
            provisioning.follow(self, live, provisioning.route(live, stage.after))

    def _new_addresses(self, nics: Change | None) -> list[str]:
        return [nic["mac"] for nic in nics.after if nic not in (nics.before or ())] if nics else []
