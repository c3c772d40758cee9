"""A Neutron subnet."""

from __future__ import annotations

import contextlib
import ipaddress
from typing import Any

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.container_fields import ExtraFields, Items, Texts
from ..._schema.fields import (
    ADMIN,
    UNREPORTED,
    Clears,
    Description,
    Flag,
    Integer,
    Name,
    NotReproducible,
    Roles,
    Setting,
    Text,
)
from ..._schema.options import Control, Empty, Params, Values
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Plan
from ..._schema.policies import Info
from ..._schema.reference_fields import OnDelete, Parent, Reference
from ..._schema.resource import Resource
from ..._services import neutron, neutron_addresses
from ..._services.kind import Obj, Visibility
from ..._store.unknown import NotKnownYet, known, placeholder
from ..common import NEUTRON_OUTPUTS, neutron_tags
from .leaving_ports import delete_once_ports_have_left

_IPV6_MODES = spellings.OneOf("dhcpv6-stateful", "dhcpv6-stateless", "slaac")


def assigns_itself(subnet: Obj) -> bool:
    """Whether ports derive their addresses from their MACs."""
    return bool({subnet.get("ipv6_address_mode"), subnet.get("ipv6_ra_mode")} & {"slaac", "dhcpv6-stateless"})


class _PrefixLength(NotReproducible, Integer):
    """Neutron shows it only in the CIDR."""

    def read(self, obj: Obj) -> Any:
        length = obj["cidr"].rpartition("/")[2]
        return int(length) if length.isdecimal() else UNREPORTED


