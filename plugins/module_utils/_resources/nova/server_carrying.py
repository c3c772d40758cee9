"""What passes from a replaced server to the new one: the user's own ports, its volumes and its floating IPs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._schema.fallout import Affected, Fate
from ..._services import cinder, neutron, nova
from ..._services.kind import Obj
from ..neutron.owned_floating_ips import DETACHED
from ..neutron.port_facts import is_made_by_nova
from . import disks
from . import held_floating_ips as held
from . import server_inheritance as heirs
from . import server_replacement as replacement
from .floating_ips import with_floating_ips

if TYPE_CHECKING:
    from .server import Server


def attached_to(server: Server, live: Obj) -> list[str]:
    """A port that Nova made goes with the server, and the new one gets only a network and an address."""
    novas = (port for port in with_floating_ips(server, live)[nova.PORTS] if is_made_by_nova(port, live))
    return [neutron.PORT.describe(port) for port in novas if not replacement.can_be_made_again(port)]


def carried_over(server: Server, old: Obj) -> list[Affected]:
    whole, passing = with_floating_ips(server, old), _passing_volumes(server, old)
    server._is_replaced, server._ips_to_hold = True, held.to_hold(whole)
    volumes = filter(None, (server.lookup.by_id(cinder.VOLUME, one) for one in _surviving_volumes(server, old)))
    return [
        *(Affected(nova.ATTACHMENT, disks.attachment_of(old, one, None), Fate.CARRIED) for one in passing),
        *(Affected(cinder.VOLUME, one, Fate.CARRIED if one["id"] in passing else Fate.SPARED) for one in volumes),
        *(
            Affected(neutron.FLOATING_IP, ip, Fate.CARRIED, DETACHED if held.loses_its_port(ip, whole) else {})
            for ip in whole[nova.IPS]
        ),
    ]


def make_way(server: Server, old: Obj) -> None:
    store, going = server.store, volumes_that_go(server, old)
    for volume_id in volumes_at_risk(server, old):
        disks.set_delete_on_termination(server, old, volume_id, goes=False)
    held.hold(server, server._ips_to_hold)
    store.delete(server.kind, old)
    server.removed += map(disks.subject_of, going)
    for volume_id in _passing_volumes(server, old):
        store.expect_gone(nova.ATTACHMENT, disks.attachment_of(old, volume_id, None))


def volumes_at_risk(server: Server, old: Obj) -> list[str]:
    """Those that must survive, and that Nova would delete with the old server."""
    return [one for one in _surviving_volumes(server, old) if goes_with(old, one)]


def volumes_that_go(server: Server, old: Obj) -> list[Obj]:
    surviving = _surviving_volumes(server, old)
    return [volume for volume in disks.going_with(server, old) if volume["id"] not in surviving]


def goes_with(old: Obj, volume_id: str | None) -> bool:
    return any(item["id"] == volume_id and item.get("delete_on_termination") for item in old[nova.VOLUMES])


def was_to_go_with(old: Obj, volume_id: str | None) -> bool:
    return goes_with(old, volume_id) or volume_id in heirs.inheritance_of(old).get("going", ())


def going_with_the_new(server: Server, old: Obj, boot_volume: str | None) -> list[str]:
    """The existing volumes that are to be deleted with it. The task's `terminate_volume` has a step of its own."""
    is_stated = server.terminate_volume in server.wanted
    ids = [*([] if is_stated else [boot_volume]), *(one["uuid"] for one in data_volumes(server, old))]
    return [one for one in dict.fromkeys(ids) if one and was_to_go_with(old, one)]


def old_boot_volume(server: Server, old: Obj) -> str | None:
    inheritance = heirs.inheritance_of(old)
    if nova.has_never_run(old) and (inheritance or server.wanted.get(server.boot_from_volume)):
        # It may have only data volumes yet, so its first one need not be it.
        return inheritance.get("boot_volume") or (disks.own_boot_volume(server, old) or {}).get("id")
    return disks.boot_volume_id(server, old)


def reused_boot_volume(server: Server, old: Obj) -> str | None:
    """The old one's boot volume, unless the task gives another one or an image."""
    volume_id, given = old_boot_volume(server, old), server.given(server.boot_volume)
    return volume_id if (given["id"] == volume_id if given else server.image not in server.wanted) else None


def data_volumes(server: Server, old: Obj) -> list[Obj]:
    """As items of `block_device_mapping_v2`, in the order of their devices, so that the guest's names stay."""
    if server._attachments is None:
        reply = server.store.read(nova.SERVER, "/os-volume_attachments", of=old) if old[nova.VOLUMES] else {}
        attachments = {one["volumeId"]: one for one in reply.get("volumeAttachments", ())}
        boot = old_boot_volume(server, old)
        server._attachments = [
            {**attachments.get(item["id"], {}), **item} for item in old[nova.VOLUMES] if item["id"] != boot
        ]
    in_order = sorted(server._attachments, key=lambda one: (len(device := one.get("device") or "~" * 20), device))
    return [
        disks.mapping("volume", one["id"], -1) | ({"tag": one["tag"]} if one.get("tag") else {}) for one in in_order
    ]


def _passing_volumes(server: Server, old: Obj) -> list[str]:
    return [*filter(None, [reused_boot_volume(server, old)]), *(item["uuid"] for item in data_volumes(server, old))]


def _surviving_volumes(server: Server, old: Obj) -> list[str]:
    """All but a boot volume that Nova made, that no entry lists, and that was to go with the server."""
    own, passing = disks.own_boot_volume(server, old), _passing_volumes(server, old)
    may_go = (
        own is not None
        and own["id"] not in passing
        and goes_with(old, own["id"])
        and server.wanted.get(server.terminate_volume) is not False
        and not disks.is_listed(server, own)
    )
    return [item["id"] for item in old[nova.VOLUMES] if not (own and may_go and item["id"] == own["id"])]
