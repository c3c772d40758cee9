"""Those of an image's options that Glance shows in another form than it takes."""

from __future__ import annotations

from typing import Any

from ..._schema.container_fields import TextDictionary
from ..._schema.fields import OMITTED, Flag, NotReproducible
from ..._schema.options import Params
from ..._schema.task import Context
from ..._services.kind import Obj
from .image_outputs import IMAGE_OUTPUTS

_SERVICE_PREFIXES = ("os_glance", "owner_specified.", "cinder_encryption_", "hw_ephemeral_encryption_secret")
_SERVICE_KEYS = {
    "stores", "kernel_id", "ramdisk_id", "signature_verified",
    # Nova's snapshots:
    "image_type", "image_state", "image_location", "instance_uuid", "base_image_ref", "boot_roles", "user_id",
    "owner_id", "owner_user_name", "owner_project_name", "block_device_mapping", "bdm_v2", "root_device_name",
}  # fmt: skip


def is_service_key(key: str) -> bool:
    return key in _SERVICE_KEYS or key.startswith(_SERVICE_PREFIXES)


class State(NotReproducible):
    def type_spec(self) -> Params:
        return {"type": "str", "default": "present", "choices": ["present", "absent", "inactive"]}

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        return wanted if wanted == "inactive" or (live and self.read(live) == "inactive") else OMITTED

    def read(self, obj: Obj) -> Any:
        return "inactive" if obj["status"] == "deactivated" else "present"

    def predict(self, after: Any) -> Obj:
        return {"status": "deactivated" if after == "inactive" else "active"}


class IsPublic(NotReproducible, Flag):
    def read(self, obj: Obj) -> Any:
        return obj["visibility"] == "public"

    def body(self, after: Any, before: Any) -> Obj:
        return self.predict(after)

    def predict(self, after: Any) -> Obj:
        return {"visibility": "public" if after else "private"}


class HasProperties(TextDictionary):
    def agrees(self, wanted: Any, obj: Obj) -> bool:
        view = {**obj, **{output.name: output.value(obj) for output in IMAGE_OUTPUTS}}
        found = {key: str(view[key]) for key in wanted if view.get(key) is not None}
        return self.key(found) == self.key(wanted)
