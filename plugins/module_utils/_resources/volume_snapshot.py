"""A snapshot of a Cinder volume."""

from __future__ import annotations

from .._reconcile.container_fields import Metadata
from .._reconcile.fields import Text, Values
from .._reconcile.listing import Listing
from .._reconcile.managing import Manage
from .._reconcile.plan import Plan
from .._reconcile.reference_fields import Reference
from .._reconcile.resource import Resource, name_field
from .._services import cinder
from .._services.kind import Obj
from .common import write_metadata


class VolumeSnapshot(Resource):
    module = "volume_snapshot"
    kind = cinder.VOLUME_SNAPSHOT
    result_keys = ("snapshot", "volume_snapshot")
    fields = (
        name_field(kind, aliases=["display_name"]),
        Reference("volume", cinder.VOLUME, parent=True, needed=True, immutable=True),
        Text("description", str.strip, aliases=["display_description"]),
        Metadata("metadata", update=write_metadata),
    )
    switches = {"force": {"type": "bool", "default": False}}
    holds_data = True

    def check(self, plan: Plan, live: Obj | None) -> None:
        if live is None and not self.params["force"] and self.parent("volume")["attachments"]:
            self.kind.require(self.cloud.operation, "3.66", "A snapshot of an attached volume without force: true")

    def creation_fields(self, values: Values) -> Obj:
        return {"force": True} if self.params["force"] else {}  # from 3.66, false is refused

    def predict(self, obj: Obj) -> Obj:
        return {"size": self.parent("volume")["size"]}


MANAGE = Manage(VolumeSnapshot)
LIST = Listing(
    VolumeSnapshot, "volume_snapshots", options={"status": {"type": "str"}}, switches={"details": {"type": "bool"}}
)
