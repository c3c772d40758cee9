"""A snapshot of a Cinder volume."""

from __future__ import annotations

from ..._schema.container_fields import Metadata
from ..._schema.fields import Description, Name
from ..._schema.options import Control
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Plan
from ..._schema.policies import Info
from ..._schema.reference_fields import OnDelete, Parent
from ..._schema.resource import Resource
from ..._services import cinder
from ..._services.kind import Obj
from ..common import DETAILS, STATUS, write_metadata


class VolumeSnapshot(Resource):
    """Manage a snapshot of a Cinder volume

    Takes a snapshot once, and finds it by its name from then on.
    """

    kind = cinder.VOLUME_SNAPSHOT
    result_keys = ("volume_snapshot", "snapshot")
    holds_data = True
    info = Info("volume_snapshots", filters=[STATUS], switches=[DETAILS])

    name = Name(aliases=["display_name"])
    volume = Parent("The name or id of the volume.", cinder.VOLUME, immutable=True, on_delete=OnDelete.CASCADE_IF_ASKED)
    description = Description(spelling=str.strip, aliases=["display_description"])
    metadata = Metadata(update=write_metadata)
    force = Control(
        "Take the snapshot even if the volume is attached. From Cinder API version 3.66 that is always allowed."
    )

    outputs = (
        *common_outputs("id name created_at description metadata status updated_at user_id size"),
        Output("consumes_quota", bool, "Whether it counts against the quota."),
        Output("group_snapshot_id", str, "The group snapshot that it is a part of."),
        Output("is_forced", bool, "Whether it was forced, if Cinder shows that.", wire="force"),
        Output("progress", str, "How far its creation has come.", wire="os-extended-snapshot-attributes:progress"),
        Output("project_id", str, "The project that owns it.", wire="os-extended-snapshot-attributes:project_id"),
        Output("volume_id", str, "Its volume."),
    )

    def check(self, plan: Plan) -> None:
        if plan.live is None and not self.wanted[self.force] and self.required(self.volume)["attachments"]:
            self.store.require(self.kind, "3.66", "A snapshot of an attached volume without force: true")

    def creation_body(self, plan: Plan, body: Obj) -> Obj:
        return {**body, "force": True} if self.wanted[self.force] else body  # from 3.66, false is refused

    def predict(self, obj: Obj) -> Obj:
        volume = self.lookup.by_id(cinder.VOLUME, obj["volume_id"])
        return {"size": volume["size"]} if volume else {}
