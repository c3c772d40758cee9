"""A Cinder volume."""

from __future__ import annotations

from functools import partial
from typing import Any

from ..._cloud.errors import Failure, doing
from ..._schema import spellings
from ..._schema.container_fields import Dictionary, Metadata
from ..._schema.fallout import Affected, Fate
from ..._schema.fields import Description, Flag, Integer, Name, Setting, Text, updates
from ..._schema.options import Control, Empty
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Change, Plan
from ..._schema.policies import Export, Info
from ..._schema.reference_fields import Reference, Source
from ..._schema.resource import Resource
from ..._services import cinder, glance, nova
from ..._services.kind import Obj, Visibility, path_segment
from ..._store.unknown import UNKNOWN, known
from ..common import DETAILS, STATUS, refuse_unknown_zone, without_outgrown_size, write_metadata
from .attachments import attachments_of, refuse_to_detach_boot_disk, with_attachments

# Cinder copies these from the image itself. All other image metadata says how a server treats the disk.
_PROVENANCE = {
    "checksum",
    "container_format",
    "disk_format",
    "image_id",
    "image_name",
    "min_disk",
    "min_ram",
    "signature_verified",
    "size",
}


def _image_properties(volume: Obj) -> Obj:
    properties = volume.get("volume_image_metadata")
    return (
        {key: properties[key] for key in properties if key not in _PROVENANCE} if isinstance(properties, dict) else {}
    )


def retype(resource: Resource, live: Obj, new_type: str, migration_policy: str) -> None:
    action = {"os-retype": {"new_type": new_type, "migration_policy": migration_policy}}
    resource.store.call(resource.kind, live, "POST", "/action", action)


class _ImageProperties(Setting):
    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        return {**(current or {}), **wanted}

    def predict(self, after: Any) -> Obj:
        return {"volume_image_metadata": after}


