"""Glance: images."""

from __future__ import annotations

from typing import ClassVar

from .._cloud.endpoints import Service
from .._cloud.errors import Failure, suppress_status
from .._cloud.operation import Operation
from .._cloud.waiting import Wait
from .cinder import VOLUME
from .kind import Kind, Obj, Phase, States, Visibility, path_segment

PAGE_SIZE = 1000  # the default is 25
HAS_DATA = "_has_data"  # in an image: the data is there, or on its way
FROM_VOLUME = "_volume_id"  # in a creation: Cinder makes the image from this volume
# An image's other keys are its properties.
OWN_KEYS = frozenset({
    "id", "name", "status", "visibility", "protected", "os_hidden", "tags", "owner", "disk_format", "container_format",
    "min_disk", "min_ram", "size", "virtual_size", "checksum", "os_hash_algo", "os_hash_value", "created_at",
    "updated_at", "locations", "direct_url", "self", "file", "schema",
})  # fmt: skip
_COMPANIONS = ("kernel_id", "ramdisk_id")
_WITHOUT_DATA = ("queued", "uploading")  # the second: it is staged, and awaits its import


class ImageKind(Kind):
    service = Service("Glance", ("image",), "v2")
    tag_filter = "tag"
    keeps_removed_keys = True
    hidden_ones: ClassVar[Obj | None] = {"os_hidden": "true"}

    def preferred(self, namesakes: list[Obj]) -> list[Obj]:
        return [image for image in namesakes if not image.get("os_hidden")] or namesakes

    def list_parameters(self, filters: Obj) -> Obj:
        # Without an operator of ours, whatever precedes a colon in the name is taken for one.
        return {**{key: f"eq:{value}" for key, value in filters.items()}, "limit": PAGE_SIZE}

    def project_filter(self, operation: Operation, visibility: Visibility) -> Obj:
        return {"owner": operation.project_id} if visibility is Visibility.OWN else {}

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        properties = {key: value for key, value in raw.items() if key not in OWN_KEYS}
        has_data = raw["status"] in ("saving", "importing", "active", "deactivated")
        return {**dict.fromkeys(_COMPANIONS), **raw, "properties": properties, HAS_DATA: has_data}

    def phase(self, obj: Obj) -> Phase:
        """An import begins some time after it was accepted, and one that fails may stay `importing` for ever."""
        if obj["status"] in _WITHOUT_DATA and obj.get("os_glance_import_task"):
            return Phase.BUSY
        if obj["status"] == "importing" and obj.get("os_glance_failed_import"):
            return Phase.FAILED
        return super().phase(obj)

    def is_unusable(self, obj: Obj) -> bool:
        return obj["status"] in (*_WITHOUT_DATA, "deactivated")

    def explain(self, operation: Operation, obj: Obj, *, this_task_only: bool) -> str | None:
        if store := obj.get("os_glance_failed_import"):
            return f'the import into store "{store}" failed. Check the source and disk_format'
        return None

    def create(self, operation: Operation, body: Obj) -> Obj:
        return self._copy_volume(operation, body) if FROM_VOLUME in body else super().create(operation, body)

    def creation_request(self, operation: Operation, fields: Obj) -> Obj:
        owner = {"owner": operation.project_id} if operation.acts_for_another_project else {}
        own = {key: value for key, value in fields.items() if key != "properties"}
        return {**fields.get("properties", {}), **own, **owner}

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        """`add` also overwrites. Removing a key that is gone is an error, so the request is not repeated blindly."""
        values = {key: value for key, value in fields.items() if key != "properties"}
        if "properties" in fields:
            values = {**dict.fromkeys(obj["properties"]), **fields["properties"], **values}
        patch = [
            {"path": "/" + key.replace("~", "~0").replace("/", "~1")}
            | ({"op": "remove"} if value is None else {"op": "add", "value": value})
            for key, value in values.items()
            if value != obj.get(key)
        ]
        headers = {"Content-Type": "application/openstack-images-v2.1-json-patch"}
        reply = self.request(
            operation, "PATCH", self.url(obj, obj["id"]), body=patch, headers=headers, repeatable=False
        )
        return self.adapt(reply, obj)

    def _copy_volume(self, operation: Operation, body: Obj) -> Obj:
        """Cinder makes the image, which looks like any empty one until the data begins to arrive."""
        request = {"image_name": body["name"], **{key: body[key] for key in ("disk_format", "container_format")}}
        scope = operation.project_id if operation.acts_for_another_project else None  # the token's project owns it
        reply = VOLUME.call(
            operation, {"id": body[FROM_VOLUME]}, "POST", "/action", {"os-volume_upload_image": request}, scope=scope
        )
        known, wait = {"id": reply["os-volume_upload_image"]["image_id"]}, Wait(operation.deadline, "Cinder's upload")
        while (image := self.get(operation, known)) and not image[HAS_DATA]:
            wait.pause(image["status"])
        if image is None:
            raise Failure(f"Cinder could not copy volume {body[FROM_VOLUME]}, and has deleted the image again.")
        return image

    def _list(self, operation: Operation, query: Obj, visibility: Visibility, parameters: Obj) -> list[Obj]:
        """A name also finds a hidden image, unless one that is not hidden has it."""
        found = super()._list(operation, query, visibility, parameters)
        if not found and "name" in query:
            found = super()._list(operation, query, visibility, {**parameters, "os_hidden": "true"})
        return found

    def is_granted(self, operation: Operation, obj: Obj) -> bool:
        with suppress_status(403, 404):
            path = f"/members/{path_segment(operation.project_id)}"
            return (
                obj.get("visibility") == "shared"
                and self.call(operation, obj, "GET", path, None)["status"] == "accepted"
            )
        return False


IMAGE = ImageKind(
    label="image",
    path="/images",
    list_envelope="images",
    project_key="owner",
    is_shared=lambda image: image.get("visibility") in ("public", "community"),
    states=States(
        ready="active queued uploading deactivated",
        abortable="queued uploading saving importing",  # the first two are busy while an import is pending
        failed="killed",
        gone="deleted pending_delete",
    ),
    defaults={"tags": [], "properties": {}, "protected": False, "os_hidden": False, "min_disk": 0, "min_ram": 0,
              "kernel_id": None, "ramdisk_id": None, HAS_DATA: False},
)  # fmt: skip
