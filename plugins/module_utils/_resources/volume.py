"""A Cinder volume."""

from __future__ import annotations

from collections.abc import Sequence

from .._cloud.errors import Failure, doing
from .._reconcile.container_fields import Dictionary, Metadata
from .._reconcile.fields import Flag, Integer, Text, Values, respell
from .._reconcile.listing import Listing
from .._reconcile.managing import Manage
from .._reconcile.plan import Change, Plan
from .._reconcile.reference_fields import Reference, Source
from .._reconcile.resource import Dependents, Resource, name_field
from .._reconcile.spellings import lower, one_of
from .._reconcile.unknown import is_unknown
from .._services import cinder, glance, nova
from .._services.kind import Obj
from .attachments import attachments_of, refuse_to_detach_boot_disk, with_attachments
from .common import write_metadata


class Volume(Resource):
    def _extend(self, live: Obj, changes: list[Change]) -> None:
        self.cloud.call(self.kind, live, "POST", "/action", {"os-extend": {"new_size": changes[0].after}})

    def _retype(self, live: Obj, changes: list[Change]) -> None:
        retype = {"new_type": changes[0].after, "migration_policy": _migration_policy(self.params)}
        self.cloud.call(self.kind, live, "POST", "/action", {"os-retype": retype})

    def _set_bootable(self, live: Obj, changes: list[Change]) -> None:
        action = {"os-set_bootable": {"bootable": changes[0].after}}
        self.cloud.call(self.kind, live, "POST", "/action", action, repeatable=True)

    def _follows_the_type(self, live: Obj, changes: list[Change]) -> None:
        """Nothing to send: `check` has seen to it that the volume's type gives the wanted value."""

    module = "volume"
    kind = cinder.VOLUME
    result_keys = ("volume",)
    fields = (
        name_field(kind, aliases=["display_name"]),
        Text("description", str.strip, aliases=["display_description"]),
        Reference("volume_type", cinder.VOLUME_TYPE, wire="volume_type", stores="name",
                  also_reported_as="volume_type_id", update=_retype),
        Integer("size", minimum=1, update=_extend),
        Text("availability_zone", str.strip, immutable=True, cleared=None, usual=["nova"]),
        Source("snapshot", cinder.VOLUME_SNAPSHOT, aliases=["snapshot_id"]),
        Source("volume", cinder.VOLUME, wire="source_volid", aliases=["source_vol_id"]),
        Source("image", glance.IMAGE, wire="imageRef", aliases=["image_id"]),
        Text("consistency_group_id", lower, wire="consistencygroup_id", immutable=True, cleared=None),
        Metadata("metadata", service_keys={"attached_mode", "readonly"}, update=write_metadata),
        Flag("is_bootable", wire="bootable", aliases=["bootable"], after_creation=True, update=_set_bootable),
        Flag("is_multiattach", wire="multiattach", after_creation=True, update=_follows_the_type, exported=False),
        Dictionary("scheduler_hints", wire=cinder.SCHEDULER_HINTS, creation_only=True),
    )  # fmt: skip
    switches = {
        "migration_policy": {"type": "str", "default": "never"},
        "detach": {"type": "bool", "default": False},
        "cascade": {"type": "bool", "default": False},
    }
    exclusive = (("image", "snapshot", "volume"),)
    blocked_by = (Dependents(cinder.VOLUME_SNAPSHOT, "volume_id"),)
    unblocking = " Set cascade: true to delete the snapshots too."
    holds_data = True

    @classmethod
    def parse(cls, params: Values) -> Values:
        _migration_policy(params)
        return super().parse(params)

    def complete(self, obj: Obj) -> Obj:
        return with_attachments(self.cloud, obj)

    def check(self, plan: Plan, live: Obj | None) -> None:
        size = plan.change_of("size")
        if live is None and not size and not self._original():
            raise Failure("To create the volume, give size.")
        if live and size:
            self._refuse_shrinking(live, size.after)
            if live["attachments"]:
                self.kind.require(self.cloud.operation, "3.42", "Extending an attached volume")
        if "is_multiattach" in self.wanted and (plan.change_of("is_multiattach") or plan.change_of("volume_type")):
            self._check_multiattach(plan.values.get("volume_type") or (live or self.server_defaults({}))["volume_type"])

    def check_replacement(self, creation: Plan, old: Obj) -> None:
        values, source = creation.values, self.given("snapshot") or self.given("volume") or self.given("image") or {}
        self._refuse_shrinking(old, values["size"])
        if zone := values.get("availability_zone"):
            self.kind.require_availability_zone(self.cloud.operation, zone)
        image_size = max(source.get("min_disk") or 0, (source.get("virtual_size") or source.get("size") or 0) / 2**30)
        if values["size"] < (image_size if "image" in values else source.get("size", 0)):
            raise Failure(f"The new volume's size of {values['size']} GB is too small for its source.")
        original = self._original() or {}
        for option in ("availability_zone", *(["volume_type"] if "snapshot" in values else [])):
            if original and values.get(option, original[option]) != original[option]:
                raise Failure(f'The new volume must have the {option} of its source, "{original[option]}".')
        if group := values.get("consistency_group_id"):
            with doing(f"find consistency group {group}"):
                self.kind.request(self.cloud.operation, "GET", f"/consistencygroups/{group}")

    def server_defaults(self, obj: Obj) -> Obj:
        original = self._original() or {}
        default_type = original.get("volume_type") or (self.references.default_of(cinder.VOLUME_TYPE) or {}).get("name")
        return {**self.kind.defaults, "volume_type": default_type}

    def predict(self, obj: Obj) -> Obj:
        source, original = self.given("snapshot") or self.given("volume") or {}, self._original() or {}
        return {
            "size": obj.get("size") or source["size"],
            "bootable": bool(obj.get("imageRef") or original.get("bootable")),
            "multiattach": bool(self._multiattach_by_type(obj["volume_type"])),
        }

    def attached_to(self, live: Obj) -> str | None:
        return " and ".join(f"server {item['server_id']}" for item in live["attachments"]) or None

    def blockers(self, live: Obj) -> Sequence[Dependents]:
        if self.params["cascade"] and self.params["state"] == "absent":
            self.unblocking = " With cascade, Cinder deletes only snapshots that are available or in state error."
            return (
                Dependents(cinder.VOLUME_SNAPSHOT, "volume_id", lambda s: s["status"] not in ("available", "error")),
            )
        return self.blocked_by

    def delete(self, live: Obj) -> None:
        what = self.kind.describe(live)
        if group := live.get("group_id") or live.get("consistencygroup_id"):
            raise Failure(f"Cannot delete {what}: it belongs to group {group}.")
        attachments = attachments_of(self.cloud, live)
        if attachments and not self.params["detach"]:
            raise Failure(f"Cannot delete {what}: it is attached to {self.attached_to(live)}. Set detach: true to "
                          "detach it first.")  # fmt: skip
        for attachment in attachments:
            refuse_to_detach_boot_disk(self.cloud, live, attachment)
        for attachment in attachments:
            with doing(f"detach {what} from server {attachment['server_id']}"):
                self.cloud.delete(nova.ATTACHMENT, attachment)
            self.cloud.await_gone(nova.ATTACHMENT, attachment)
        self.cloud.delete(self.kind, live, {"cascade": "true"} if self.params["cascade"] else None)

    def _original(self) -> Obj | None:
        """The volume that a new one is a copy of, directly or through a snapshot."""
        snapshot = self.given("snapshot")
        return self.cloud.get(self.kind, {"id": snapshot["volume_id"]}) if snapshot else self.given("volume")

    def _refuse_shrinking(self, live: Obj, size: int) -> None:
        if not is_unknown(live["size"]) and size < live["size"]:
            raise Failure(f"The {self.kind.describe(live)} cannot shrink from size {live['size']} to {size} GB.")

    def _multiattach_by_type(self, type_name: str | None) -> bool | None:
        """None where the cloud hides a type's properties."""
        specs = type_name and self.references.require(self.field("volume_type"), type_name).get("extra_specs")
        return specs.get("multiattach") == "<is> True" if isinstance(specs, dict) else None

    def _check_multiattach(self, type_name: str | None) -> None:
        if self._multiattach_by_type(type_name) == (not self.wanted["is_multiattach"]):
            does = "does not allow" if self.wanted["is_multiattach"] else "always allows"
            raise Failure(f'The option is_multiattach follows from volume_type, and "{type_name}" {does} multiattach.')


def _migration_policy(params: Values) -> str:
    return respell("migration_policy", one_of("never", "on-demand"), params.get("migration_policy") or "never")


MANAGE = Manage(Volume)
LIST = Listing(Volume, "volumes", options={"status": {"type": "str"}}, switches={"details": {"type": "bool"}})
