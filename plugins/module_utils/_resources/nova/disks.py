"""What a server boots from, and its volumes."""

from __future__ import annotations

import functools
from fnmatch import fnmatchcase
from typing import Any

from ..._cloud.errors import Failure
from ..._schema.fallout import Affected, Fate, Subject
from ..._schema.fields import DeletesData, NotReproducible
from ..._schema.marks import InMetadata
from ..._schema.options import Control
from ..._schema.reference_fields import ReferenceSet, Source
from ..._schema.resource import Resource
from ..._schema.task import Context
from ..._services import cinder, nova
from ..._services.kind import Obj, Visibility
from ..._store.lookup import NotFound, only_one
from ..._store.unknown import UNKNOWN, is_unknown, placeholder
from ..cinder.attachments import with_attachments

IMAGE_EXCLUDE = Control(
    "Where O(image) is a pattern, images with this text in their name do not match it.",
    name="image_exclude",
    type="str",
    default="(deprecated)",
)


class Image(Source):
    def find(self, typed: str, context: Context) -> Obj:
        try:
            return super().find(typed, context)
        except NotFound:
            listed = context.store.list_all(self.to, {}, Visibility.VISIBLE) if set(typed) & set("*?[") else []
            matching = [
                image
                for image in listed
                if fnmatchcase(image["name"] or "", typed)
                and context.wanted[IMAGE_EXCLUDE] not in (image["name"] or "")
                and context.store.is_usable(self.to, image)
            ]
            if image := only_one(self.to, matching, f'the pattern "{typed}"'):
                context.lookup.remember_meaning(self.to, typed, image["id"])
                return image
            raise


class Volumes(NotReproducible, ReferenceSet):
    """Only ever adds."""

    def read(self, obj: Obj) -> Any:
        return [volume["id"] for volume in obj[nova.VOLUMES]]

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        return super().resolve(wanted, context, live and {self.wire: self.read(live)})

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        return list(dict.fromkeys([*(current or ()), *wanted]))


class TerminateVolume(NotReproducible, DeletesData):
    """`Server.enrich` gives the live value, which is None for a server that boots from no volume."""

    def read(self, obj: Obj) -> Any:
        return obj.get(self.wire)

    def current(self, wanted: Any, obj: Obj) -> Any:
        return wanted if self.read(obj) is None else self.read(obj)


def mapping(source_type: str, source_id: str, boot_index: int, **more: Any) -> Obj:
    """An item of Nova's `block_device_mapping_v2`."""
    place = {"source_type": source_type, "uuid": source_id, "destination_type": "volume", "boot_index": boot_index}
    return {**place, "delete_on_termination": False, **more}


def attached(resource: Resource, server: Obj) -> list[Obj]:
    """The server's list of volumes, with those that a dry run has attached or detached."""
    listed = [attachment_of(server, item["id"], item.get("delete_on_termination")) for item in server[nova.VOLUMES]]
    attachments = resource.store.embedded(nova.ATTACHMENT, listed, {"server_id": server["id"]})
    return [{"id": one["volumeId"], "delete_on_termination": one.get("delete_on_termination")} for one in attachments]


def refuse_volumes_in_use(resource: Resource, ids: list[str]) -> None:
    for found in filter(None, (resource.lookup.by_id(cinder.VOLUME, volume_id) for volume_id in ids)):
        volume = with_attachments(resource.store, resource.store.await_ready(cinder.VOLUME, found))
        if volume["attachments"] and not volume["multiattach"]:
            server = volume["attachments"][0]["server_id"]
            raise Failure(f"The {cinder.VOLUME.describe(volume)} is in use by server {server}.")


def expect_attached(resource: Resource, server: Obj, mappings: list[Obj]) -> None:
    def new_volume(item: Obj, volume_id: str) -> list[tuple[Obj | None, Obj]]:
        type_name = item.get("volume_type") or (resource.lookup.default_of(cinder.VOLUME_TYPE) or {}).get("name")
        made = {"id": volume_id, "name": "", "size": item["volume_size"], "bootable": True, "imageRef": item["uuid"]}
        return [(None, {**made, "volume_type": type_name or UNKNOWN})]

    for item in (item for item in mappings if item["destination_type"] == "volume"):
        volume_id = placeholder(is_id=True) if item["source_type"] == "image" else item["uuid"]
        if item["source_type"] == "image":
            resource.store.expect_along(cinder.VOLUME, functools.partial(new_volume, item, volume_id))
        resource.store.expect(nova.ATTACHMENT, attachment_of(server, volume_id, item["delete_on_termination"]), {})


