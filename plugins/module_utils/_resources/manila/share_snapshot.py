"""A snapshot of a Manila share."""

from __future__ import annotations

from ..._schema.fields import Description, Name
from ..._schema.options import Control
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Plan
from ..._schema.policies import Info
from ..._schema.reference_fields import OnDelete, Parent
from ..._schema.resource import Resource
from ..._services import manila
from ..._services.kind import Obj


class ShareSnapshot(Resource):
    """Manage a snapshot of a Manila share

    Takes a snapshot once, and finds it by its name from then on.
    """

    kind = manila.SHARE_SNAPSHOT
    result_keys = ("snapshot",)
    holds_data = True
    info = Info("snapshots")

    name = Name()
    share = Parent("The name or id of the share.", manila.SHARE, immutable=True, on_delete=OnDelete.BLOCK)
    description = Description()
    force = Control("Take the snapshot even if the share is busy.")

    outputs = (
        *common_outputs("id name created_at description metadata project_id status user_id links size"),
        Output("display_description", str, "The same as C(description).", wire="description"),
        Output("display_name", str, "The same as C(name).", wire="name"),
        Output("provider_location", str, "Where the back end keeps it. For admins."),
        Output("share_id", str, "Its share."),
        Output("share_proto", str, "The protocol of its share."),
        Output("share_size", int, "The size of its share when it was taken, in GB."),
    )

    def creation_body(self, plan: Plan, body: Obj) -> Obj:
        return {**body, "force": True} if self.wanted[self.force] else body

    def predict(self, obj: Obj) -> Obj:
        share = self.lookup.by_id(manila.SHARE, obj["share_id"])
        return (
            {"size": share["size"], "share_size": share["size"], "share_proto": share["share_proto"]} if share else {}
        )
