"""The image properties of a Cinder volume."""

from __future__ import annotations

from typing import Any

from ..._schema.container_fields import TextDictionary
from ..._schema.fields import updates
from ..._schema.options import Params
from ..._schema.plan import Change
from ..._services import cinder
from ..._services.kind import Obj
from .existing_volume import OnAVolume, volume_name
from .volume import Volume


class _SomeKeys(TextDictionary):
    def type_spec(self) -> Params:
        return {**super().type_spec(), "required": True}

    def read(self, obj: Obj) -> Any:
        return obj.get(self.wire) or {}

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        return {**(current or {}), **wanted}


class VolumeImageMetadata(OnAVolume):
    """Set image properties of a Cinder volume

    They tell Nova how a server that boots from the volume treats it, as C(hw_disk_bus) does.
    """

    kind = cinder.EXISTING_VOLUME
    outputs = Volume.outputs

    name = volume_name()
    image_metadata = _SomeKeys(
        "Keys to set. Other keys stay. Numbers and booleans are stored as text.", wire="volume_image_metadata"
    )

    found_by = ((name,),)

    @updates(image_metadata)
    def _set_keys(self, live: Obj, changes: list[Change]) -> None:
        action = {"os-set_image_metadata": {"metadata": self.wanted[self.image_metadata]}}
        self.store.call(self.kind, live, "POST", "/action", action, repeatable=True)
