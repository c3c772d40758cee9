"""Whether Neutron would give a port an address. Ports and load balancers ask where its refusal would come too late."""

from __future__ import annotations

import ipaddress

from ..._cloud.errors import Failure
from ..._schema.resource import Resource
from ..._services import neutron
from ..._services.kind import Obj, Visibility
from ..._store.unknown import NotKnownYet, known


def may_hold(subnet: Obj, address: str) -> bool:
    try:
        return ipaddress.ip_address(known(address)) in ipaddress.ip_network(known(subnet["cidr"]))
    except NotKnownYet:
        return True


def refuse_unavailable(resource: Resource, network_id: str, wanted: list[Obj], own_port_id: str | None) -> None:
    """Each wanted item may have `ip_address`, `subnet_id` and `mac_address`."""
    for item in wanted:
        if address := item.get("ip_address"):
            subnets = resource.lookup.listed(neutron.SUBNET, "network_id", network_id)
            if not any(
                item.get("subnet_id") in (None, subnet["id"]) and may_hold(subnet, address) for subnet in subnets
            ):
                where = "not in its subnet" if item.get("subnet_id") else "in none of the network's subnets"
                raise Failure(f"The address {address} is {where}.")
        for key in filter(item.get, ("ip_address", "mac_address")):
            for port in resource.store.list_all(
                neutron.PORT, {"network_id": network_id, key: item[key]}, Visibility.VISIBLE
            ):
                if port["id"] != own_port_id:
                    raise Failure(f"The address {item[key]} belongs to {neutron.PORT.describe(port)}.")


def refuse_giving_up(resource: Resource, port: Obj, leaving: set[str]) -> None:
    """Neutron refuses where a floating IP leads to such an address, and deletes a port forwarding without a word."""
    for kind, port_key, address_key in (
        (neutron.FLOATING_IP, "port_id", "fixed_ip_address"),
        (neutron.PORT_FORWARDING, "internal_port_id", "internal_ip_address"),
    ):
        query = {port_key: port["id"]}
        for user in resource.store.list_if_offered(kind, query, Visibility.VISIBLE) if leaving else ():
            if user[address_key] in leaving:
                raise Failure(
                    f"The {neutron.PORT.describe(port)} cannot give up {user[address_key]}: the "
                    f"{kind.describe(user)} leads there. Remove that first."
                )
