"""What a server boots from, and its volumes."""

from __future__ import annotations

from fnmatch import fnmatchcase
from typing import Any

from ..._cloud.errors import Failure
from ..._schema.fallout import Affected, Fate, Subject
from ..._schema.fields import UNREPORTED
from ..._schema.options import Switch
from ..._schema.reference_fields import ReferenceSet, Source
from ..._schema.resource import Resource
from ..._schema.task import Context
from ..._services import cinder, nova
from ..._services.kind import Obj, Visibility
from ..._store.lookup import NotFound, only_one
from ..._store.unknown import UNKNOWN, is_unknown, placeholder
from ..cinder.attachments import with_attachments

IMAGE_EXCLUDE = Switch(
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
                return image
            raise

    def body(self, after: Any, before: Any) -> Obj:
        return {}


class Volumes(ReferenceSet):
    """Only ever adds."""

    def read(self, obj: Obj) -> Any:
        return [volume["id"] for volume in obj[nova.VOLUMES]]

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        return super().resolve(wanted, context, live and {self.wire: self.read(live)})

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        return list(dict.fromkeys([*(current or ()), *wanted]))

    def portable(self, obj: Obj) -> Any:
        return UNREPORTED

    def body(self, after: Any, before: Any) -> Obj:
        return {}


def mapping(source_type: str, source_id: str, boot_index: int, **more: Any) -> Obj:
    """An item of Nova's `block_device_mapping_v2`."""
    place = {"source_type": source_type, "uuid": source_id, "destination_type": "volume", "boot_index": boot_index}
    return {**place, "delete_on_termination": False, **more}


def attached(resource: Resource, server: Obj) -> list[Obj]:
    """The server's list of volumes, with those that a dry run has attached or detached."""
    listed = [_attachment(server, item["id"], item.get("delete_on_termination")) for item in server[nova.VOLUMES]]
    attachments = resource.store.embedded(nova.ATTACHMENT, listed, {"server_id": server["id"]})
    return [{"id": one["volumeId"], "delete_on_termination": one.get("delete_on_termination")} for one in attachments]


def refuse_volumes_in_use(resource: Resource, ids: list[str]) -> None:
    for found in filter(None, (resource.lookup.by_id(cinder.VOLUME, volume_id) for volume_id in ids)):
        volume = with_attachments(resource.store, resource.store.await_ready(cinder.VOLUME, found))
        if volume["attachments"] and not volume["multiattach"]:
            server = volume["attachments"][0]["server_id"]
            raise Failure(f"The {cinder.VOLUME.describe(volume)} is in use by server {server}.")


def attach(resource: Resource, server: Obj, volume_id: str) -> None:
    made = resource.store.create(nova.ATTACHMENT, {"server_id": server["id"], "volumeId": volume_id})
    resource.store.await_outcome(nova.ATTACHMENT, made, is_current=True)


def expect_attached(resource: Resource, server: Obj, mappings: list[Obj]) -> None:
    store = resource.store
    for item in (item for item in mappings if item["destination_type"] == "volume"):
        volume_id = item["uuid"]
        if item["source_type"] == "image":
            volume_id = placeholder(is_id=True)
            made = {"id": volume_id, "name": "", "size": item["volume_size"], "status": "available", "bootable": True}
            owner = {str(cinder.VOLUME.project_key): store.operation.project_id, "volume_type": UNKNOWN}
            store.expect(cinder.VOLUME, {**cinder.VOLUME.defaults, **made, **owner}, {})
        store.expect(nova.ATTACHMENT, _attachment(server, volume_id, item["delete_on_termination"]), {})


def going_with(resource: Resource, server: Obj) -> list[Obj]:
    ids = [item["id"] for item in server[nova.VOLUMES] if item.get("delete_on_termination")]
    return list(filter(None, (resource.lookup.by_id(cinder.VOLUME, volume_id) for volume_id in ids)))


def fallout(resource: Resource, server: Obj) -> list[Affected]:
    whole, going = nova.SERVER.key(server["id"]), going_with(resource, server)
    own = _own_boot_volume(resource, server) if resource.task.set_name else None
    attachments = (_attachment(server, item["id"], item.get("delete_on_termination")) for item in server[nova.VOLUMES])
    return [
        *(Affected(nova.ATTACHMENT, one, Fate.DELETED, is_loose=True) for one in attachments),
        *(Affected(cinder.VOLUME, one, Fate.DELETED, part_of=whole if one == own else None) for one in going),
        *([Affected(cinder.VOLUME, own, Fate.SPARED)] if own else []),
    ]


def _own_boot_volume(resource: Resource, server: Obj) -> Obj | None:
    """The one that Nova made for `boot_from_volume`: the boot disk, if it is not older than the server and unnamed."""
    volume_id = boot_volume_id(resource, server)
    volume = volume_id and resource.lookup.by_id(cinder.VOLUME, volume_id)
    if not volume or volume["name"]:
        return None
    is_planned = is_unknown(volume["id"])
    return volume if is_planned or str(volume["created_at"])[:19] >= str(server["created"])[:19] else None


def expect_released(resource: Resource, server: Obj, going: list[Obj]) -> None:
    for item in server[nova.VOLUMES]:
        resource.store.expect_gone(nova.ATTACHMENT, _attachment(server, item["id"], None))
    for volume in going:
        resource.store.expect_gone(cinder.VOLUME, volume)
        resource.removed.append(Subject("volume", volume["name"] or "", volume["id"]))


def boot_volume_id(resource: Resource, server: Obj) -> str | None:
    """Only admins are told the root device. It is the one whose name comes first."""
    devices = [
        (attachment["device"] or "", volume["id"])
        for item in (() if server["image"] else server[nova.VOLUMES])
        if (volume := resource.lookup.by_id(cinder.VOLUME, item["id"]))
        for attachment in volume["attachments"] or [{"server_id": server["id"], "device": None}]
        if attachment["server_id"] == server["id"]
    ]
    return min(devices, key=lambda pair: (len(pair[0]), pair[0]))[1] if devices else None


def _attachment(server: Obj, volume_id: str, goes_with_it: bool | None) -> Obj:
    ends = {"server_id": server["id"], "volumeId": volume_id}
    state = {"status": "attached", "device": UNKNOWN, "delete_on_termination": goes_with_it}
    return {**ends, **state, "id": nova.ATTACHMENT.id_of(ends)}
