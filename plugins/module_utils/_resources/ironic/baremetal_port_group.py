"""A bond of a node's network cards."""

from __future__ import annotations

from ..._schema.container_fields import Dictionary
from ..._schema.fields import Flag, Name, Text
from ..._schema.options import Empty
from ..._schema.outputs import Output
from ..._schema.plan import Plan
from ..._schema.policies import Info
from ..._schema.resource import Resource
from ..._schema.spellings import mac_address
from ..._services import ironic
from . import shared

_STANDS_ALONE = "Whether its ports may also be used singly."


class BaremetalPortGroup(Resource):
    """Manage a port group of a bare-metal node in Ironic

    For admins. It bonds ports of one node. A group that has ports is not deleted.
    """

    kind = ironic.PORT_GROUP
    result_keys = ("port_group",)
    needs_project = False
    may_be_given_an_id = True
    info = Info("port_groups", needs_parent=False)

    name = Name(spelling=shared.logical_name)
    id = shared.own_id()
    node = shared.node_reference()
    address = Text("Its MAC address.", mac_address, cleared=None)
    mode = Text("The mode of the bond, such as V(802.3ad).", str.strip, on_empty=Empty.OMITTED)
    standalone_ports_supported = Flag(_STANDS_ALONE)
    properties = Dictionary("All the settings of the bond.")
    extra = shared.extra()

    outputs = (
        *shared.OUTPUTS,
        shared.NODE_ID,
        Output("category", str, "Its category."),
        Output("physical_network", str, "The physical network of its ports."),
        Output("is_dynamic_portgroup", bool, "Whether Ironic has made it by itself.", wire="dynamic_portgroup"),
        Output("address", str, "Its MAC address."),
        Output("internal_info", dict, "What Ironic remembers of it."),
        Output("is_standalone_ports_supported", bool, _STANDS_ALONE, wire="standalone_ports_supported"),
        Output("standalone_ports_supported", bool, "The same as C(is_standalone_ports_supported)."),
        Output("mode", str, "The mode of the bond."),
        Output("ports", list, "The addresses of its ports in the API."),
        Output("properties", dict, "The settings of the bond."),
    )

    def check(self, plan: Plan) -> None:
        shared.refuse_moving(self, plan, self.node)
        for field in (self.name, self.address):
            shared.refuse_taken(self, plan, field)
