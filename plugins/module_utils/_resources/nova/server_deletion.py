"""What goes with a server, what it lets go of, and its deletion."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._schema.fallout import Affected
from ..._services import nova
from ..._services.kind import Obj
from ..neutron import owned_floating_ips
from ..neutron.port_facts import is_made_by_nova
from . import disks, interfaces, power
from . import held_floating_ips as held
from .floating_ips import with_floating_ips
from .server_inheritance import is_an_heir

if TYPE_CHECKING:
    from .server import Server


def fallout(server: Server, live: Obj) -> list[Affected]:
    whole = live if nova.IPS in live else with_floating_ips(server, live)
    return [
        *owned_floating_ips.fallout(server, whole, whole[nova.IPS], _released_ips(server, whole)),
        *interfaces.fallout(whole),
        *disks.fallout(server, disks.with_boot_volume_kept(server, whole) if _saves_volume(server, whole) else whole),
    ]


def delete(server: Server, live: Obj) -> None:
    power.refuse_if_locked(live, "delete")
    if _saves_volume(server, live):
        disks.require_terminate_volume(server, live)
        disks.set_delete_on_termination(server, live, goes=False)
        live = disks.with_boot_volume_kept(server, live)
    elif server.wanted.get(server.terminate_volume) and server.terminate_volume.read(live) is False:
        server.warn(f"The boot volume of {server.kind.describe(live)} stays, as the server was set to keep it.")
    volumes = disks.going_with(server, live)
    owned_floating_ips.release(server, _released_ips(server, live))
    if is_an_heir(live):
        held.let_go(server, live)
    server.store.delete(server.kind, live)
    if not live[nova.FOR_GOOD] and (live[nova.PORTS] or live[nova.VOLUMES]) and _is_soft_deleted(server, live):
        server.warn(
            f"Nova keeps {server.kind.describe(live)} for a while, so that it can be restored. Its ports and volumes "
            f"stay with it until then. To free them now, run: openstack server delete --force {live['id']}"
        )
        return
    server.removed += map(disks.subject_of, volumes)
    server.removed += [interfaces.subject_of(port) for port in live[nova.PORTS] if is_made_by_nova(port, live)]


def _is_soft_deleted(server: Server, live: Obj) -> bool:
    """Nothing tells before a deletion that a cloud keeps deleted servers, with their ports and volumes."""
    current = server.store.read(server.kind, "", of=live).get("server")
    return bool(current and nova.SERVER.state(current) in nova.SOFT_DELETED)


def _released_ips(server: Server, live: Obj) -> list[Obj]:
    is_asked = server.is_absent and server.wanted[server.delete_ips]
    return owned_floating_ips.going_with(server, live, live[nova.IPS], all_attached=is_asked)


def _saves_volume(server: Server, live: Obj) -> bool:
    return server.wanted.get(server.terminate_volume) is False and bool(server.terminate_volume.read(live))
