"""A Manila share."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.container_fields import Metadata
from ..._schema.fields import ADMIN, Description, Flag, Integer, Name, Setting, Text, updates
from ..._schema.options import Empty, Values
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Change, Plan
from ..._schema.policies import Export, Info
from ..._schema.reference_fields import OnDelete, Reference, Source
from ..._schema.resource import Resource
from ..._schema.task import Context
from ..._services import manila
from ..._services.kind import Obj
from ..._store.unknown import known, placeholder
from ..common import refuse_unknown_zone, without_outgrown_size, write_metadata_by_key

_PROTOCOLS = spellings.OneOf("NFS", "CIFS", "CEPHFS", "GLUSTERFS", "HDFS", "MAPRFS")
_AFFINITY_KEYS = ("__affinity_same_host", "__affinity_different_host")


def _affinity(share: Obj) -> list[str]:
    return [key for key in _AFFINITY_KEYS if key in share["metadata"]]


class _Zone(Text):
    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        """After a failover the share reports the zone of the promoted replica."""
        if live and live[self.wire] != wanted and live["has_replicas"]:
            replicas = context.store.list_all(manila.SHARE_REPLICA, {"share_id": live["id"]})
            if any(replica[self.wire] == wanted for replica in replicas):
                return live[self.wire]
        return wanted


class Share(Resource):
    """Manage a Manila share

    Creates, resizes, changes and deletes a shared file system, and returns where to mount it.
    """

    kind = manila.SHARE
    holds_data = True

    name = Name()
    description = Description()
    share_protocol = Text(
        "The protocol. Needed for creation, except from a snapshot.",
        _PROTOCOLS,
        wire="share_proto",
        aliases=["share_proto"],
        immutable=True,
        on_empty=Empty.OMITTED,
    )
    size = Integer(
        "The size in GB. The share is extended or shrunk to it. Needed for creation, except from a snapshot.",
        minimum=1,
        may_be_rounded_up=True,
    )
    share_type = Reference(
        "The name or id of the share type.",
        manila.SHARE_TYPE,
        wire="share_type",
        also_reported_as="share_type_name",
        immutable=True,
        on_empty=Empty.OMITTED,
    )
    snapshot = Source(
        "The name or id of a share snapshot to create it from.", manila.SHARE_SNAPSHOT, aliases=["snapshot_id"]
    )
    is_public = Flag("Whether other projects can see it. By default, only an admin may set V(true).", set_by=ADMIN)
    # Manila and its drivers begin their own keys with two underscores.
    # Replacing the whole would drop those, and sending them again is forbidden.
    metadata = Metadata(
        is_service_key=lambda key: key.startswith("__"), allows_empty_values=False, update=write_metadata_by_key
    )
    share_network = Reference(
        "The name or id of the share network, for a type with share servers.",
        manila.SHARE_NETWORK,
        aliases=["share_network_id"],
        immutable=True,
        on_delete=OnDelete.BLOCK,
    )
    availability_zone = _Zone(
        "The availability zone, or that of one of its replicas.",
        str.strip,
        immutable=True,
        on_empty=Empty.OMITTED,
        typical_values=["nova"],
    )

    share_group_id = Setting("place in a share group", cannot_be_carried=True)
    affinity = Setting("affinity to other shares", reads=_affinity, cannot_be_carried=True)

    info = Info("shares", by=[share_network])
    export = Export(tidy=lambda resource, values, obj: without_outgrown_size(resource, values, obj, resource.size))
    outputs = (
        *common_outputs(
            "id name created_at description metadata project_id status user_id links availability_zone size"
        ),
        Output("access_rules_status", str, "The combined state of its access rules."),
        Output("display_description", str, "The same as C(description).", wire="description"),
        Output("display_name", str, "The same as C(name).", wire="name"),
        Output("export_locations", list, "Where to mount it, each with C(path) and C(preferred)."),
        Output("has_replicas", bool, "Whether it has replicas."),
        Output("host", str, "The back end that holds it. For admins."),
        Output(
            "is_creating_new_share_from_snapshot_supported",
            bool,
            "Whether its snapshots can become shares.",
            wire="create_share_from_snapshot_support",
        ),
        Output(
            "is_mounting_snapshot_supported",
            bool,
            "Whether its snapshots can be mounted.",
            wire="mount_snapshot_support",
        ),
        Output("is_public", bool, "Whether other projects can see it."),
        Output("is_replicated", bool, "The same as C(has_replicas).", wire="has_replicas"),
        Output(
            "is_reverting_to_snapshot_supported",
            bool,
            "Whether it can go back to a snapshot.",
            wire="revert_to_snapshot_support",
        ),
        Output("is_snapshot_supported", bool, "Whether it can have snapshots.", wire="snapshot_support"),
        Output("is_soft_deleted", bool, "Whether it is in the recycle bin."),
        Output("progress", str, "How far its creation has come."),
        Output("replication_type", str, "How it is replicated."),
        Output("scheduled_to_be_deleted_at", str, "When the recycle bin drops it."),
        Output("share_group_id", str, "Its share group."),
        Output("share_network_id", str, "Its share network."),
        Output("share_protocol", str, "Its protocol.", wire="share_proto"),
        Output("share_server_id", str, "Its share server. For admins."),
        Output("share_type", str, "The id of its type."),
        Output("share_type_name", str, "The name of its type."),
        Output("snapshot_id", str, "The snapshot that it was made from."),
        Output("source_backup_id", str, "The backup that it was last restored from."),
        Output("source_share_group_snapshot_member_id", str, "The part of a group snapshot that it was made from."),
        Output("task_state", str, "The state of its migration."),
        Output("volume_type", str, "An old name for C(share_type_name)."),
    )

    def check(self, plan: Plan) -> None:
        missing = [field.name for field in (self.share_protocol, self.size) if field not in plan.values]
        if plan.live is None and missing and not self.given(self.snapshot):
            raise Failure(f"To create the share, give {' and '.join(missing)}.")

    def foresee(self, plan: Plan) -> None:
        if plan.live:
            return
        values = plan.values
        refuse_unknown_zone(self, values.get(self.availability_zone))
        if snapshot := self.given(self.snapshot):
            return self._foresee_copy(values, snapshot)
        share_type = self.lookup.by_id(manila.SHARE_TYPE, values.get(self.share_type) or "default")
        if share_type and (needs_network := share_type[manila.HANDLES_SERVERS]) != bool(values.get(self.share_network)):
            advice = "needs a share_network" if needs_network else 'takes no share network: set share_network: ""'
            raise Failure(f'The share type "{share_type["name"]}" {advice}.')

    def creation_body(self, plan: Plan, body: Obj) -> Obj:
        """Manila takes neither size nor protocol from the snapshot by itself, and answers 500 without a size."""
        snapshot = self.given(self.snapshot)
        return {"size": snapshot["size"], "share_proto": snapshot["share_proto"], **body} if snapshot else body

    def predict(self, obj: Obj) -> Obj:
        locations = {"export_locations": [{"path": placeholder(), "preferred": True}]}
        if original := self._original():
            inherited = ("share_type", "share_network_id", "replication_type")
            return {**locations, **{key: original.get(key) for key in inherited}}
        default = self.lookup.default_of(manila.SHARE_TYPE) or {}
        is_stated = "id" not in obj and obj.get("share_type") not in (None, default.get("id"))
        specs = ((self.lookup.by_id(manila.SHARE_TYPE, obj["share_type"]) or {}) if is_stated else default).get(
            "optional_extra_specs"
        )
        replication = {"replication_type": specs.get("replication_type")} if isinstance(specs, dict) else {}
        return {**locations, **replication, "share_type": default.get("id")}

    @updates(size)
    def _resize(self, live: Obj, changes: list[Change]) -> None:
        action = "shrink" if isinstance(changes[0].before, int) and changes[0].after < changes[0].before else "extend"
        self.store.call(self.kind, live, "POST", "/action", {action: {"new_size": changes[0].after}})

    def _original(self) -> Obj | None:
        snapshot = self.given(self.snapshot)
        return snapshot and self.lookup.by_id(self.kind, snapshot["share_id"])

    def _foresee_copy(self, values: Values, snapshot: Obj) -> None:
        size, protocol = known((snapshot["size"], snapshot["share_proto"]))
        if known(values.get(self.size, size)) < size or values.get(self.share_protocol, protocol) != protocol:
            raise Failure(f"A share from this snapshot must be {protocol} and at least {size} GB.")
        original = self._original()
        for field in (self.share_type, self.availability_zone):
            if original and values.get(field, original[field.wire]) != known(original[field.wire]):
                raise Failure(
                    f"The new share must have the {field.name} of {self.kind.describe(original)}, its source."
                )
