"""A Neutron port."""

from __future__ import annotations

import contextlib
import ipaddress
from typing import Any

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.container_fields import Dictionary, ExtraFields, Items
from ..._schema.fallout import Affected, Fate
from ..._schema.fields import (
    ADMIN,
    ADMIN_OR_SERVICE,
    PARENTS_OWNER,
    SERVICE,
    Clears,
    Description,
    Flag,
    Integer,
    Labeller,
    Name,
    Roles,
    Setting,
    Text,
    updates,
)
from ..._schema.options import Empty, Option, Values
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Change, Plan
from ..._schema.policies import Export, Info
from ..._schema.reference_fields import OnDelete, Parent, Reference, ReferenceSet
from ..._schema.resource import Resource
from ..._schema.task import Context
from ..._services import neutron, nova
from ..._services.dns_names import absolute_name, ascii_name
from ..._services.kind import Obj, Visibility
from ..._services.neutron_policies import QOS_POLICY
from ..._store.unknown import placeholder
from ..common import NEUTRON_OUTPUTS, admin_state, neutron_tags
from . import addresses
from .port_facts import is_made_by_nova
from .subnet import assigns_itself

_VNIC_TYPES = spellings.OneOf(
    "normal", "direct", "direct-physical", "macvtap", "baremetal", "virtio-forwarder", "smart-nic", "vdpa",
    "remote-managed", "accelerator-direct", "accelerator-direct-physical",
)  # fmt: skip
_GENERATED_MAC_PREFIX = "fa:16:3e:"


def _is_self_assigned(fixed_ip: Obj) -> bool:
    """Neutron keeps an address that the port derived from its MAC for as long as the subnet exists."""
    address = fixed_ip.get("ip_address", "")
    with contextlib.suppress(ValueError):
        return ipaddress.IPv6Address(address).packed[11:13] == b"\xff\xfe"
    return False


class _FixedIps(Items):
    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        paired = super().target(wanted, current, obj)
        return paired + [item for item in current or () if _is_self_assigned(item) and item not in paired]


class _InPlace(str):
    """A MAC that this login may give to the port as it is."""


class _Mac(Text):
    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        is_unbound = live and live.get("binding:vif_type") in ("unbound", "binding_failed")
        return _InPlace(wanted) if is_unbound and context.store.login.is_admin else wanted

    def needs_replacement(self, after: Any) -> bool:
        return not isinstance(after, _InPlace)

    def predict(self, after: Any) -> Obj:
        return super().predict(str(after))

    def show(self, value: Any, label: Labeller) -> Any:
        return value and str(value)


class _AddressPairs(Items):
    def portable(self, obj: Obj) -> Any:
        """Neutron fills in the port's own MAC."""
        own = obj.get("mac_address")
        return [{key: value for key, value in pair.items() if value != own} for pair in obj.get(self.wire) or ()]


class _DhcpOptions(Items):
    def body(self, after: Any, before: Any) -> Obj:
        """An update merges, and only a null value removes."""
        kept = {(option["opt_name"], option["ip_version"]) for option in after}
        gone = [option for option in before or () if (option["opt_name"], option["ip_version"]) not in kept]
        return {self.wire: [*after, *({**option, "opt_value": None} for option in gone)]}


def _users_ports(port: Port) -> list[Obj]:
    ports, servers = port.store.list_all(port.kind, {}), {}
    if any(obj["device_owner"].startswith("compute:") and not obj["name"] for obj in ports):
        servers = {server["id"]: server for server in port.store.list_if_offered(nova.SERVER, {})}

    def is_the_users(obj: Obj) -> bool:
        if obj["device_id"] in servers:
            return not is_made_by_nova(obj, servers[obj["device_id"]])
        return not neutron.is_made_for_a_vip(obj) and not obj["device_owner"].startswith(("network:", "manila:"))

    return list(filter(is_the_users, ports))


def _without_what_a_device_set(port: Port, values: Values, obj: Obj) -> Values:
    dropped: set[Option] = {port.mac_address} if obj["mac_address"].startswith(_GENERATED_MAC_PREFIX) else set()
    if obj["device_owner"].startswith(("compute:", "trunk:", "Octavia")):
        dropped |= {port.device_owner, port.device_id, port.binding_host_id, port.binding_profile, port.dns_name}
    return {field: value for field, value in values.items() if field not in dropped}


