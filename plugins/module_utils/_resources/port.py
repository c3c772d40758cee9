"""A Neutron port."""

from __future__ import annotations

import ipaddress
from typing import Any

from .._cloud.errors import Failure
from .._reconcile import spellings
from .._reconcile.container_fields import Dictionary, Items
from .._reconcile.fields import Clears, Flag, Integer, Text, Values
from .._reconcile.listing import Listing
from .._reconcile.managing import Manage
from .._reconcile.plan import Plan
from .._reconcile.reference_fields import Reference, ReferenceSet
from .._reconcile.resource import Resource, name_field
from .._reconcile.unknown import holds_unknown, placeholder
from .._services import neutron
from .._services.dns_names import absolute_name, ascii_name
from .._services.kind import Obj, Reach
from . import addresses
from .common import ADMIN_STATE, NEUTRON_TAGS, VALUE_SPECS

NETWORK = Reference("network", neutron.NETWORK, aliases=["network_id"], parent=True, needed=True, immutable=True)
VNIC_TYPES = spellings.one_of(
    "normal", "direct", "direct-physical", "macvtap", "baremetal", "virtio-forwarder", "smart-nic", "vdpa",
    "remote-managed", "accelerator-direct", "accelerator-direct-physical",
)  # fmt: skip
GENERATED_MAC_PREFIX = "fa:16:3e:"


def _is_self_assigned(fixed_ip: Obj) -> bool:
    """Neutron keeps an address that the port derived from its MAC for as long as the subnet exists."""
    address = fixed_ip.get("ip_address", "")
    return ":" in address and not holds_unknown(address) and ipaddress.ip_address(address).packed[11:13] == b"\xff\xfe"


class AddressPairs(Items):
    def portable(self, obj: Obj) -> Any:
        """Neutron fills in the port's own MAC."""
        own = obj.get("mac_address")
        return [{key: value for key, value in pair.items() if value != own} for pair in obj.get(self.wire) or ()]


class DhcpOptions(Items):
    def body(self, after: Any, before: Any) -> Obj:
        """An update merges, and only a null value removes."""
        kept = {(option["opt_name"], option["ip_version"]) for option in after}
        gone = [option for option in before or () if (option["opt_name"], option["ip_version"]) not in kept]
        return {self.wire: [*after, *({**option, "opt_value": None} for option in gone)]}


