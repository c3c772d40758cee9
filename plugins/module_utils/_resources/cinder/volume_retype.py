"""The type of a Cinder volume."""

from __future__ import annotations

from ..._schema.fields import updates
from ..._schema.options import Control, Empty
from ..._schema.outputs import Output
from ..._schema.plan import Change
from ..._schema.reference_fields import Reference
from ..._services import cinder
from ..._services.kind import Obj
from .existing_volume import OnAVolume, volume_name
from .volume import Volume, retype


class VolumeRetype(OnAVolume):
    """Give a Cinder volume another type

    The same as the option C(volume_type) of M(converge.openstack.volume), for a volume that must exist.
    """

    kind = cinder.EXISTING_VOLUME

    name = volume_name()
    new_type = Reference(
        "The name or id of the volume type.",
        cinder.VOLUME_TYPE,
        wire="volume_type",
        stores="name",
        also_reported_as="volume_type_id",
        required_to_create=True,
        on_empty=Empty.REFUSED,
    )
    migration_policy = Control(
        "Whether the data may move to another back end.", type="str", default="never", choices=["never", "on-demand"]
    )

    found_by = ((name, new_type),)
    outputs = (
        *Volume.outputs,
        Output("bootable", bool, "The same as C(is_bootable)."),
        Output("consistencygroup_id", str, "The same as C(consistency_group_id)."),
        Output("encrypted", bool, "The same as C(is_encrypted)."),
        Output("source_volid", str, "The same as C(source_volume_id)."),
    )

    @updates(new_type)
    def _retype(self, live: Obj, changes: list[Change]) -> None:
        retype(self, live, changes[0].after, self.wanted[self.migration_policy])
