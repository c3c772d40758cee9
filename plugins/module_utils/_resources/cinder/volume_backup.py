"""A backup of a Cinder volume."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema.container_fields import Metadata
from ..._schema.fields import Description, Flag, Name, Setting, Text
from ..._schema.options import Control, Values
from ..._schema.outputs import ALWAYS_NULL, Output, common_outputs
from ..._schema.plan import Plan
from ..._schema.policies import Export, Info
from ..._schema.reference_fields import OnDelete, Parent, Reference, Source
from ..._schema.resource import Resource
from ..._schema.task import Context
from ..._services import cinder
from ..._services.kind import Obj
from ..._store.lookup import NotFound, named
from ..._store.unknown import UNKNOWN
from ..common import STATUS
from .attachments import attachments_of


def _namesakes_without_a_volume(context: Context) -> list[Obj]:
    name = context.wanted.get(VolumeBackup.name)
    backups = named(context.store, cinder.VOLUME_BACKUP, name, {}) if name else []
    return [backup for backup in backups if not context.lookup.by_id(cinder.VOLUME, backup["volume_id"])]


class _BackedUpVolume(Parent):
    """A backup outlives its volume, of which it then knows only the id."""

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        try:
            return super().resolve(wanted, context, live)
        except NotFound:
            if self.to.is_id(wanted):
                return wanted
            raise

    def find(self, typed: str, context: Context) -> Obj:
        try:
            return super().find(typed, context)
        except NotFound:
            for backup in _namesakes_without_a_volume(context):
                context.warn(
                    f"The {cinder.VOLUME_BACKUP.describe(backup)} stays as it is. It has outlived its volume, "
                    "so only a task that omits volume finds it."
                )
            raise


class _Base(Reference, Setting):
    """Cinder chooses the backup that an incremental one builds on, so no option states it."""


def _warn_of_a_lost_volume(resource: Resource, values: Values, backup: Obj) -> Values:
    if not resource.lookup.by_id(cinder.VOLUME, backup["volume_id"]):
        resource.warn(f"The volume that {resource.kind.describe(backup)} was made from is gone.")
    return values


class VolumeBackup(Resource):
    """Manage a backup of a Cinder volume

    Takes a backup once, and finds it by its name from then on. It stays when its volume is deleted. The option
    C(backup) of M(converge.openstack.volume) restores it into a new volume.

    A large volume may need a longer O(timeout). A task that runs out of time leaves the backup running, and the next
    run waits for that same one.
    """

    kind = cinder.VOLUME_BACKUP
    result_keys = ("volume_backup", "backup")
    holds_data = True
    affects_siblings = True
    info = Info("volume_backups", filters=[STATUS])
    export = Export(tidy=_warn_of_a_lost_volume)

    name = Name(aliases=["display_name"])
    volume = _BackedUpVolume(
        "The name or id of the volume. Once that is deleted, omit it or give its id.", cinder.VOLUME, immutable=True
    )
    snapshot = Source(
        "The name or id of a snapshot of the volume, to back up in place of its present content.",
        cinder.VOLUME_SNAPSHOT,
        within=volume,
    )
    description = Description(spelling=str.strip, aliases=["display_description"])
    metadata = Metadata(requires="3.43")
    is_incremental = Flag(
        "Whether to store only what has changed since the volume's latest backup, which then cannot be deleted before "
        "this one.",
        wire="incremental",
        aliases=["incremental"],
        creation_only=True,
    )
    availability_zone = Text(
        "The availability zone of the backup service, if it is not that of the volume.",
        str.strip,
        creation_only=True,
        requires="3.51",
    )
    force = Control("Take the backup even if the volume is attached.")

    base = _Base(
        "",
        cinder.VOLUME_BACKUP,
        wire=cinder.BASE_BACKUP,
        creation_only=True,
        on_delete=OnDelete.BLOCK,
        blocks=lambda backup: backup["has_dependent_backups"],
    )

    outputs = (
        *common_outputs("id name created_at description metadata status updated_at links"),
        Output("availability_zone", str, "The availability zone of the service that keeps it."),
        Output("container", str, "Where the backup service keeps it."),
        Output("data_timestamp", str, "The moment whose data it holds. For a snapshot's, when that was taken."),
        Output("encryption_key_id", str, "Its encryption key."),
        Output("fail_reason", str, "Why it failed."),
        Output("force", bool, ALWAYS_NULL, computed=lambda _backup: None),
        Output("has_dependent_backups", bool, "Whether incremental backups build on it."),
        Output("is_incremental", bool, "Whether it builds on an earlier backup."),
        Output("object_count", int, "The number of pieces that it is stored in."),
        Output("project_id", str, "The project that owns it.", wire="os-backup-project-attr:project_id"),
        Output("size", int, "The size of its volume when it was taken, in GB."),
        Output("snapshot_id", str, "The snapshot that it was taken from."),
        Output("user_id", str, "The user who created it. For admins."),
        Output("volume_id", str, "Its volume, which may no longer exist."),
        Output("volume_name", str, ALWAYS_NULL, computed=lambda _backup: None),
    )

    def check(self, plan: Plan) -> None:
        if plan.live:
            return
        for backup in _namesakes_without_a_volume(self):
            raise Failure(
                f"The {self.kind.describe(backup)} has outlived its volume, and may be all that is left of it, so no "
                "new backup takes its name. To keep it, omit volume. To back up the new volume, choose another name."
            )
        if plan.values.get(self.snapshot) or self.wanted[self.force]:
            return
        if attachments_of(self.store, volume := self.required(self.volume)):
            raise Failure(
                f"The {cinder.VOLUME.describe(volume)} is attached, so it may change while it is read. "
                "Back up a snapshot of it, or set force: true."
            )

    def foresee(self, plan: Plan) -> None:
        if plan.values.get(self.is_incremental):
            volume = self.required(self.volume)
            if not self.store.list_all(self.kind, {"volume_id": volume["id"]}):
                raise Failure(f"The {cinder.VOLUME.describe(volume)} has no backup for an incremental one to build on.")

    def creation_body(self, plan: Plan, body: Obj) -> Obj:
        return {**body, "force": True} if self.wanted[self.force] else body

    def predict(self, obj: Obj) -> Obj:
        volume = self.lookup.by_id(cinder.VOLUME, obj["volume_id"])
        return {"size": volume["size"] if volume else UNKNOWN, "is_incremental": bool(obj.get("incremental"))}
