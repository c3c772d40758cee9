"""A volume's attachments, as `volume` and `server_volume` both need to see them."""

from __future__ import annotations

from ..._cloud.errors import Failure
from ..._services import cinder, nova
from ..._services.kind import Obj
from ..._store.live import LiveStore
from ..._store.unknown import UNKNOWN


def attachments_of(store: LiveStore, volume: Obj) -> list[Obj]:
    return store.embedded(nova.ATTACHMENT, nova.ATTACHMENT.of_volume(volume), {"volumeId": volume["id"]})


def with_attachments(store: LiveStore, volume: Obj) -> Obj:
    """The volume, with the attachments that a dry run has added or removed."""
    listed = {item["server_id"]: item for item in volume["attachments"]}
    servers = [attachment["server_id"] for attachment in attachments_of(store, volume)]
    if set(servers) == set(listed):
        return volume
    planned = {"id": volume["id"], "attachment_id": UNKNOWN, "device": UNKNOWN}
    attachments = [listed.get(server) or {**planned, "server_id": server, "instance_id": server} for server in servers]
    return {**volume, "attachments": attachments, "status": "in-use" if servers else "available"}


def refuse_to_detach_boot_disk(store: LiveStore, volume: Obj, attachment: Obj) -> None:
    what = cinder.VOLUME.describe(volume)
    server = attachment["server_id"] and store.get(nova.SERVER, {"id": attachment["server_id"]})
    if not server:
        raise Failure(f"Cannot detach {what}: Nova knows no server {attachment['server_id']} that this login can see.")
    # Only admins are told the root device. A server without an image boots from its first disk.
    roots = [server.get("OS-EXT-SRV-ATTR:root_device_name")] if server.get("OS-EXT-SRV-ATTR:root_device_name") else []
    if not server["image"] and attachment.get("device") in (roots or ("/dev/vda", "/dev/sda", "/dev/xvda", "/dev/hda")):
        raise Failure(f"Cannot detach {what}: it is the boot disk of {nova.SERVER.describe(server)}.")
