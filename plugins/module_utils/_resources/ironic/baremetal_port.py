"""A network card of a node."""

from __future__ import annotations

import contextlib
from typing import Any

from ..._cloud.errors import Failure
from ..._schema.container_fields import Dictionary
from ..._schema.fields import Flag, Text
from ..._schema.outputs import ALWAYS_NULL, Output
from ..._schema.plan import Plan
from ..._schema.policies import Info
from ..._schema.reference_fields import OnDelete, Reference
from ..._schema.resource import Resource
from ..._schema.spellings import mac_address
from ..._services import ironic
from ..._services.kind import Obj
from . import shared


class _Link(Dictionary):
    def parse(self, typed: Any) -> Any:
        link = {
            key: str(value) if isinstance(value, int) else value for key, value in typed.items() if value is not None
        }
        if typed and not link:
            raise Failure(f"The option {self.name} holds only empty values. To remove it, give {{}}.")
        with contextlib.suppress(KeyError, ValueError):  # it may also be an OpenFlow datapath id
            link["switch_id"] = mac_address(link["switch_id"])
        return link


class BaremetalPort(Resource):
    """Manage a port of a bare-metal node in Ironic

    For admins. A port is found by its MAC address. One that another node has is refused.
    """

    kind = ironic.PORT
    result_keys = ("port",)
    needs_project = False
    may_be_given_an_id = True

    id = shared.own_id()
    address = Text("Its MAC address.", mac_address, required_to_create=True, identifies=True)
    node = shared.node_reference()
    port_group = Reference(
        "The name or id of its port group.",
        ironic.PORT_GROUP,
        wire="portgroup_uuid",
        aliases=["portgroup"],
        on_delete=OnDelete.BLOCK,
    )
    is_pxe_enabled = Flag("Whether the node may boot from it.", wire="pxe_enabled", aliases=["pxe_enabled"])
    local_link_connection = _Link("Where it is plugged in, as C(switch_id), C(port_id) and C(switch_info).")
    physical_network = Text("Its physical network.", str.strip, cleared=None)
    extra = shared.extra()

    found_by = ((address,),)
    info = Info("ports baremetal_ports", by=(address,), needs_parent=False, name_aliases=["uuid"])
    outputs = (
        *shared.OUTPUTS,
        shared.LOCATION,
        shared.NODE_ID,
        Output("category", str, "Its category."),
        Output("description", str, "Its description."),
        Output("trunk_details", dict, ALWAYS_NULL),
        Output("vendor", str, "Its maker."),
        Output(
            "is_available_for_dynamic_portgroup",
            bool,
            "Whether Ironic may bond it by itself.",
            wire="available_for_dynamic_portgroup",
        ),
        Output("address", str, "Its MAC address."),
        Output("internal_info", dict, "What Ironic remembers of it."),
        Output("is_pxe_enabled", bool, "Whether the node may boot from it.", wire="pxe_enabled"),
        Output("is_smartnic", bool, "Whether it is a smart card."),
        Output(
            "local_link_connection", dict, "Where it is plugged in, as C(switch_id), C(port_id) and C(switch_info)."
        ),
        Output("physical_network", str, "Its physical network."),
        Output("port_group_id", str, "Its port group.", wire="portgroup_uuid"),
    )

    def candidates(self, parents: Obj) -> list[Obj]:
        return self.store.list_all(self.kind, {**parents, "address": self.wanted[self.address]})

    def check(self, plan: Plan) -> None:
        shared.refuse_moving(self, plan, self.node)
        shared.refuse_taken(self, plan, self.address)
        group = self.given(self.port_group) if plan.change_of(self.port_group) else None
        if group and group["node_uuid"] != plan.after(self.node):
            raise Failure(f"The {ironic.PORT_GROUP.describe(group)} belongs to another node.")
        node = plan.live and self.lookup.by_id(ironic.NODE, plan.live["node_uuid"])
        wiring = (self.port_group, self.is_pxe_enabled, self.local_link_connection, self.physical_network)
        for field in filter(plan.change_of, (self.address, *wiring)) if node else ():
            states = "enroll manageable" + " available" * (field not in wiring)
            shared.refuse_unless_idle(self, node or {}, f"a port's {field.name}", states)

    def title(self, obj: Obj) -> str:
        return str(obj["address"])