class Port(Resource):
    """Manage a Neutron port

    A port is ready when it is ACTIVE or DOWN. Fields that Nova sets stay as they are, unless the task gives them.

    C(port) is also a task keyword, so write the module's full name.
    """

    kind = neutron.PORT
    comes_after = (neutron.SUBNET,)
    info = Info("ports", name_aliases=["port"], name_patterns=True)
    export = Export(objects=_users_ports, tidy=_without_what_a_device_set)

    name = Name()
    network = Parent(
        "The name or id of the network. Ports of one name on two networks are two ports.",
        neutron.NETWORK,
        aliases=["network_id"],
        immutable=True,
        on_delete=OnDelete.BLOCK,
    )
    description = Description()
    is_admin_state_up = admin_state()
    mac_address = _Mac(
        "The MAC address. It cannot change in place, except for an admin, while the port is not bound.",
        spellings.mac_address,
        on_empty=Empty.OMITTED,
        identifies=True,
        set_by=PARENTS_OWNER,
    )
    device_owner = Text("The kind of thing that uses the port.")
    device_id = Text("The id of the thing that uses the port.")
    security_groups = ReferenceSet(
        "The exact set of security groups, by name or id. A new port without this option gets the project's default "
        "group.",
        to=neutron.SECURITY_GROUP,
        aliases=["security_group_ids"],
        on_delete=OnDelete.BLOCK,
        on_empty=Empty.REFUSED,
    )
    no_security_groups = Clears(
        "V(true) removes all security groups, and V(false) does nothing.",
        wire="security_groups",
        empty=[],
        exported=False,
    )
    fixed_ips = _FixedIps(
        "The exact set of addresses. An item with only a subnet keeps the address that the port has there.",
        {
            "ip_address": Text("The address.", spellings.ip_address),
            "subnet": Reference(
                "The name or id of the subnet.",
                neutron.SUBNET,
                aliases=["subnet_id"],
                within=network,
                on_delete=OnDelete.BLOCK,
                blocks=lambda subnet: not assigns_itself(subnet),  # such addresses go with the subnet
            ),
        },
        aliases=["fixed_ip"],
        identifies=True,
        set_by=PARENTS_OWNER,
    )
    allowed_address_pairs = _AddressPairs(
        "The exact set of further addresses that may send through the port.",
        {
            "ip_address": Text("An address or CIDR.", spellings.address_or_prefix, required_to_create=True),
            "mac_address": Text("The MAC address. Neutron fills in the port's own.", spellings.mac_address),
        },
        set_by=PARENTS_OWNER,
        requires="allowed-address-pairs",
    )
    extra_dhcp_opts = _DhcpOptions(
        "The exact set of DHCP options.",
        {
            "opt_name": Text("The option's name.", required_to_create=True),
            "opt_value": Text("The option's value.", required_to_create=True),
            "ip_version": Integer("V(4), the default, or V(6).", minimum=4, maximum=6, default=4),
        },
        requires="extra_dhcp_opt",
    )
    is_port_security_enabled = Flag(
        "Whether security groups and spoofing protection apply. V(false) needs a port without groups and address "
        "pairs.",
        wire="port_security_enabled",
        aliases=["port_security_enabled"],
        requires="port-security",
    )
    binding_host_id = Text(
        "The host to bind the port on. For admins.", wire="binding:host_id", set_by=ADMIN_OR_SERVICE, requires="binding"
    )
    binding_profile = Dictionary(
        "Settings for the binding driver. By default, only the C(service) role may set them.",
        wire="binding:profile",
        set_by=SERVICE,
        requires="binding",
    )
    binding_vnic_type = Text(
        "The type of virtual NIC.",
        _VNIC_TYPES,
        wire="binding:vnic_type",
        aliases=["vnic_type"],
        on_empty=Empty.OMITTED,
        requires="binding",
    )
    dns_name = Text("The host name.", ascii_name, requires="dns-integration")
    dns_domain = Text("The DNS domain.", absolute_name, requires="dns-domain-ports")
    qos_policy = Reference("The name or id of a QoS policy.", QOS_POLICY, requires="qos", on_delete=OnDelete.BLOCK)
    tags = neutron_tags()
    value_specs = ExtraFields()

    device_profile = Setting()
    hardware_offload_type = Setting()
    hints = Setting(set_by=ADMIN)
    numa_affinity_policy = Setting()
    propagate_uplink_status = Setting()
    pvlan_community = Setting()
    pvlan_type = Setting()
    trusted = Setting(set_by=ADMIN)
    data_plane_status = Setting(after_creation=True, set_by=Roles(["admin", "data_plane_integrator"]))
    trunk_details = Setting("trunk", cannot_be_carried=True)

    outputs = (
        *NEUTRON_OUTPUTS,
        *common_outputs("name is_admin_state_up status tags if_match"),
        Output(
            "all_fixed_ips",
            list,
            "Its addresses, as plain text.",
            computed=lambda port: [address.get("ip_address") for address in port["fixed_ips"]],
        ),
        Output("allowed_address_pairs", list, "Further addresses that may send through it."),
        Output("binding_host_id", str, "The host that it is bound on. For admins.", wire="binding:host_id"),
        Output("binding_profile", dict, "Settings for the binding driver. For admins.", wire="binding:profile"),
        Output("binding_vif_details", dict, "Details of its binding. For admins.", wire="binding:vif_details"),
        Output("binding_vif_type", str, "The type of its binding. For admins.", wire="binding:vif_type"),
        Output("binding_vnic_type", str, "The type of its virtual NIC.", wire="binding:vnic_type"),
        Output("data_plane_status", str, "The state of its data plane."),
        Output("device_id", str, "The thing that uses it."),
        Output("device_owner", str, "The kind of thing that uses it."),
        Output("device_profile", str, "Its accelerator profile."),
        Output("dns_assignment", list, "The DNS names of its addresses."),
        Output("dns_domain", str, "Its DNS domain."),
        Output("dns_name", str, "Its host name."),
        Output("extra_dhcp_opts", list, "Its DHCP options."),
        Output("fixed_ips", list, "Its addresses, each with C(ip_address) and C(subnet_id)."),
        Output("hardware_offload_type", str, "Its kind of hardware offload."),
        Output("ip_allocation", str, "When it gets its addresses."),
        Output("is_port_security_enabled", bool, "Whether port security is on.", wire="port_security_enabled"),
        Output("mac_address", str, "Its MAC address."),
        Output("network_id", str, "Its network."),
        Output("numa_affinity_policy", str, "Its NUMA affinity policy."),
        Output("propagate_uplink_status", bool, "Whether it follows the state of the physical link."),
        Output("pvlan_community", str, "Its community in a private VLAN."),
        Output("pvlan_type", str, "Its role in a private VLAN."),
        Output("qos_network_policy_id", str, "The QoS policy of its network."),
        Output("qos_policy_id", str, "Its QoS policy."),
        Output("resource_request", dict, "What it needs from Placement. For admins."),
        Output("security_group_ids", list, "Its security groups.", wire="security_groups"),
        Output("trunk_details", dict, "The trunk that it is the parent of."),
        Output("trusted", bool, "Whether it is a trusted SR-IOV function."),
    )

    def enrich(self, obj: Obj) -> Obj:
        """Fill in, as Neutron would, the parts that a dry run's planned items lack. Live ones lack none."""
        pairs = [{"mac_address": obj["mac_address"], **pair} for pair in obj.get("allowed_address_pairs") or ()]
        fixed_ips = [self._whole_address(item, obj) for item in obj["fixed_ips"]]
        return {**obj, "fixed_ips": fixed_ips, **({"allowed_address_pairs": pairs} if pairs else {})}

    def check(self, plan: Plan) -> None:
        groups = [] if plan.change_of(self.no_security_groups) else plan.after(self.security_groups)
        if plan.after(self.is_port_security_enabled) is False and (groups or plan.after(self.allowed_address_pairs)):
            raise Failure(
                "A port without port security can have no security groups and no address pairs: "
                "set security_groups: [] and allowed_address_pairs: []."
            )
        if plan.live and (change := plan.change_of(self.fixed_ips)):
            leaving = {item["ip_address"] for item in change.before} - {item.get("ip_address") for item in change.after}
            addresses.refuse_giving_up(self, plan.live, leaving)

    def foresee(self, plan: Plan) -> None:
        wanted = [{"mac_address": plan.values.get(self.mac_address)}, *plan.values.get(self.fixed_ips, ())]
        addresses.refuse_unavailable(
            self, plan.after(self.network), wanted, (plan.live or plan.replaces or {}).get("id")
        )

    def predict(self, obj: Obj) -> Obj:
        network = self.lookup.by_id(neutron.NETWORK, obj["network_id"]) or {}
        inherited = network.get("port_security_enabled", True)
        is_secured = obj.get("port_security_enabled", inherited)
        groups = self.lookup.listed(neutron.SECURITY_GROUP, "name", "default", Visibility.OWN) if is_secured else []
        return {
            "mac_address": placeholder(),
            "port_security_enabled": inherited,
            "security_groups": [group["id"] for group in groups],
            "fixed_ips": [{"subnet_id": subnet["id"]} for subnet in self._first_subnets(obj)],
        }

    def fallout(self, live: Obj) -> list[Affected]:
        device = live["device_id"]
        kind = neutron.ROUTER if live["device_owner"].startswith("network:") else nova.SERVER
        return [Affected(kind, {"id": device}, Fate.USING, words=f"device {device}")] if device else []

    @updates(mac_address)
    def _change_mac(self, live: Obj, changes: list[Change]) -> Obj | None:
        """Neutron would leave the old MAC in the address pairs into which it once filled it."""
        old, new, pairs = changes[0].before, str(changes[0].after), live.get("allowed_address_pairs") or []
        moved = [{**pair, "mac_address": new} if pair["mac_address"] == old else pair for pair in pairs]
        body = {"mac_address": new, **({"allowed_address_pairs": moved} if moved != pairs else {})}
        return self.store.update(self.kind, live, body)

    def _subnets(self, port: Obj) -> list[Obj]:
        return self.lookup.listed(neutron.SUBNET, "network_id", port["network_id"])

    def _first_subnets(self, port: Obj) -> list[Obj]:
        """One for each IP version."""
        return list({subnet["ip_version"]: subnet for subnet in reversed(self._subnets(port))}.values())[::-1]

    def _whole_address(self, item: Obj, port: Obj) -> Obj:
        if "subnet_id" in item:
            return {"ip_address": item.get("ip_address") or placeholder(), **item}
        holding = (subnet["id"] for subnet in self._subnets(port) if addresses.may_hold(subnet, item["ip_address"]))
        return {**item, "subnet_id": next(holding, None)}
