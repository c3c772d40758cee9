"""Which of a project's floating IPs a server, a load balancer or a port gets. None is taken from another port."""

from __future__ import annotations

from ..._cloud.errors import Failure
from ..._services.kind import Obj
from ..._services.neutron import FLOATING_IP as KIND
from ..._services.spare_addresses import ONLY_IF_SPARE, TURN_AT_THE_SPARES, is_spare
from ..._store.live import LiveStore


def by_address(store: LiveStore, query: Obj, own_port_id: str | None = None) -> Obj | None:
    """The one that a task names by its address, if the project has it."""
    for found in store.list_all(KIND, query):
        if found["port_id"] not in (None, own_port_id):
            raise Failure(f"The floating IP {found['floating_ip_address']} is in use by port {found['port_id']}.")
        return found
    return None


def spares(store: LiveStore, network_id: str, port_id: str | None = None) -> list[Obj]:
    free = store.list_all(KIND, {"floating_network_id": network_id, "port_id": None})
    return [one for one in free if is_spare(one, port_id)]


def take_a_spare(store: LiveStore, network_id: str, destination: Obj) -> Obj | None:
    """Lead one to the port and address in `destination`. None if there is none that another run does not take first."""
    with store.turn(*TURN_AT_THE_SPARES):
        for spare in spares(store, network_id, destination["port_id"]):
            if store.may_change(KIND, spare) and store.update(KIND, spare, {**destination, ONLY_IF_SPARE: True}):
                return spare
    return None
