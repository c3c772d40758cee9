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
        deleting="deleting",
        failed="error error_extending error_restoring error_managing",
        undeletable="error_deleting error_backing-up",
    ),
    defaults={"description": None, "metadata": {}, "attachments": [], "bootable": False, "multiattach": False,
              "consistencygroup_id": None, "group_id": None, "snapshot_id": None, "source_volid": None},
    result=f"""id name description status size metadata attachments availability_zone backup_id cluster_name
        consistency_group_id=consistencygroup_id consumes_quota created_at encryption_key_id group_id
        extended_replication_status=os-volume-replication:extended_status host=os-vol-host-attr:host
        image_id=imageRef is_bootable=bootable is_encrypted=encrypted is_multiattach=multiattach
        migration_id=os-vol-mig-status-attr:name_id migration_status=os-vol-mig-status-attr:migstat
        project_id=os-vol-tenant-attr:tenant_id provider_id replication_status
        replication_driver_data=os-volume-replication:driver_data scheduler_hints={SCHEDULER_HINTS} service_uuid
        shared_targets snapshot_id source_volume_id=source_volid updated_at user_id volume_image_metadata
        volume_type volume_type_id""",
)  # fmt: skip
VOLUME_SNAPSHOT = CinderKind(
    label="volume snapshot",
    path="/snapshots",
    envelope="snapshot",
    list_suffix="/detail",
    filters={"name": "name", "status": "status", "volume_id": "volume_id"},
    project_key="os-extended-snapshot-attributes:project_id",
    states=States(ready="available", deleting="deleting", gone="deleted", failed="error", undeletable="error_deleting"),
    deleted_with={"volume_id": VOLUME},
    guard=("volume_id", VOLUME),
    defaults={"description": None, "metadata": {}},
    result="""id name description status size metadata consumes_quota created_at group_snapshot_id is_forced=force
        progress=os-extended-snapshot-attributes:progress project_id=os-extended-snapshot-attributes:project_id
        updated_at user_id volume_id""",
)
