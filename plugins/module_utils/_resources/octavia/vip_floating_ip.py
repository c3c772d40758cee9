"""The floating IP on a load balancer's VIP."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..._cloud.errors import Failure, Refused
from ..._schema.fields import Text
from ..._schema.resource import Resource
from ..._services import neutron
from ..._services.kind import Kind, Obj, Visibility
from ..._store.live import LiveStore
from ..neutron import floating_ip_choice, owned_floating_ips

KIND = neutron.FLOATING_IP
WHOLE = "_floating_ip"  # in a load balancer, like the next three: its floating IP, or {}
HAS_ONE = "_has_floating_ip"
ADDRESS = "_floating_ip_address"
NETWORK_ID = "_floating_network_id"


class Address(Text):
    def names_in(self, wanted: Any) -> Iterator[tuple[Kind, str]]:
        return iter([(KIND, wanted)] if wanted else [])


def with_floating_ip(store: LiveStore, balancer: Obj) -> Obj:
    on_the_port = store.list_all(KIND, {"port_id": balancer["vip_port_id"]})
    found = next((ip for ip in on_the_port if ip["fixed_ip_address"] == balancer["vip_address"]), {})
    return {
        **balancer,
        WHOLE: found,
        HAS_ONE: bool(found),
        ADDRESS: found.get("floating_ip_address"),
        NETWORK_ID: found.get("floating_network_id"),
    }


def choose(store: LiveStore, address: str | None, network_id: str | None, vip_port_id: str | None) -> Obj:
    """The project's floating IP with this address, or else the request for a new one.

    A free one with another address is never taken: it may be reserved for something else.
    """
    query = {
        key: value for key, value in (("floating_ip_address", address), ("floating_network_id", network_id)) if value
    }
    if existing := address and floating_ip_choice.by_address(store, query, vip_port_id):
        return existing
    if not network_id:
        networks = store.list_all(neutron.NETWORK, {"router:external": True}, Visibility.VISIBLE)
        if len(networks) != 1:
            raise Failure(f"The cloud has {len(networks)} external networks, so give floating_ip_network.")
        query["floating_network_id"] = networks[0]["id"]
    return query


def attach(resource: Resource, chosen: Obj, balancer: Obj, instead_of: Obj) -> None:
    """A VIP can have only one, so the old one must make room. It comes back if the new one is refused."""
    store = resource.store
    vip = {"port_id": balancer["vip_port_id"], "fixed_ip_address": balancer["vip_address"]}
    detached = instead_of and detach(store, instead_of)
    try:
        if "id" in chosen:
            store.update(KIND, chosen, vip)
        else:
            owned_floating_ips.allocate(resource, balancer, {**chosen, **vip})
    except Refused:
        if detached:
            store.update(KIND, {"id": detached["id"]}, vip)
        raise


def detach(store: LiveStore, floating_ip: Obj) -> Obj | None:
    return store.update(KIND, floating_ip, {"port_id": None})
