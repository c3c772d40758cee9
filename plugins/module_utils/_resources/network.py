"""A Neutron network."""

from __future__ import annotations

from .._reconcile.fields import Flag, Integer, Text, Values
from .._reconcile.listing import Listing
from .._reconcile.managing import Manage
from .._reconcile.resource import Dependents, Resource, name_field
from .._reconcile.spellings import lower
from .._services import neutron
from .._services.dns_names import absolute_name
from .._services.kind import Obj
from .common import NEUTRON_TAGS, VALUE_SPECS

_PROVIDER: Values = {"needs": "provider", "group": "provider"}


class Network(Resource):
    module = "network"
    kind = neutron.NETWORK
    result_keys = ("network",)
    fields = (
        name_field(kind),
        Text("description"),
        Flag("admin_state_up"),
        Flag("shared"),
        Flag("external", wire="router:external", needs="external-net"),
        Flag("is_default", needs="auto-allocated-topology"),
        Integer("mtu", aliases=["mtu_size"], minimum=68, needs="net-mtu-writable", usual=[1442, 1450, 1500]),
        Flag("port_security_enabled", needs="port-security"),
        Text("dns_domain", absolute_name, needs="dns-integration"),
        Flag("is_vlan_transparent", wire="vlan_transparent", immutable=True, needs="vlan-transparent"),
        Text("provider_network_type", lower, wire="provider:network_type", immutable=True, **_PROVIDER),
        Text("provider_physical_network", wire="provider:physical_network", immutable=True, cleared=None, **_PROVIDER),
        Integer("provider_segmentation_id", wire="provider:segmentation_id", **_PROVIDER),
        NEUTRON_TAGS,
        VALUE_SPECS,
    )
    blocked_by = (Dependents(neutron.PORT, "network_id", counts=lambda port: not port["device_owner"]),)
    children = (Dependents(neutron.SUBNET, "network_id"),)

    def results(self, obj: Obj) -> Values:
        return {**super().results(obj), "id": obj["id"]}

    def tidy_export(self, values: Values, obj: Obj) -> Values:
        """Neutron chooses the type and number of a tunnel by itself."""
        is_physical = "provider_physical_network" in values
        return {name: value for name, value in values.items() if is_physical or not name.startswith("provider_")}


MANAGE = Manage(Network)
LIST = Listing(Network, "networks", name_patterns=True)
