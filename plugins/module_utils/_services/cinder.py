"""Cinder: volumes, their snapshots and their types."""

from __future__ import annotations

from .._cloud.endpoints import Service
from .._cloud.operation import Operation
from .kind import Obj, States
from .storage import StorageKind

CINDER = Service(
    "Cinder",
    ("block-storage", "volumev3", "volumev2", "volume", "block-store"),
    "v3",
    newest=(3, 66),
    version_header=lambda version: {"OpenStack-API-Version": f"volume {version}"},
)
SCHEDULER_HINTS = "OS-SCH-HNT:scheduler_hints"


class CinderKind(StorageKind):
    service = CINDER
    message_filter = "resource_uuid"
    messages_since = "3.5"

    def availability_zones(self, operation: Operation) -> list[str]:
        zones = self.request(operation, "GET", "/os-availability-zone")["availabilityZoneInfo"]
        return [zone["zoneName"] for zone in zones if zone["zoneState"]["available"]]


class VolumeKind(CinderKind):
    def adapt(self, raw: Obj, context: Obj) -> Obj:
        return {
            **raw,
            "bootable": str(raw.get("bootable")).lower() == "true",
            "_is_read_only": str(raw.get("metadata", {}).get("readonly")).lower() == "true",
            "imageRef": raw.get("volume_image_metadata", {}).get("image_id"),
            "attachments": [{**item, "instance_id": item.get("server_id")} for item in raw.get("attachments", [])],
        }

    def creation_request(self, operation: Operation, fields: Obj) -> Obj:
        beside = {SCHEDULER_HINTS: fields.pop(SCHEDULER_HINTS)} if SCHEDULER_HINTS in fields else {}
        return {self.envelope: fields, **beside}


VOLUME_TYPE = CinderKind(
    label="volume type",
    path="/types",
    envelope="volume_type",
    filters={},
    project_key=None,
    is_shared=lambda _type: True,
)
VOLUME = VolumeKind(
    label="volume",
    path="/volumes",
    envelope="volume",
    list_suffix="/detail",
    filters={"name": "name", "status": "status"},
    project_key="os-vol-tenant-attr:tenant_id",
    states=States(
        ready="available in-use reserved",  # a shelved server keeps its volumes reserved
        lasting="backing-up uploading awaiting-transfer maintenance retyping",
        deleting="deleting",
        failed="error error_extending error_restoring error_managing",
        undeletable="error_deleting error_backing-up",
    ),
    defaults={"description": None, "metadata": {}, "attachments": [], "bootable": False, "multiattach": False,
              "_is_read_only": False,
              "consistencygroup_id": None, "group_id": None, "snapshot_id": None, "source_volid": None},
)  # fmt: skip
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
VOLUME_BACKUP = CinderKind(label="volume backup", path="/backups", envelope="backup", list_suffix="/detail")
