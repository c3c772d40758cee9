"""A Neutron trunk."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.container_fields import Items
from ..._schema.fallout import Affected, Fate
from ..._schema.fields import Description, Integer, Name, Text, updates
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Change, Plan
from ..._schema.policies import Info
from ..._schema.reference_fields import OnDelete, Reference
from ..._schema.resource import Resource
from ..._schema.task import Context
from ..._services import neutron, nova
from ..._services.kind import Obj
from ..common import NEUTRON_OUTPUTS, admin_state, neutron_tags


class _Subports(Items):
    """Neutron stores a subport of type `inherit` as one of type `vlan`, with the number of its network."""

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        items = super().resolve(wanted, context, live)
        return [self._inheriting(item, context) if _inherits(item) else item for item in items]

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        live = {item["port_id"]: item for item in current or ()}

        def as_stored(item: Obj) -> Obj:
            stored = live.get(item["port_id"]) if _inherits(item) else None
            is_the_same = stored and item.get("segmentation_id") in (None, stored.get("segmentation_id"))
            return stored if stored and is_the_same else item

        return super().target(list(map(as_stored, wanted)), current, obj)

    def _inheriting(self, item: Obj, context: Context) -> Obj:
        """Only an administrator is shown that number. For others, any counts as the inherited one."""
        port = context.store.login.is_admin and context.lookup.by_id(neutron.PORT, item["port_id"])
        network = (port and context.lookup.by_id(neutron.NETWORK, port["network_id"])) or {}
        number = network.get("provider:network_type") == "vlan" and network.get("provider:segmentation_id")
        return {"port_id": item["port_id"], "segmentation_type": "inherit"} | (
            {"segmentation_id": number} if number else {}
        )


def _inherits(subport: Obj) -> bool:
    return subport.get("segmentation_type") == "inherit"


class Trunk(Resource):
    """Manage a Neutron trunk

    A trunk carries the traffic of its subports through one parent port, each under its own VLAN tag. With Open
    vSwitch, it must exist before a server uses the parent port.
    """

    kind = neutron.TRUNK
    info = Info("trunks", name_patterns=True)

    name = Name()
    port = Reference(
        "The name or id of the parent port.",
        neutron.PORT,
        aliases=["port_id"],
        required_to_create=True,
        immutable=True,
        identifies=True,
        on_delete=OnDelete.BLOCK,  # the kind finds a trunk by its subports too
    )
    description = Description()
    is_admin_state_up = admin_state()
    sub_ports = _Subports(
        "The exact set of subports.",
        {
            "port": Reference(
                "The name or id of the port.", neutron.PORT, aliases=["port_id"], required_to_create=True
            ),
            "segmentation_id": Integer(
                "Its VLAN number. A new subport of type V(vlan) needs it.", minimum=1, maximum=4094
            ),
            "segmentation_type": Text("V(vlan), which a new subport gets by default, or V(inherit).", spellings.lower),
        },
        aliases=["sub_port"],
    )
    tags = neutron_tags()

    outputs = (
        *NEUTRON_OUTPUTS,
        *common_outputs("name is_admin_state_up status tags if_match"),
        Output("port_id", str, "Its parent port."),
        Output("sub_ports", list, "Its subports, each with C(port_id), C(segmentation_type) and C(segmentation_id)."),
    )

    def check(self, plan: Plan) -> None:
        subports = _typed(plan.after(self.sub_ports) or [])
        if plan.live and plan.change_of(self.sub_ports):
            if not (plan.live["admin_state_up"] or plan.after(self.is_admin_state_up)):
                raise Failure("The subports of a disabled trunk cannot change: set is_admin_state_up: true.")
        elif plan.live:
            return
        ports = [plan.after(self.port), *(one["port_id"] for one in subports)]
        vlans = [one.get("segmentation_id") for one in subports if one["segmentation_type"] == "vlan"]
        if None in vlans:
            raise Failure("A new subport of type vlan needs segmentation_id.")
        if len(set(ports)) < len(ports) or len(set(vlans)) < len(vlans):
            raise Failure("A trunk can use each port and each VLAN number only once.")
        for other in self.store.list_all(self.kind, {}):
            if not plan.concerns(other) and (taken := set(ports) & set(self.kind.values_of(other, "port_id"))):
                port = self.lookup.label(neutron.PORT, min(taken))
                raise Failure(f'The port "{port}" belongs to {self.kind.describe(other)}.')

    def creation_body(self, plan: Plan, body: Obj) -> Obj:
        return {**body, "sub_ports": _typed(body["sub_ports"])} if "sub_ports" in body else body

    def enrich(self, obj: Obj) -> Obj:
        return {**obj, "sub_ports": _typed(obj["sub_ports"])}

    def fallout(self, live: Obj) -> list[Affected]:
        device = (self.lookup.by_id(neutron.PORT, live["port_id"]) or {}).get("device_id")
        return [Affected(nova.SERVER, {"id": device}, Fate.USING, words=f"device {device}")] if device else []

    def delete(self, live: Obj) -> None:
        if not live["admin_state_up"]:
            raise Failure(f"Neutron deletes no disabled trunk: enable {self.kind.describe(live)} first.")
        super().delete(live)

    @updates(is_admin_state_up, sub_ports)
    def _change_subports(self, live: Obj, changes: list[Change]) -> None:
        """Neutron changes subports only while the trunk is enabled."""
        after = {change.field: change.after for change in changes}
        if after.get(self.is_admin_state_up):
            self.store.update(self.kind, live, {"admin_state_up": True})
        old, new = live["sub_ports"], _typed(after[self.sub_ports] if self.sub_ports in after else live["sub_ports"])
        leaving = [{"port_id": one["port_id"]} for one in old if one not in new]
        for action, subports in (("remove", leaving), ("add", [one for one in new if one not in old])):
            if subports:
                self.store.call(
                    self.kind, live, "PUT", f"/{action}_subports", {"sub_ports": subports}, repeatable=False
                )
        if after.get(self.is_admin_state_up) is False:
            self.store.update(self.kind, self.store.get(self.kind, live) or live, {"admin_state_up": False})


def _typed(subports: list[Obj]) -> list[Obj]:
    return [{"segmentation_type": "vlan", **one} for one in subports]