def going_with(resource: Resource, server: Obj) -> list[Obj]:
    ids = [item["id"] for item in server[nova.VOLUMES] if item.get("delete_on_termination")]
    return list(filter(None, (resource.lookup.by_id(cinder.VOLUME, volume_id) for volume_id in ids)))


def fallout(resource: Resource, server: Obj) -> list[Affected]:
    whole, going = nova.SERVER.key(server["id"]), going_with(resource, server)
    own = own_boot_volume(resource, server)
    attachments = (
        attachment_of(server, item["id"], item.get("delete_on_termination")) for item in server[nova.VOLUMES]
    )
    return [
        *(Affected(nova.ATTACHMENT, one, Fate.DELETED, needs_no_mark=True) for one in attachments),
        *(Affected(cinder.VOLUME, one, Fate.DELETED, part_of=whole if one == own else None) for one in going),
        *([Affected(cinder.VOLUME, own, Fate.SPARED)] if own else []),
    ]


def subject_of(volume: Obj) -> Subject:
    return Subject("volume", volume["name"] or "", volume["id"])


def own_boot_volume(resource: Resource, server: Obj) -> Obj | None:
    """The one that Nova made for `boot_from_volume`: the boot disk, if it is not older than the server and unnamed."""
    volume_id = boot_volume_id(resource, server)
    volume = volume_id and resource.lookup.by_id(cinder.VOLUME, volume_id)
    if not volume or volume["name"]:
        return None
    is_planned = is_unknown(volume["id"])
    return volume if is_planned or str(volume["created_at"])[:19] >= str(server["created"])[:19] else None


def is_listed(resource: Resource, volume: Obj) -> bool:
    """Whether it is in any set or the task's set lists it, which makes it the user's own, whoever made it."""
    is_a_member = InMetadata().sets_of(volume.get("metadata"), volume["id"])
    return bool(is_a_member) or resource.lookup.wanted_for(cinder.VOLUME, volume["id"]) is not None


def boot_volume_id(resource: Resource, server: Obj) -> str | None:
    """Only admins are told the root device. It is the one whose name comes first."""
    ids = [] if server["image"] else [item["id"] for item in server[nova.VOLUMES]]
    if len(ids) <= 1 or is_unknown(server["id"]):
        return next(iter(ids), None)
    devices = {
        volume["id"]: attachment["device"]
        for volume in filter(None, (resource.lookup.by_id(cinder.VOLUME, volume_id) for volume_id in ids))
        for attachment in volume["attachments"]
        if attachment["server_id"] == server["id"]
    }
    if not all(map(devices.get, ids)):  # Cinder shows no attachments of a shelved server
        reply = resource.store.read(nova.SERVER, "/os-volume_attachments", of=server)
        devices = {one["volumeId"]: one.get("device") for one in reply.get("volumeAttachments", ())}
    named = [(len(device), device, volume_id) for volume_id, device in devices.items() if device]
    return min(named)[2] if named else ids[0]


def boot_volume_goes(resource: Resource, server: Obj, *, expected: bool) -> bool | None:
    """Whether Nova would delete the boot volume with the server, or None if there is none.

    Telling it from other volumes takes requests. Nova usually lists it first, which is relied on only where a mistake
    would keep the volume.
    """
    goes = {item["id"]: bool(item.get("delete_on_termination")) for item in server[nova.VOLUMES]}
    if server["image"] or not goes:
        return None
    first = next(iter(goes.values()))
    if (first and expected) or len(set(goes.values())) == 1:
        return first
    return goes.get(str(boot_volume_id(resource, server)))


def require_terminate_volume(resource: Resource, server: Obj) -> None:
    what = f"Changing terminate_volume of {nova.SERVER.describe(server)}"
    resource.store.require(nova.SERVER, "2.85", what)


def set_delete_on_termination(resource: Resource, server: Obj, volume_id: str | None = None, *, goes: bool) -> None:
    """By default, of the boot volume."""
    attachment = attachment_of(server, volume_id or str(boot_volume_id(resource, server)), not goes)
    resource.store.update(nova.ATTACHMENT, attachment, {"delete_on_termination": goes})


def with_boot_volume_kept(resource: Resource, server: Obj) -> Obj:
    kept = boot_volume_id(resource, server)
    volumes = [{**one, "delete_on_termination": False} if one["id"] == kept else one for one in server[nova.VOLUMES]]
    return {**server, nova.VOLUMES: volumes}


def attachment_of(server: Obj, volume_id: str, goes_with_it: bool | None) -> Obj:
    ends = {"server_id": server["id"], "volumeId": volume_id}
    state = {"status": "attached", "device": UNKNOWN, "delete_on_termination": goes_with_it}
    return {**ends, **state, "id": nova.ATTACHMENT.id_of(ends)}
