"""A Neutron subnet."""

from __future__ import annotations

import ipaddress
from collections.abc import Sequence
from typing import Any

from .._cloud.errors import Failure
from .._reconcile import spellings
from .._reconcile.container_fields import ExtraFields, Items, Texts
from .._reconcile.fields import UNREPORTED, Clears, Flag, Integer, Text, Values
from .._reconcile.listing import Listing
from .._reconcile.managing import Manage
from .._reconcile.plan import Plan
from .._reconcile.reference_fields import Reference
from .._reconcile.resource import Dependents, Resource, name_field
from .._reconcile.unknown import holds_unknown, placeholder
from .._services import neutron
from .._services.kind import Obj
from .common import NEUTRON_TAGS, VALUE_SPECS

NETWORK = Reference("network", neutron.NETWORK, aliases=["network_name"], parent=True, needed=True, immutable=True)
IPV6_MODES = spellings.one_of("dhcpv6-stateful", "dhcpv6-stateless", "slaac")
_RANGE: Values = {"group": "range"}


def _assigns_itself(subnet: Obj) -> bool:
    """Whether ports derive their addresses from their MACs."""
    return bool({subnet.get("ipv6_address_mode"), subnet.get("ipv6_ra_mode")} & {"slaac", "dhcpv6-stateless"})


class PrefixLength(Integer):
    """Neutron shows it only in the CIDR."""

    def read(self, obj: Obj) -> Any:
        return UNREPORTED if holds_unknown(obj["cidr"]) else ipaddress.ip_network(obj["cidr"]).prefixlen

    def portable(self, obj: Obj) -> Any:
        return UNREPORTED


