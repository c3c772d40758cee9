"""What only a cloud's operators do in Cinder: encrypt a type, and take over or give up a disk of a back end."""

from __future__ import annotations

from .._cloud.errors import Refused, suppress_status
from .._cloud.operation import Operation
from .cinder import VOLUME, CinderKind, VolumeKind
from .kind import Conflict, Obj, States, Visibility


class EncryptionKind(CinderKind):
    """A type has at most one. Without it, the reply is empty."""

    keeps_reasons = False
    deletes_at_once = True

    def conflict(self, error: Refused) -> Conflict | None:
        return None

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        return {**raw, "id": raw["encryption_id"], "name": None}

    def _list(self, operation: Operation, query: Obj, visibility: Visibility, parameters: Obj) -> list[Obj]:
        with suppress_status(404):
            reply = self.request(operation, "GET", self.url(query))
            return [self.adapt(reply, query)] if reply else []
        return []

    def get(self, operation: Operation, known: Obj) -> Obj | None:
        return next(iter(self.list_all(operation, known)), None)

    def create(self, operation: Operation, body: Obj) -> Obj:
        """The reply repeats the request."""
        made = super().create(operation, body)
        return self.get(operation, made) or made


class ManagedVolumeKind(VolumeKind):
    """The same volumes as `VOLUME`, made from a disk that exists, and deleted without that disk."""

    def create(self, operation: Operation, body: Obj) -> Obj:
        self.require(operation, "3.8", "Managing a volume")
        scope = operation.project_id if operation.acts_for_another_project else None
        reply = self.request(operation, "POST", "/manageable_volumes", body={"volume": body}, scope=scope)
        return self.adapt(reply["volume"], body)

    def delete(self, operation: Operation, obj: Obj, query: Obj | None = None) -> None:
        self.call(operation, obj, "POST", "/action", {"os-unmanage": None}, repeatable=True)


def disks_on(operation: Operation, host: str) -> list[Obj]:
    """Those that a back end lists. Some drivers can manage a disk but list none, and Cinder then answers 400."""
    found: list[Obj] = []
    with suppress_status(400):
        while page := MANAGED_VOLUME.request(
            operation, "GET", "/manageable_volumes/detail", query={"host": host, "offset": len(found)}
        )["manageable-volumes"]:
            if page[0] in found:
                break  # the driver has no pages
            found += page
    return found


ENCRYPTION = EncryptionKind(
    label="encryption",
    path="/types/{volume_type_id}/encryption",
    envelope="encryption",
    filters={},
    project_key=None,
    unique=True,
    defaults={"cipher": None, "key_size": None, "deleted": False, "deleted_at": None},
)
MANAGED_VOLUME = ManagedVolumeKind(
    label=VOLUME.label,
    path=VOLUME.path,
    envelope=VOLUME.envelope,
    list_suffix=VOLUME.list_suffix,
    filters=VOLUME.filters,
    project_key=VOLUME.project_key,
    defaults=VOLUME.defaults,
    states=States(
        ready="available in-use reserved",
        lasting="backing-up uploading awaiting-transfer maintenance retyping",
        deleting="unmanaging",
        failed="error error_extending error_restoring error_managing error_deleting error_backing-up",
    ),
)
