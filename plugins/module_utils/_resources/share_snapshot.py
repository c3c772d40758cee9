"""A snapshot of a Manila share."""

from __future__ import annotations

from .._reconcile.fields import Text, Values
from .._reconcile.listing import Listing
from .._reconcile.managing import Manage
from .._reconcile.reference_fields import Reference
from .._reconcile.resource import Resource, name_field
from .._services import manila
from .._services.kind import Obj


class ShareSnapshot(Resource):
    module = "share_snapshot"
    kind = manila.SHARE_SNAPSHOT
    result_keys = ("snapshot",)
    fields = (
        name_field(kind),
        Reference("share", manila.SHARE, parent=True, needed=True, immutable=True),
        Text("description"),
    )
    switches = {"force": {"type": "bool", "default": False}}
    holds_data = True

    def creation_fields(self, values: Values) -> Obj:
        return {"force": True} if self.params["force"] else {}

    def predict(self, obj: Obj) -> Obj:
        share = self.parent("share")
        return {"size": share["size"], "share_size": share["size"], "share_proto": share["share_proto"]}


MANAGE = Manage(ShareSnapshot)
LIST = Listing(ShareSnapshot, "snapshots")
