"""Whether Neutron would give a port an address. Ports and load balancers ask before a replacement."""

from __future__ import annotations

import ipaddress

from .._cloud.errors import Failure
from .._reconcile.live_cloud import LiveCloud
from .._reconcile.unknown import holds_unknown
from .._services import neutron
from .._services.kind import Obj, Reach


def may_hold(subnet: Obj, address: str) -> bool:
    cidr = subnet["cidr"]
    return holds_unknown([address, cidr]) or ipaddress.ip_address(address) in ipaddress.ip_network(cidr)


def refuse_unavailable(cloud: LiveCloud, network_id: str, wanted: list[Obj], leaving_port_id: str) -> None:
    """Each wanted item may have `ip_address`, `subnet_id` and `mac_address`."""
    subnets = cloud.list_all(neutron.SUBNET, {"network_id": network_id}, Reach.VISIBLE)
    for item in wanted:
        candidates = [subnet for subnet in subnets if item.get("subnet_id") in (None, subnet["id"])]
        if item.get("ip_address") and not any(may_hold(subnet, item["ip_address"]) for subnet in candidates):
            where = "not in its subnet" if item.get("subnet_id") else "in none of the network's subnets"
            raise Failure(f"The address {item['ip_address']} is {where}.")
    asked = {item.get(key) for item in wanted for key in ("ip_address", "mac_address")} - {None}
    for port in cloud.list_all(neutron.PORT, {"network_id": network_id}, Reach.VISIBLE):
        taken = asked & {port["mac_address"], *(item.get("ip_address") for item in port["fixed_ips"])}
        if taken and port["id"] != leaving_port_id:
            raise Failure(f"The address {taken.pop()} belongs to {neutron.PORT.describe(port)}.")
