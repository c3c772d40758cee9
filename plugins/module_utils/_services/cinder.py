"""Cinder: volumes, with their snapshots, backups and types."""

from __future__ import annotations

import dataclasses

from .._cloud.endpoints import Service
from .._cloud.errors import Refused
from .._cloud.operation import Operation
from .access import AccessKind
from .kind import Conflict, Obj, States, Visibility
from .storage import StorageKind

CINDER = Service(
    "Cinder",
    ("block-storage", "volumev3", "volumev2", "volume", "block-store"),
    "v3",
    newest=(3, 66),
    version_header=lambda version: {"OpenStack-API-Version": f"volume {version}"},
)
SCHEDULER_HINTS = "OS-SCH-HNT:scheduler_hints"
IS_READ_ONLY = "_is_read_only"  # in a volume
RESTORED_FROM = "src_backup_id"  # the metadata key in which Cinder names the backup that a volume was restored from
BASE_BACKUP = "_base_id"  # the backup that an incremental one builds on
_IS_PUBLIC = "os-volume-type-access:is_public"


class CinderKind(StorageKind):
    service = CINDER
    message_filter = "resource_uuid"
    messages_since = "3.5"


class VolumeKind(CinderKind):
    def adapt(self, raw: Obj, context: Obj) -> Obj:
        return {
            **raw,
            "bootable": str(raw.get("bootable")).lower() == "true",
            IS_READ_ONLY: str(raw.get("metadata", {}).get("readonly")).lower() == "true",
            "imageRef": raw.get("volume_image_metadata", {}).get("image_id"),
            "attachments": [{**item, "instance_id": item.get("server_id")} for item in raw.get("attachments", [])],
        }

    def creation_request(self, operation: Operation, fields: Obj) -> Obj:
        beside = {SCHEDULER_HINTS: fields.pop(SCHEDULER_HINTS)} if SCHEDULER_HINTS in fields else {}
        return {self.envelope: fields, **beside}


class VolumeTypeKind(CinderKind):
    def project_filter(self, operation: Operation, visibility: Visibility) -> Obj:
        return {"is_public": "None"}  # or an administrator sees no private ones

    def conflict(self, error: Refused) -> Conflict | None:
        return None  # 409 means that the name is taken

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        return {key: value for key, value in raw.items() if key != _IS_PUBLIC}  # it repeats is_public

    def creation_request(self, operation: Operation, fields: Obj) -> Obj:
        return {self.envelope: {_IS_PUBLIC if key == "is_public" else key: value for key, value in fields.items()}}


class BackupKind(CinderKind):
    def explain(self, operation: Operation, obj: Obj, *, this_task_only: bool) -> str | None:
        return obj.get("fail_reason") or super().explain(operation, obj, this_task_only=this_task_only)

    def create(self, operation: Operation, body: Obj) -> Obj:
        """The reply has only the id and the name."""
        stated = {key: value for key, value in body.items() if key not in ("force", "incremental")}
        return {**stated, "status": "creating", **super().create(operation, body)}

    def narrowing(self, query: Obj) -> Obj:
        return query

    def _list(self, operation: Operation, query: Obj, visibility: Visibility, parameters: Obj) -> list[Obj]:
        if BASE_BACKUP in query:
            base = self.get(operation, {"id": query[BASE_BACKUP]})
            if not (base and base["has_dependent_backups"]):
                return []
            query = {"volume_id": base["volume_id"]}
        return _with_bases(super()._list(operation, query, visibility, parameters))


def _with_bases(backups: list[Obj]) -> list[Obj]:
    """Cinder shows which backups are built on, but not by which. It always builds on the one with the latest data."""
    latest: dict[str, str] = {}
    for backup in sorted(backups, key=lambda backup: (backup["data_timestamp"] or "", backup["created_at"] or "")):
        backup[BASE_BACKUP] = latest.get(backup["volume_id"]) if backup["is_incremental"] else None
        if backup["has_dependent_backups"]:
            latest[backup["volume_id"]] = backup["id"]
    return backups


VOLUME_TYPE = VolumeTypeKind(
    label="volume type",
    path="/types",
    envelope="volume_type",
    filters={},  # a member may not filter by name
    project_key=None,
    is_shared=lambda _type: True,
    unique=True,
    defaults={"description": None, "is_public": True, "extra_specs": {}, "qos_specs_id": None},
)
VOLUME_TYPE_ACCESS = AccessKind(
    of=VOLUME_TYPE,
    label="volume type access",
    path="/types/{volume_type_id}/os-volume-type-access",
    list_envelope="volume_type_access",
)
VOLUME = VolumeKind(
    label="volume",
    path="/volumes",
    envelope="volume",
    list_suffix="/detail",
    filters={"name": "name", "status": "status"},
    project_key="os-vol-tenant-attr:tenant_id",
    also_made_by=["server"],
    states=States(
        ready="available in-use reserved",  # a shelved server keeps its volumes reserved
        lasting="backing-up uploading awaiting-transfer maintenance retyping",
        deleting="deleting",
        failed="error error_extending error_restoring error_managing",
        undeletable="error_deleting error_backing-up",
    ),
    defaults={"description": None, "metadata": {}, "attachments": [], "bootable": False, "multiattach": False,
              IS_READ_ONLY: False,
              "consistencygroup_id": None, "group_id": None, "snapshot_id": None, "source_volid": None},
)  # fmt: skip
EXISTING_VOLUME = dataclasses.replace(VOLUME)  # the same volumes, for the modules that only act on one
VOLUME_SNAPSHOT = CinderKind(
    label="volume snapshot",
    path="/snapshots",
    envelope="snapshot",
    list_suffix="/detail",
    filters={"name": "name", "status": "status", "volume_id": "volume_id"},
    project_key="os-extended-snapshot-attributes:project_id",
    states=States(
        ready="available",
        lasting="backing-up",
        deleting="deleting",
        gone="deleted",
        failed="error",
        undeletable="error_deleting",
    ),
    waits_for=("volume_id", VOLUME),
    defaults={"description": None, "metadata": {}},
)
VOLUME_BACKUP = BackupKind(
    label="volume backup",
    path="/backups",
    envelope="backup",
    list_suffix="/detail",
    filters={"name": "name", "status": "status", "volume_id": "volume_id"},
    project_key="os-backup-project-attr:project_id",
    states=States(
        ready="available",
        lasting="restoring",
        deleting="deleting",
        gone="deleted",
        failed="error",
        undeletable="error_deleting",
    ),
    waits_for=("volume_id", VOLUME),
    defaults={"description": None, "metadata": {}, "snapshot_id": None, "fail_reason": None, "is_incremental": False,
              "has_dependent_backups": False},
)  # fmt: skip
VOLUME_GROUP = CinderKind(
    label="volume group", path="/groups", envelope="group", list_suffix="/detail", project_key=None
)
