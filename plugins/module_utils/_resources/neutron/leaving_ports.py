"""Manila removes a share server's port some time after the share network has gone. Until then it blocks its subnet."""

from __future__ import annotations

from ..._cloud.errors import Failure, Refused
from ..._schema.resource import Resource
from ..._services import manila, neutron
from ..._services.kind import Keeper, Obj, Visibility
from ..._store.live import LiveStore


def delete_once_ports_have_left(resource: Resource, live: Obj, ports_query: Obj) -> None:
    """Delete a network or subnet, whose ports the query finds."""
    store = resource.store
    try:
        store.delete(resource.kind, live)
    except Refused as error:
        if error.status != 409 or not _only_leaving_ports(store, ports_query):
            raise
        wait = store.wait(f"Manila to remove its ports from {resource.kind.describe(live)}")
        while _only_leaving_ports(store, ports_query):
            wait.pause("still there")
        store.delete(resource.kind, live)


def _only_leaving_ports(store: LiveStore, query: Obj) -> bool:
    listed = store.list_all(neutron.PORT, query, Visibility.VISIBLE)
    ports = [port for port in listed if neutron.PORT.keeper(port) is not Keeper.SERVICE]
    if not ports or any(port["device_owner"] != "manila:share" for port in ports):
        return False
    try:
        share_networks = store.list_all(manila.SHARE_NETWORK, {})
    except Failure:  # Neutron's refusal says more than this one
        return False
    used = {
        place["neutron_subnet_id"]
        for network in share_networks
        for place in network.get("share_network_subnets", [network])
    }
    return not any(address["subnet_id"] in used for port in ports for address in port["fixed_ips"])
