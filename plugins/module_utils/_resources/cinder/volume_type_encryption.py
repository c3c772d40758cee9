"""The encryption of a Cinder volume type."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema.fields import Integer, Text
from ..._schema.options import Empty
from ..._schema.plan import Plan
from ..._schema.reference_fields import Parent
from ..._schema.resource import Resource
from ..._schema.spellings import OneOf
from ..._services import cinder, cinder_operators
from ..._services.kind import Obj
from .volume_type import ENCRYPTION_OUTPUTS, refuse_while_volumes_have


class _KeySize(Integer):
    def parse(self, typed: Any) -> Any:
        if typed not in (128, 256, 512):
            raise Failure(f"Invalid {self.name}: it must be 128, 256 or 512, not {typed}.")
        return typed


class VolumeTypeEncryption(Resource):
    """Manage the encryption of a Cinder volume type

    For admins. It cannot be added, changed or removed while a volume has the type, and the task names those volumes.
    M(converge.openstack.volume_type_info) shows it.
    """

    kind = cinder_operators.ENCRYPTION
    result_keys = ("encryption",)
    outputs = ENCRYPTION_OUTPUTS
    needs_project = False
    takes_id = False

    volume_type = Parent("The name or id of the volume type.", cinder.VOLUME_TYPE)
    encryption_provider = Text("The format, such as V(luks).", str.strip, wire="provider", required_to_create=True)
    encryption_cipher = Text(
        "The cipher, such as V(aes-xts-plain64).", str.strip, wire="cipher", on_empty=Empty.REFUSED
    )
    encryption_control_location = Text(
        "Whether Nova encrypts, or the storage.",
        OneOf("front-end", "back-end"),
        wire="control_location",
        default="front-end",
    )
    encryption_key_size = _KeySize("The size of the key in bits: V(128), V(256) or V(512).", wire="key_size")

    found_by = ((volume_type,),)

    def candidates(self, parents: Obj) -> list[Obj]:
        return self.store.list_all(self.kind, parents)

    def check(self, plan: Plan) -> None:
        refuse_while_volumes_have(self, "change the encryption of", self.required(self.volume_type))

    def delete(self, live: Obj) -> None:
        refuse_while_volumes_have(self, "remove the encryption of", self.required(self.volume_type))
        super().delete(live)

    def title(self, obj: Obj) -> str:
        return self.lookup.label(cinder.VOLUME_TYPE, obj["volume_type_id"])
