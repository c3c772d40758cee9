"""A Neutron network."""

from __future__ import annotations

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.container_fields import ExtraFields
from ..._schema.fields import ADMIN, Description, Flag, Integer, Name, Setting, Text
from ..._schema.options import Empty, Params, Values
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Plan
from ..._schema.policies import Export, Info
from ..._schema.reference_fields import OnDelete, Reference
from ..._schema.resource import Resource
from ..._services import neutron
from ..._services.dns_names import absolute_name
from ..._services.kind import Obj, Visibility
from ..._services.neutron_policies import ALL_PROJECTS, QOS_POLICY, RBAC_POLICY
from ..._store.unknown import known
from ..common import NEUTRON_OUTPUTS, neutron_tags
from .leaving_ports import delete_once_ports_have_left

_PROVIDER: Params = {"set_by": ADMIN, "requires": "provider", "group": "provider"}
_TUNNELS = ("geneve", "gre", "vxlan")
_MTU_OF_ANY_TUNNEL = 1422  # Geneve over IPv6, on a link of 1500 bytes


def _for_export(network: Network, values: Values, obj: Obj) -> Values:
    """A network is external once any one project may use it so, but `external: true` opens a new one to all."""
    if values.get(network.external):
        policies = network.store.list_if_offered(RBAC_POLICY, {"object_id": obj["id"], "action": "access_as_external"})
        if policies and all(policy["target_tenant"] != ALL_PROJECTS for policy in policies):
            del values[network.external]
    return _without_tunnel(network, values)


def _without_tunnel(network: Network, values: Values) -> Values:
    """Neutron chooses the type and number of a tunnel by itself."""
    is_physical = network.provider_physical_network in values
    return {field: value for field, value in values.items() if is_physical or not field.name.startswith("provider_")}


class Network(Resource):
    """Manage a Neutron network

    Deleting a network deletes its subnets too.
    """

    kind = neutron.NETWORK
    further_results = (Output("id", str, "The id of the network."),)
    info = Info("networks", name_patterns=True, other_names=["networks_info"])
    export = Export(tidy=_for_export)

    name = Name()
    description = Description()
    admin_state_up = Flag("Whether the network is enabled.")
    shared = Flag("Whether all projects may use it. For admins.", set_by=ADMIN)
    external = Flag(
        "Whether routers may use it as their gateway. For admins.",
        wire="router:external",
        requires="external-net",
        set_by=ADMIN,
    )
    is_default = Flag(
        "Whether it is the default external network. For admins.", requires="auto-allocated-topology", set_by=ADMIN
    )
    mtu = Integer(
        "The largest packet, in bytes.",
        aliases=["mtu_size"],
        minimum=68,
        requires="net-mtu-writable",
        typical_values=[1442, 1450, 1500],
    )
    port_security_enabled = Flag("Whether its new ports have port security.", requires="port-security")
    dns_domain = Text("The DNS domain of its ports.", absolute_name, requires="dns-integration")
    is_vlan_transparent = Flag(
        "Whether it passes VLAN tags through.", wire="vlan_transparent", immutable=True, requires="vlan-transparent"
    )
    provider_network_type = Text(
        "Its type, such as V(flat), V(vlan) or V(vxlan). For admins.",
        spellings.lower,
        wire="provider:network_type",
        immutable=True,
        on_empty=Empty.OMITTED,
        **_PROVIDER,
    )
    provider_physical_network = Text(
        "The physical network that carries it. For admins.",
        wire="provider:physical_network",
        immutable=True,
        cleared=None,
        **_PROVIDER,
    )
    provider_segmentation_id = Integer(
        "Its VLAN or tunnel number. For admins.", wire="provider:segmentation_id", **_PROVIDER
    )
    qos_policy = Reference(
        "The name or id of the QoS policy for its ports.",
        QOS_POLICY,
        aliases=["qos_policy_id"],
        requires="qos",
        on_delete=OnDelete.BLOCK,
    )
    tags = neutron_tags()
    value_specs = ExtraFields()

    availability_zone_hints = Setting()
    qinq = Setting()
    pvlan = Setting()
    segments = Setting("several segments", cannot_be_carried=True)

    outputs = (
        *NEUTRON_OUTPUTS,
        *common_outputs("name is_admin_state_up status tags if_match is_shared"),
        Output("availability_zone_hints", list, "The zones that were asked for."),
        Output("availability_zones", list, "The zones that serve it."),
        Output("dns_domain", str, "Its DNS domain."),
        Output("evpn_vni", int, "Its EVPN network identifier."),
        Output("ipv4_address_scope_id", str, "Its IPv4 address scope.", wire="ipv4_address_scope"),
        Output("ipv6_address_scope_id", str, "Its IPv6 address scope.", wire="ipv6_address_scope"),
        Output("is_default", bool, "Whether it is the default external network."),
        Output(
            "is_l2_adjacent",
            bool,
            "Whether all its ports reach each other on layer 2.",
            wire="l2_adjacency",
            missing=False,
        ),
        Output("is_port_security_enabled", bool, "Whether port security is on.", wire="port_security_enabled"),
        Output("is_router_external", bool, "Whether it is an external network.", wire="router:external"),
        Output("is_vlan_qinq", bool, "Whether it allows stacked VLAN tags.", wire="vlan_qinq"),
        Output("is_vlan_transparent", bool, "Whether it passes VLAN tags through.", wire="vlan_transparent"),
        Output("mtu", int, "The largest packet, in bytes."),
        Output("provider_network_type", str, "Its type. For admins.", wire="provider:network_type"),
        Output("provider_physical_network", str, "Its physical network. For admins.", wire="provider:physical_network"),
        Output(
            "provider_segmentation_id", int, "Its VLAN or tunnel number. For admins.", wire="provider:segmentation_id"
        ),
        Output("pvlan", bool, "Whether it has private VLANs."),
        Output("qos_policy_id", str, "Its QoS policy."),
        Output("segments", list, "Its segments, if it has several. For admins."),
        Output("subnet_ids", list, "Its subnets.", wire="subnets"),
    )

    def foresee(self, plan: Plan) -> None:
        if not (old := plan.replaces):
            return
        values, problem = plan.values, f"Cannot replace {self.kind.describe(old)}:"
        network_type, physical = values.get(self.provider_network_type), values.get(self.provider_physical_network)
        if not network_type and (physical or values.get(self.provider_segmentation_id)):
            raise Failure(f"{problem} give the provider_network_type of the new one too.")
        if (network_type == "flat" and not physical) or (network_type in _TUNNELS and physical):
            needs = "takes no" if physical else "needs a"
            raise Failure(f"{problem} a {network_type} network {needs} provider_physical_network.")
        may_get_a_tunnel = network_type in (None, *_TUNNELS) and old.get("provider:physical_network")
        if may_get_a_tunnel and self.mtu not in self.wanted and known(values.get(self.mtu, 0)) > _MTU_OF_ANY_TUNNEL:
            raise Failure(
                f"{problem} off its physical network, its mtu of {values[self.mtu]} may not fit into a tunnel. "
                "Give the mtu of the new one."
            )

    def predict(self, obj: Obj) -> Obj:
        policies = (
            self.lookup.listed(QOS_POLICY, "is_default", True, Visibility.OWN)
            if self.store.offers(self.kind, "qos")
            else []
        )
        return {"qos_policy_id": next((policy["id"] for policy in policies), None)}

    def delete(self, live: Obj) -> None:
        delete_once_ports_have_left(self, live, {"network_id": live["id"]})

    def results(self, obj: Obj) -> Params:
        return {**super().results(obj), "id": obj["id"]}