class Volume(Resource):
    """Manage a Cinder volume

    Creates, extends, retypes, changes and deletes a block storage volume.
    """

    kind = cinder.VOLUME
    holds_data = True
    info = Info("volumes", filters=[STATUS], switches=[DETAILS])

    name = Name(aliases=["display_name"])
    description = Description(spelling=str.strip, aliases=["display_description"])
    volume_type = Reference(
        "The name or id of the volume type. Another one retypes the volume.",
        cinder.VOLUME_TYPE,
        wire="volume_type",
        stores="name",
        also_reported_as="volume_type_id",
        on_empty=Empty.OMITTED,
    )
    size = Integer(
        "The size in GB. It only grows, also while attached. Needed for creation, except from a snapshot, a volume or "
        "a backup.",
        minimum=1,
        may_be_rounded_up=True,
    )
    availability_zone = Text(
        "The availability zone.", str.strip, immutable=True, on_empty=Empty.OMITTED, typical_values=["nova"]
    )
    snapshot = Source(
        "The name or id of a volume snapshot to create it from.", cinder.VOLUME_SNAPSHOT, aliases=["snapshot_id"]
    )
    volume = Source(
        "The name or id of a volume to clone.", cinder.VOLUME, wire="source_volid", aliases=["source_vol_id"]
    )
    image = Source("The name or id of an image to create it from.", glance.IMAGE, wire="imageRef", aliases=["image_id"])
    backup = Source(
        "The name or id of a volume backup to restore into it. It gets the metadata of the backed-up volume, but not "
        "its type. An existing volume is never overwritten.",
        cinder.VOLUME_BACKUP,
        aliases=["backup_id"],
        requires="3.47",
    )
    consistency_group_id = Text(
        "The id of its consistency group.", spellings.lower, wire="consistencygroup_id", immutable=True, cleared=None
    )
    metadata = Metadata(
        is_service_key={"attached_mode", "readonly", cinder.RESTORED_FROM}.__contains__,
        update=partial(write_metadata, sent_again=[cinder.RESTORED_FROM]),
    )
    is_bootable = Flag("Whether a server can boot from it.", wire="bootable", aliases=["bootable"], after_creation=True)
    is_read_only = Flag(
        "Whether servers get it read-only. It can change only while the volume is not attached.",
        wire=cinder.IS_READ_ONLY,
        after_creation=True,
    )
    is_multiattach = Flag(
        "Whether it can be attached to several servers. This follows from the type, so the task only checks it.",
        wire="multiattach",
        after_creation=True,
        exported=False,
    )
    scheduler_hints = Dictionary("Hints for Cinder's scheduler.", wire=cinder.SCHEDULER_HINTS, creation_only=True)
    migration_policy = Control(
        "Whether a retype may move the data to another back end, which is V(never) or V(on-demand).",
        type="str",
        default="never",
        spelling=spellings.OneOf("never", "on-demand"),
    )
    detach = Control("With O(state=absent), first detach it from its servers through Nova.")
    cascade = Control("With O(state=absent), delete its snapshots too.")

    image_properties = _ImageProperties(reads=_image_properties, after_creation=True)
    group_id = Setting("place in a volume group", cannot_be_carried=True)

    exclusive = ((image, snapshot, volume, backup),)
    export = Export(tidy=lambda resource, values, obj: without_outgrown_size(resource, values, obj, resource.size))
    outputs = (
        *common_outputs(
            "id name created_at description metadata status updated_at user_id links availability_zone size"
        ),
        Output(
            "attachments",
            list,
            "Its attachments, each with C(id), C(attachment_id), C(server_id), C(instance_id) and C(device).",
        ),
        Output("backup_id", str, "The backup that it was last restored from."),
        Output("cluster_name", str, "The cluster that serves it. For admins."),
        Output("consistency_group_id", str, "Its consistency group.", wire="consistencygroup_id"),
        Output("consumes_quota", bool, "Whether it counts against the quota."),
        Output("encryption_key_id", str, "Its encryption key."),
        Output(
            "extended_replication_status",
            str,
            "Details of its replication.",
            wire="os-volume-replication:extended_status",
        ),
        Output("group_id", str, "Its volume group."),
        Output("host", str, "The back end that holds it. For admins.", wire="os-vol-host-attr:host"),
        Output("image_id", str, "The image that it was made from.", wire="imageRef"),
        Output("is_bootable", bool, "Whether a server can boot from it.", wire="bootable"),
        Output("is_encrypted", bool, "Whether it is encrypted.", wire="encrypted"),
        Output("is_multiattach", bool, "Whether several servers can have it attached.", wire="multiattach"),
        Output("is_read_only", bool, "Whether servers get it read-only.", wire=cinder.IS_READ_ONLY),
        Output(
            "migration_id",
            str,
            "Its id on the back end after a migration. For admins.",
            wire="os-vol-mig-status-attr:name_id",
        ),
        Output(
            "migration_status", str, "The state of its migration. For admins.", wire="os-vol-mig-status-attr:migstat"
        ),
        Output("project_id", str, "The project that owns it.", wire="os-vol-tenant-attr:tenant_id"),
        Output("provider_id", str, "Its id on the back end. For admins."),
        Output(
            "replication_driver_data",
            str,
            "The driver's data about its replication.",
            wire="os-volume-replication:driver_data",
        ),
        Output("replication_status", str, "The state of its replication."),
        Output(
            "scheduler_hints",
            dict,
            "Hints that the scheduler got, if Cinder shows them.",
            wire="OS-SCH-HNT:scheduler_hints",
        ),
        Output("service_uuid", str, "The volume service in charge of it."),
        Output("shared_targets", bool, "Whether it shares its iSCSI target with others."),
        Output("snapshot_id", str, "The snapshot that it was made from."),
        Output("source_volume_id", str, "The volume that it was cloned from.", wire="source_volid"),
        Output("volume_image_metadata", dict, "The properties of the image that it was made from."),
        Output("volume_type", str, "The name of its type."),
        Output("volume_type_id", str, "The id of its type."),
    )

    def enrich(self, obj: Obj) -> Obj:
        restored_from = obj["metadata"].get(cinder.RESTORED_FROM)
        return with_attachments(self.store, {**obj, "backup_id": restored_from} if restored_from else obj)

    def check(self, plan: Plan) -> None:
        size, live = plan.change_of(self.size), plan.live
        if live is None and not size and not self._original() and not self.given(self.backup):
            raise Failure("To create the volume, give size.")
        if live and size and live["attachments"]:
            self.store.require(self.kind, "3.42", "Extending an attached volume")
        if live and plan.change_of(self.is_read_only) and live["attachments"]:
            servers = " and ".join(self._servers(live))
            raise Failure(f"Cannot change is_read_only of {self.kind.describe(live)}: it is attached to {servers}.")
        if self.is_multiattach in self.wanted and (
            plan.change_of(self.is_multiattach) or plan.change_of(self.volume_type)
        ):
            self._check_multiattach(plan.after(self.volume_type) or self._default_type())
        if (old := live or plan.replaces) and size and known(size.after) < known(old["size"]):
            raise Failure(f"The {self.kind.describe(old)} cannot shrink from size {old['size']} to {size.after} GB.")

    def foresee(self, plan: Plan) -> None:
        if plan.live:
            return
        values, original = plan.values, self._original() or {}
        refuse_unknown_zone(self, values.get(self.availability_zone))
        if group := values.get(self.consistency_group_id):
            with doing(f"find consistency group {group}"):
                self.store.read(self.kind, f"/consistencygroups/{path_segment(known(group))}")
        if self.size in values and known(values[self.size]) < self._smallest_size():
            raise Failure(f"The new volume's size of {values[self.size]} GB is too small for its source.")
        for field in (self.availability_zone, *([self.volume_type] if self.snapshot in values else [])):
            if original and values.get(field, original[field.wire]) != known(original[field.wire]):
                raise Failure(f'The new volume must have the {field.name} of its source, "{original[field.wire]}".')

    def predict(self, obj: Obj) -> Obj:
        source, original = self._source(), self._original() or {}
        return {
            **({"size": source["size"]} if source else {}),
            "volume_type": self._default_type(),
            "bootable": bool(self.wanted.get(self.image) or original.get("bootable")),
            "multiattach": bool(self._multiattach_by_type(obj.get("volume_type") or self._default_type())),
        }

    def follow_creation(self, plan: Plan, obj: Obj) -> Obj:
        """Only the restoration shows whether a backup is of a boot disk."""
        return self.store.expect(self.kind, obj, {"bootable": UNKNOWN}) if plan.values.get(self.backup) else obj

    def fallout(self, live: Obj) -> list[Affected]:
        fate = Fate.DELETED if self.is_absent and self.wanted[self.detach] else Fate.USING
        return [
            Affected(nova.ATTACHMENT, one, fate, needs_no_mark=True, words=f"server {one['server_id']}")
            for one in attachments_of(self.store, live)
        ]

    def delete(self, live: Obj) -> None:
        what = self.kind.describe(live)
        if group := live.get("group_id") or live.get("consistencygroup_id"):
            raise Failure(f"Cannot delete {what}: it belongs to group {group}.")
        attachments = attachments_of(self.store, live)
        if attachments and not self.wanted[self.detach]:
            servers = " and ".join(self._servers(live))
            raise Failure(f"Cannot delete {what}: it is attached to {servers}. Set detach: true to detach it first.")
        if self.cascades:
            self._await_deletable_snapshots(live)
        for attachment in attachments:
            refuse_to_detach_boot_disk(self.store, live, attachment)
        for attachment in attachments:
            with doing(f"detach {what} from server {attachment['server_id']}"):
                self.store.delete(nova.ATTACHMENT, attachment)
            self.store.await_gone(nova.ATTACHMENT, attachment)
        self.store.delete(self.kind, live, {"cascade": "true"} if self.cascades else None)

    @updates(size)
    def _extend(self, live: Obj, changes: list[Change]) -> None:
        self.store.call(self.kind, live, "POST", "/action", {"os-extend": {"new_size": changes[0].after}})

    @updates(volume_type)
    def _retype(self, live: Obj, changes: list[Change]) -> None:
        retype(self, live, changes[0].after, self.wanted[self.migration_policy])

    @updates(is_bootable)
    def _set_bootable(self, live: Obj, changes: list[Change]) -> None:
        self._act(live, {"os-set_bootable": {"bootable": changes[0].after}})

    @updates(is_read_only)
    def _set_read_only(self, live: Obj, changes: list[Change]) -> None:
        self._act(live, {"os-update_readonly_flag": {"readonly": changes[0].after}})

    @updates(image_properties)
    def _set_image_properties(self, live: Obj, changes: list[Change]) -> None:
        self._act(live, {"os-set_image_metadata": {"metadata": changes[0].after}})

    @updates(is_multiattach)
    def _follow_the_type(self, live: Obj, changes: list[Change]) -> None:
        """Nothing to send: `check` has seen to it that the volume's type gives the wanted value."""

    def _servers(self, live: Obj) -> list[str]:
        return [f"server {item['server_id']}" for item in live["attachments"]]

    def _act(self, live: Obj, action: Obj) -> None:
        self.store.call(self.kind, live, "POST", "/action", action, repeatable=True)

    def _await_deletable_snapshots(self, live: Obj) -> None:
        kind = cinder.VOLUME_SNAPSHOT
        for listed in self.store.list_all(kind, {"volume_id": live["id"]}, Visibility.VISIBLE):
            snapshot = self.store.settle(kind, listed)
            if snapshot and snapshot["status"] not in ("available", "error"):
                raise Failure(
                    f"Cannot delete {self.kind.describe(live)}: it is in use by {kind.describe(snapshot)}. "
                    "With cascade, Cinder deletes only snapshots that are available or in state error."
                )

    def _source(self) -> Obj | None:
        return self.given(self.snapshot) or self.given(self.volume) or self.given(self.backup)

    def _original(self) -> Obj | None:
        """The volume that a new one is a copy of, directly or through a snapshot."""
        snapshot = self.given(self.snapshot)
        return self.lookup.by_id(self.kind, snapshot["volume_id"]) if snapshot else self.given(self.volume)

    def _smallest_size(self) -> float:
        if image := self.given(self.image):
            size_in_bytes = known(image.get("virtual_size") or image.get("size") or 0)
            return max(known(image.get("min_disk") or 0), size_in_bytes / 2**30)
        return known((self._source() or {}).get("size", 0))

    def _default_type(self) -> str | None:
        return (self._original() or {}).get("volume_type") or (self.lookup.default_of(cinder.VOLUME_TYPE) or {}).get(
            "name"
        )

    def _multiattach_by_type(self, type_name: str | None) -> bool | None:
        """None where the cloud hides a type or its properties."""
        volume_type = self.lookup.by_name_or_id(cinder.VOLUME_TYPE, type_name, {}) if type_name else None
        specs = (volume_type or {}).get("extra_specs")
        return specs.get("multiattach") == "<is> True" if isinstance(specs, dict) else None

    def _check_multiattach(self, type_name: str | None) -> None:
        if self._multiattach_by_type(type_name) == (not self.wanted[self.is_multiattach]):
            does = "does not allow" if self.wanted[self.is_multiattach] else "always allows"
            raise Failure(f'The option is_multiattach follows from volume_type, and "{type_name}" {does} multiattach.')