class Subnet(Resource):
    module = "subnet"
    kind = neutron.SUBNET
    result_keys = ("subnet",)
    fields = (
        name_field(kind),
        NETWORK,
        Text("description"),
        Text("cidr", spellings.network, immutable=True, cleared=None, **_RANGE),
        Integer("ip_version", minimum=4, maximum=6, immutable=True, **_RANGE),
        Reference("subnet_pool", neutron.SUBNET_POOL, wire="subnetpool_id", immutable=True, **_RANGE),
        Flag("use_default_subnet_pool", wire="use_default_subnetpool", aliases=["use_default_subnetpool"],
             creation_only=True, needs="default-subnetpools"),
        PrefixLength("prefix_length", wire="prefixlen", maximum=128, immutable=True, **_RANGE),
        Reference("network_segment", neutron.SEGMENT, wire="segment_id", within=NETWORK, needs="segment"),
        Flag("is_dhcp_enabled", wire="enable_dhcp", aliases=["enable_dhcp"]),
        Text("gateway_ip", spellings.ip_address, cleared=None, **_RANGE),
        Clears("disable_gateway_ip", wire="gateway_ip", aliases=["no_gateway_ip"]),
        Texts("dns_nameservers", spellings.ip_address, ordered=True),
        Items("allocation_pools", [Text(end, spellings.ip_address, needed=True) for end in ("start", "end")], **_RANGE),
        Items("host_routes", [Text("destination", spellings.network, needed=True),
                              Text("nexthop", spellings.ip_address, needed=True)]),
        Text("ipv6_ra_mode", IPV6_MODES, immutable=True, cleared=None),
        Text("ipv6_address_mode", IPV6_MODES, immutable=True, cleared=None),
        ExtraFields("extra_attrs", aliases=["extra_specs"], creation_only=False, result_names=kind.result_names),
        NEUTRON_TAGS,
        VALUE_SPECS,
    )  # fmt: skip
    switches = {"allocation_pool_start": {"type": "str"}, "allocation_pool_end": {"type": "str"}}
    together = (("allocation_pool_start", "allocation_pool_end"),)
    exclusive = (("allocation_pools", "allocation_pool_start"),)
    blocked_by = (Dependents(neutron.PORT, "subnet_id", counts=lambda port: not port["device_owner"]),)

    @classmethod
    def parse(cls, params: Values) -> Values:
        if params.get("allocation_pool_start") is not None:
            pool = {"start": params["allocation_pool_start"], "end": params["allocation_pool_end"]}
            params = {**params, "allocation_pools": [pool]}
        if params.get("gateway_ip") == "":
            params = {**params, "gateway_ip": None, "disable_gateway_ip": True}
        return super().parse(params)

    def check(self, plan: Plan, live: Obj | None) -> None:
        values = plan.values
        if live is None and not any(map(values.get, ("cidr", "subnet_pool", "use_default_subnet_pool"))):
            raise Failure("To create the subnet, give cidr, subnet_pool or use_default_subnet_pool.")
        cidr = values.get("cidr") or (live or {}).get("cidr")
        if not cidr or holds_unknown([cidr, values.get("allocation_pools")]):
            return
        block = ipaddress.ip_network(cidr)
        if values.get("ip_version", block.version) != block.version:
            raise Failure(f"The option ip_version is {values['ip_version']}, but cidr {cidr} is IPv{block.version}.")
        if block.version == 4 and (values.get("ipv6_ra_mode") or values.get("ipv6_address_mode")):
            raise Failure("The options ipv6_ra_mode and ipv6_address_mode apply only to IPv6.")
        for pool in values.get("allocation_pools", ()):
            if not all(ipaddress.ip_address(address) in block for address in pool.values()):
                raise Failure(f"The allocation pool {pool['start']} to {pool['end']} is outside {cidr}.")

    def check_replacement(self, creation: Plan, old: Obj) -> None:
        values = creation.values
        cidr = values.get("cidr")
        if not cidr or holds_unknown([cidr, values.get("gateway_ip"), values.get("allocation_pools")]):
            return
        if _assigns_itself(values) and ipaddress.ip_network(cidr).prefixlen != 64:
            raise Failure(f"With slaac or dhcpv6-stateless the cidr must be a /64, not {cidr}.")
        gateway = values.get("gateway_ip") or self.server_defaults({"cidr": cidr})["gateway_ip"]
        for pool in () if values.get("disable_gateway_ip") else values.get("allocation_pools", ()):
            start, middle, end = (int(ipaddress.ip_address(text)) for text in (pool["start"], gateway, pool["end"]))
            if start <= middle <= end:
                raise Failure(f"The gateway {gateway} lies in the allocation pool {pool['start']} to {pool['end']}.")
        for other in self.cloud.list_all(self.kind, {"network_id": values["network"]}):
            is_comparable = other["id"] != old["id"] and not holds_unknown(other["cidr"])
            if is_comparable and ipaddress.ip_network(cidr).overlaps(ipaddress.ip_network(other["cidr"])):
                raise Failure(f"The cidr {cidr} overlaps {self.kind.describe(other)}.")

    def creation_fields(self, values: Values) -> Obj:
        if "ip_version" in values:
            return {}
        return {
            "ip_version": 6
            if ":" in (values.get("cidr") or "")
            else (self.given("subnet_pool") or {}).get("ip_version", 4)
        }

    def server_defaults(self, obj: Obj) -> Obj:
        if not obj.get("cidr") or holds_unknown([obj["cidr"], obj.get("gateway_ip")]):
            return dict(self.kind.defaults)
        block = ipaddress.ip_network(obj["cidr"])
        first, last = block.network_address + 1, block.broadcast_address - (block.version == 4)
        usual_gateway = first if block.version == 4 else block.network_address
        gateway = obj.get("gateway_ip", str(usual_gateway))
        gap = gateway and ipaddress.ip_address(gateway)
        ranges = [(first, gap - 1), (gap + 1, last)] if gap and gap in block else [(first, last)]
        pools = [{"start": str(start), "end": str(end)} for start, end in ranges if int(start) <= int(end)]
        return {
            **self.kind.defaults,
            "ip_version": block.version,
            "gateway_ip": str(usual_gateway),
            "allocation_pools": pools,
        }

    def predict(self, obj: Obj) -> Obj:
        return {"cidr": obj.get("cidr") or placeholder()}

    def blockers(self, live: Obj) -> Sequence[Dependents]:
        """Addresses that ports gave themselves go with the subnet."""
        return () if _assigns_itself(live) else self.blocked_by

    def results(self, obj: Obj) -> Values:
        return {**super().results(obj), "id": obj["id"]}


MANAGE = Manage(Subnet)
LIST = Listing(Subnet, "subnets", name_aliases=["subnet"])