class Port(Resource):
    module = "port"
    kind = neutron.PORT
    result_keys = ("port",)
    fields = (
        name_field(kind),
        NETWORK,
        Text("description"),
        ADMIN_STATE,
        Text("mac_address", spellings.mac_address, immutable=True, cleared=None),
        Text("device_owner"),
        Text("device_id"),
        ReferenceSet("security_groups", to=neutron.SECURITY_GROUP, aliases=["security_group_ids"]),
        Clears("no_security_groups", wire="security_groups", empty=[], exported=False),
        Items("fixed_ips", [Text("ip_address", spellings.ip_address),
                            Reference("subnet", neutron.SUBNET, aliases=["subnet_id"], within=NETWORK)],
              aliases=["fixed_ip"], is_servers=_is_self_assigned),
        AddressPairs("allowed_address_pairs", [Text("ip_address", spellings.address_or_prefix, needed=True),
                                               Text("mac_address", spellings.mac_address)],
                     needs="allowed-address-pairs"),
        DhcpOptions("extra_dhcp_opts", [Text("opt_name", needed=True), Text("opt_value", needed=True),
                                        Integer("ip_version", minimum=4, maximum=6, default=4)],
                    needs="extra_dhcp_opt"),
        Flag("is_port_security_enabled", wire="port_security_enabled", aliases=["port_security_enabled"],
             needs="port-security"),
        Text("binding_host_id", wire="binding:host_id", needs="binding"),
        Dictionary("binding_profile", wire="binding:profile", needs="binding"),
        Text("binding_vnic_type", VNIC_TYPES, wire="binding:vnic_type", aliases=["vnic_type"], cleared="normal",
             needs="binding"),
        Text("dns_name", ascii_name, needs="dns-integration"),
        Text("dns_domain", absolute_name, needs="dns-domain-ports"),
        Reference("qos_policy", neutron.QOS_POLICY, needs="qos"),
        NEUTRON_TAGS,
        VALUE_SPECS,
    )  # fmt: skip

    def complete(self, obj: Obj) -> Obj:
        """Fill in, as Neutron would, the parts that a dry run's planned items lack. Live ones lack none."""
        pairs = [{"mac_address": obj["mac_address"], **pair} for pair in obj.get("allowed_address_pairs") or ()]
        fixed_ips = [self._whole_address(item, obj) for item in obj["fixed_ips"]]
        return {**obj, "fixed_ips": fixed_ips, **({"allowed_address_pairs": pairs} if pairs else {})}

    def check(self, plan: Plan, live: Obj | None) -> None:
        values = {field.name: field.read(live) for field in self.fields if live and field.wire in live} | plan.values
        groups = [] if plan.change_of("no_security_groups") else values.get("security_groups")
        if values.get("is_port_security_enabled") is False and (groups or values.get("allowed_address_pairs")):
            raise Failure(
                "A port without port security can have no security groups and no address pairs: "
                "set security_groups: [] and allowed_address_pairs: []."
            )

    def check_replacement(self, creation: Plan, old: Obj) -> None:
        values = creation.values
        wanted = [{"mac_address": values.get("mac_address")}, *values.get("fixed_ips", ())]
        addresses.refuse_unavailable(self.cloud, values["network"], wanted, old["id"])

    def server_defaults(self, obj: Obj) -> Obj:
        network = self.references.by_id(neutron.NETWORK, obj["network_id"]) or {}
        inherited = network.get("port_security_enabled", True)
        is_secured = obj.get("port_security_enabled", inherited)
        groups = self.references.listed(neutron.SECURITY_GROUP, "name", "default", Reach.OWN) if is_secured else []
        return {
            **self.kind.defaults,
            "port_security_enabled": inherited,
            "security_groups": [group["id"] for group in groups],
            # So that a port without addresses is exported as such.
            "fixed_ips": [{"subnet_id": subnet["id"]} for subnet in self._first_subnets(obj)],
        }

    def predict(self, obj: Obj) -> Obj:
        return self.complete({**obj, "mac_address": obj.get("mac_address") or placeholder()})

    def attached_to(self, live: Obj) -> str | None:
        if live["device_id"]:
            return f"device {live['device_id']}"
        if neutron.has_extension(self.cloud.operation, "router"):
            for floating_ip in self.cloud.list_all(neutron.FLOATING_IP, {"port_id": live["id"]}, Reach.VISIBLE):
                return f"the floating IP {floating_ip['floating_ip_address']}"
        return None

    def existing(self) -> list[Obj]:
        def is_the_users(port: Obj) -> bool:
            owner = port["device_owner"]
            if owner.startswith(("compute:", "trunk:")):
                return bool(port["name"])  # Nova gives no name to a port that it makes for a server
            if owner == "Octavia":
                return not port["name"].startswith("octavia-")
            return not owner.startswith(("network:", "manila:"))

        return list(filter(is_the_users, super().existing()))

    def tidy_export(self, values: Values, obj: Obj) -> Values:
        dropped = {"mac_address"} if obj["mac_address"].startswith(GENERATED_MAC_PREFIX) else set()
        if obj["device_owner"].startswith(("compute:", "trunk:", "Octavia")):
            dropped |= {"device_owner", "device_id", "binding_host_id", "binding_profile", "dns_name"}
        return {name: value for name, value in values.items() if name not in dropped}

    def _subnets(self, port: Obj) -> list[Obj]:
        return self.references.listed(neutron.SUBNET, "network_id", port["network_id"])

    def _first_subnets(self, port: Obj) -> list[Obj]:
        """One for each IP version."""
        return list({subnet["ip_version"]: subnet for subnet in reversed(self._subnets(port))}.values())[::-1]

    def _whole_address(self, item: Obj, port: Obj) -> Obj:
        if "subnet_id" in item:
            return {"ip_address": item.get("ip_address") or placeholder(), **item}
        holding = (subnet["id"] for subnet in self._subnets(port) if addresses.may_hold(subnet, item["ip_address"]))
        return {**item, "subnet_id": next(holding, None)}


MANAGE = Manage(Port)
LIST = Listing(Port, "ports", name_aliases=["port"], name_patterns=True)