class Subnet(Resource):
    """Manage a Neutron subnet

    Creation needs O(cidr), O(subnet_pool) or O(use_default_subnet_pool).
    """

    kind = neutron.SUBNET
    further_results = (Output("id", str, "The id of the subnet."),)
    info = Info("subnets", name_aliases=["subnet"], other_names=["subnets_info"])

    outputs = (
        *NEUTRON_OUTPUTS,
        *common_outputs("name tags if_match"),
        Output("allocation_pools", list, "The ranges from which ports get addresses."),
        Output("cidr", str, "Its address range."),
        Output("dns_nameservers", list, "Its DNS servers."),
        Output("dns_publish_fixed_ip", bool, "Whether its addresses are published in DNS."),
        Output("gateway_ip", str, "Its gateway."),
        Output("host_routes", list, "The routes that DHCP announces."),
        Output("ip_version", int, "V(4) or V(6)."),
        Output("ipv6_address_mode", str, "How ports get IPv6 addresses."),
        Output("ipv6_ra_mode", str, "How routers advertise it."),
        Output("is_dhcp_enabled", bool, "Whether it has DHCP.", wire="enable_dhcp"),
        Output("network_id", str, "Its network."),
        Output("prefix_length", int, "The prefix length that was asked for, if Neutron shows it.", wire="prefixlen"),
        Output("router:external", bool, "Whether its network is external."),
        Output("segment_id", str, "Its segment."),
        Output("service_types", list, "The kinds of port that it is reserved for."),
        Output("subnet_pool_id", str, "The pool that its range came from.", wire="subnetpool_id"),
        Output(
            "use_default_subnet_pool",
            bool,
            "Whether the default pool was asked for, if Neutron shows that.",
            wire="use_default_subnetpool",
        ),
    )

    name = Name()
    network = Parent(
        "The name or id of the network.",
        neutron.NETWORK,
        aliases=["network_name"],
        immutable=True,
        set_by=Roles(["admin"], or_owns_the_parent=True),
        on_delete=OnDelete.CASCADE,
    )
    description = Description()
    cidr = Text(
        "The address range.", spellings.network, immutable=True, on_empty=Empty.OMITTED, identifies=True, group="range"
    )
    ip_version = Integer(
        "V(4) or V(6). By default it follows from O(cidr) or O(subnet_pool), or else is V(4).",
        minimum=4,
        maximum=6,
        immutable=True,
        group="range",
    )
    subnet_pool = Reference(
        "The name or id of a subnet pool to take the range from.",
        neutron_addresses.SUBNET_POOL,
        wire="subnetpool_id",
        on_delete=OnDelete.BLOCK,
        immutable=True,
        group="range",
    )
    use_default_subnet_pool = Flag(
        "Take the range from the default subnet pool.",
        wire="use_default_subnetpool",
        aliases=["use_default_subnetpool"],
        creation_only=True,
        requires="default-subnetpools",
    )
    prefix_length = _PrefixLength(
        "The length of the prefix to take from the pool.", wire="prefixlen", maximum=128, immutable=True, group="range"
    )
    network_segment = Reference(
        "The name or id of the network's segment.",
        neutron.SEGMENT,
        wire="segment_id",
        within=network,
        set_by=ADMIN,
        requires="segment",
    )
    is_dhcp_enabled = Flag("Whether it has DHCP.", wire="enable_dhcp", aliases=["enable_dhcp"])
    gateway_ip = Text(
        "The address of the gateway.",
        spellings.ip_address,
        cleared=None,
        group="range",
        on_empty=Empty.REFUSED,
        instead_of_empty="To remove the gateway, set disable_gateway_ip: true.",
    )
    disable_gateway_ip = Clears(
        "V(true) removes the gateway, and V(false) does nothing.", wire="gateway_ip", aliases=["no_gateway_ip"]
    )
    dns_nameservers = Texts("The addresses of DNS servers, in order.", spellings.ip_address, ordered=True)
    allocation_pools = Items(
        "The exact set of ranges from which ports get addresses.",
        {
            "start": Text("The first address.", spellings.ip_address, required_to_create=True),
            "end": Text("The last address.", spellings.ip_address, required_to_create=True),
        },
        group="range",
    )
    host_routes = Items(
        "The exact set of routes that DHCP announces.",
        {
            "destination": Text("The CIDR to route.", spellings.network, required_to_create=True),
            "nexthop": Text("The address of the router.", spellings.ip_address, required_to_create=True),
        },
    )
    ipv6_ra_mode = Text("The mode of router advertisements.", _IPV6_MODES, immutable=True, cleared=None)
    ipv6_address_mode = Text("How ports get their addresses.", _IPV6_MODES, immutable=True, cleared=None)
    extra_attrs = ExtraFields(
        "Further fields, under the API's or the result's names. Unlike O(value_specs), they are also compared and "
        "updated.",
        aliases=["extra_specs"],
        creation_only=False,
        wire_by_result_name={output.name: output.key for output in outputs},
    )
    tags = neutron_tags()
    value_specs = ExtraFields()
    allocation_pool_start = Control("The first address of a single allocation pool.", type="str")
    allocation_pool_end = Control("The last address of a single allocation pool.", type="str")

    service_types = Setting(set_by=ADMIN)
    dns_publish_fixed_ip = Setting()

    exclusive = ((allocation_pools, allocation_pool_start),)

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        if (cls.allocation_pool_start in wanted) != (cls.allocation_pool_end in wanted):
            raise Failure("The options allocation_pool_start and allocation_pool_end are required together.")
        if cls.allocation_pool_start in wanted:
            pool = {"start": wanted[cls.allocation_pool_start], "end": wanted[cls.allocation_pool_end]}
            wanted[cls.allocation_pools] = cls.allocation_pools.parse([pool])
        return wanted

    def check(self, plan: Plan) -> None:
        values = plan.values
        if plan.live is None and not any(map(values.get, (self.cidr, self.subnet_pool, self.use_default_subnet_pool))):
            raise Failure("To create the subnet, give cidr, subnet_pool or use_default_subnet_pool.")
        if not (cidr := plan.after(self.cidr)):
            return
        block = ipaddress.ip_network(known(cidr))
        if (version := values.get(self.ip_version, block.version)) != block.version:
            raise Failure(f"The option ip_version is {version}, but cidr {cidr} is IPv{block.version}.")
        if block.version == 4 and (values.get(self.ipv6_ra_mode) or values.get(self.ipv6_address_mode)):
            raise Failure("The options ipv6_ra_mode and ipv6_address_mode apply only to IPv6.")
        for pool in known(values.get(self.allocation_pools, ())):
            if not all(ipaddress.ip_address(address) in block for address in pool.values()):
                raise Failure(f"The allocation pool {pool['start']} to {pool['end']} is outside {cidr}.")

    def foresee(self, plan: Plan) -> None:
        values = plan.values
        if plan.live or not (cidr := values.get(self.cidr)):
            return
        block = ipaddress.ip_network(known(cidr))
        for other in self.store.list_all(self.kind, {"network_id": values[self.network]}, Visibility.VISIBLE):
            with contextlib.suppress(NotKnownYet):
                if not plan.concerns(other) and block.overlaps(ipaddress.ip_network(known(other["cidr"]))):
                    raise Failure(f"The cidr {cidr} overlaps {self.kind.describe(other)}.")
        if plan.replaces and (pool_id := self._pool_id(plan)):
            self._foresee_range_of_pool(plan, plan.replaces, pool_id, cidr)
        if assigns_itself({field.name: value for field, value in values.items()}) and block.prefixlen != 64:
            raise Failure(f"With slaac or dhcpv6-stateless the cidr must be a /64, not {cidr}.")
        gateway = values.get(self.gateway_ip) or self.predict({"cidr": cidr})["gateway_ip"]
        for pool in () if values.get(self.disable_gateway_ip) else values.get(self.allocation_pools, ()):
            start, middle, end = (int(ipaddress.ip_address(known(a))) for a in (pool["start"], gateway, pool["end"]))
            if start <= middle <= end:
                raise Failure(f"The gateway {gateway} lies in the allocation pool {pool['start']} to {pool['end']}.")

    def creation_body(self, plan: Plan, body: Obj) -> Obj:
        version = 6 if ":" in body.get("cidr", "") else (self.given(self.subnet_pool) or {}).get("ip_version", 4)
        pool_id = self._pool_id(plan)
        return {"ip_version": version, **({"subnetpool_id": pool_id} if pool_id else {}), **body}

    def predict(self, obj: Obj) -> Obj:
        if not obj.get("cidr"):
            return {"cidr": placeholder()}
        block = ipaddress.ip_network(known(obj["cidr"]))
        first, last = block.network_address + 1, block.broadcast_address - (block.version == 4)
        usual_gateway = first if block.version == 4 else block.network_address
        gateway = known(obj.get("gateway_ip", str(usual_gateway)))
        gap = gateway and ipaddress.ip_address(gateway)
        ranges = [(first, gap - 1), (gap + 1, last)] if gap and gap in block else [(first, last)]
        pools = [{"start": str(start), "end": str(end)} for start, end in ranges if int(start) <= int(end)]
        return {"ip_version": block.version, "gateway_ip": str(usual_gateway), "allocation_pools": pools}

    def delete(self, live: Obj) -> None:
        delete_once_ports_have_left(self, live, {"subnet_id": live["id"]})

    def results(self, obj: Obj) -> Params:
        return {**super().results(obj), "id": obj["id"]}

    def _pool_id(self, plan: Plan) -> str | None:
        """A subnet that gets another range stays in its pool, unless the task says otherwise."""
        if self.subnet_pool in plan.values or plan.values.get(self.use_default_subnet_pool):
            return plan.values.get(self.subnet_pool)
        return (plan.replaces or {}).get("subnetpool_id")

    def _foresee_range_of_pool(self, plan: Plan, old: Obj, pool_id: str, cidr: str) -> None:
        if (pool_id, cidr) == (old.get("subnetpool_id"), old["cidr"]):
            return
        block, pool = ipaddress.ip_network(cidr), self.lookup.by_id(neutron_addresses.SUBNET_POOL, pool_id)
        prefixes = [ipaddress.ip_network(prefix) for prefix in known(pool["prefixes"])] if pool else []
        holds_it = any(block[0] in prefix and block[-1] in prefix for prefix in prefixes)
        problem = f"Cannot replace {self.kind.describe(old)}: its subnet pool"
        if not (pool and holds_it and int(pool["min_prefixlen"]) <= block.prefixlen <= int(pool["max_prefixlen"])):
            raise Failure(f"{problem} does not offer {cidr}. To leave the pool, set subnet_pool: none.")
        for other in self.store.list_all(self.kind, {"subnetpool_id": pool_id}, Visibility.VISIBLE):
            if not plan.concerns(other) and block.overlaps(ipaddress.ip_network(known(other["cidr"]))):
                raise Failure(f"{problem} has given addresses of {cidr} to {self.kind.describe(other)}.")
