"""The floating IPs that a server's own options ask for. None is ever taken from another port."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..._cloud.errors import Failure, Unclear, suppress_status
from ..._schema.container_fields import Texts
from ..._schema.fields import NotReproducible
from ..._schema.reference_fields import ReferenceSet
from ..._schema.resource import Resource
from ..._services import neutron, nova
from ..._services.kind import Kind, Obj, Visibility
from ..neutron import floating_ip_choice, owned_floating_ips
from ..neutron.port_facts import ip_version
from . import interfaces

KIND = neutron.FLOATING_IP


class Addresses(NotReproducible, Texts):
    def names_in(self, wanted: Any) -> Iterator[tuple[Kind, str]]:
        return ((KIND, address) for address in wanted)

    def read(self, obj: Obj) -> Any:
        return [ip["floating_ip_address"] for ip in obj.get(nova.IPS, ())]

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        return list(dict.fromkeys([*(current or ()), *wanted]))


class Pools(ReferenceSet):
    """Any floating IP satisfies it."""

    def read(self, obj: Obj) -> Any:
        return []

    def current(self, wanted: Any, obj: Obj) -> Any:
        return wanted if obj.get(nova.IPS) else []


def of_ports(resource: Resource, ports: list[Obj]) -> list[Obj]:
    if not ports or not resource.store.offers(KIND, "router"):
        return []
    return [ip for port in ports for ip in resource.store.list_all(KIND, {"port_id": port["id"]}, Visibility.VISIBLE)]


def with_floating_ips(resource: Resource, server: Obj) -> Obj:
    ports = interfaces.ports_of(resource, server)
    return {**server, nova.PORTS: ports, nova.IPS: of_ports(resource, ports)}


def free(resource: Resource, address: str) -> Obj:
    if found := floating_ip_choice.by_address(resource.store, {"floating_ip_address": address}):
        return found
    raise Failure(f"The project has no floating IP {address}, for the option floating_ips.")


def open_ends(resource: Resource, server: Obj) -> list[tuple[Obj, Obj]]:
    """Each IPv4 address without a floating IP: its port, and the request that would give it one."""
    taken = {(ip["port_id"], ip["fixed_ip_address"]) for ip in server[nova.IPS]}
    return [
        (port, {"port_id": port["id"], "fixed_ip_address": item["ip_address"]})
        for port in server[nova.PORTS]
        for item in port["fixed_ips"]
        if ip_version(resource.lookup, item) == 4 and (port["id"], item["ip_address"]) not in taken
    ]


def attach(resource: Resource, server: Obj, ip: Obj) -> Obj:
    end = end_for(resource, server, ip["floating_network_id"])
    resource.store.update(KIND, ip, end)
    return {**ip, **end}


def provide(resource: Resource, server: Obj, network_id: str, *, reuse: bool) -> None:
    store, end = resource.store, end_for(resource, server, network_id)
    if spare := reuse and floating_ip_choice.take_a_spare(store, network_id, end):
        resource.added += [owned_floating_ips.subject_of(spare)] if resource.task.set_name else []
        return
    try:
        owned_floating_ips.allocate(resource, server, {"floating_network_id": network_id, **end})
    except Unclear:
        if not store.list_all(KIND, end):
            raise


def provide_if_routed(resource: Resource, server: Obj, *, reuse: bool) -> None:
    """For `auto_ip`. A server on an external network needs none, and one that no router leads to can have none."""
    store, ends = resource.store, open_ends(resource, server)
    if not ends or server[nova.IPS] or not store.offers(KIND, "router"):
        return
    networks = [resource.lookup.by_id(neutron.NETWORK, port["network_id"]) or {} for port, _end in ends]
    if any(network.get("router:external") for network in networks):
        return
    if routed := [gateway for port, _end in ends for gateway in _gateways(resource, port)]:
        provide(resource, server, routed[0], reuse=reuse)
    elif any(store.is_foreign(neutron.NETWORK, network) for network in networks):
        # The router of another project's network cannot be seen, so only a try can tell.
        for external in store.list_all(neutron.NETWORK, {"router:external": True}, Visibility.VISIBLE):
            with suppress_status(400, 404):
                return provide(resource, server, external["id"], reuse=reuse)


def end_for(resource: Resource, server: Obj, network_id: str) -> Obj:
    ends = open_ends(resource, server)
    if not ends:
        raise Failure(f"The {nova.SERVER.describe(server)} has no IPv4 address left for another floating IP.")
    routed = (end for port, end in ends if len(ends) > 1 and network_id in _gateways(resource, port))
    return next(routed, ends[0][1])


def _gateways(resource: Resource, port: Obj) -> list[str]:
    """The external networks that the routers of the port's subnets lead to."""
    subnets = {item["subnet_id"] for item in port["fixed_ips"]}
    gateways = []
    for router in resource.store.list_all(neutron.ROUTER, {}):
        if gateway := router.get("external_gateway_info"):
            legs = resource.lookup.listed(neutron.PORT, "device_id", router["id"])
            if any(item["subnet_id"] in subnets for leg in legs for item in leg["fixed_ips"]):
                gateways.append(gateway["network_id"])
    return gateways
