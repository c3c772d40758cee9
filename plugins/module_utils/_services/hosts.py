"""The processes of Nova and Cinder on each host, which those call services."""

from __future__ import annotations

from .._cloud.operation import Operation
from .cinder import CINDER
from .kind import Kind, Obj, same_names
from .nova import NOVA

DISABLED = "disabled"


class HostServiceKind(Kind):
    """Neither API can read a single one."""

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        return {**raw, "name": raw["binary"], "id": str(raw.get("id") or f"{raw['binary']} on {raw['host']}")}

    def describe(self, obj: Obj) -> str:
        return f'{self.label} "{obj["binary"]}" on {obj["host"]}'

    def get(self, operation: Operation, known: Obj) -> Obj | None:
        listed = self.list_all(operation, {key: known[key] for key in self.filters if key in known})
        return next((one for one in listed if one["id"] == known["id"]), None)


class ComputeServiceKind(HostServiceKind):
    service = NOVA

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        self.require(operation, "2.53", f"Changing a {self.label}")
        reason = {"disabled_reason": fields["disabled_reason"]} if fields["disabled_reason"] else {}
        self.call(operation, obj, "PUT", "", {"status": fields["status"], **reason})
        return None


class VolumeServiceKind(HostServiceKind):
    service = CINDER

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        reason = {"disabled_reason": fields["disabled_reason"]} if fields["disabled_reason"] else {}
        action = "disable-log-reason" if reason else "disable" if fields["status"] == DISABLED else "enable"
        body = {"host": obj["host"], "binary": obj["binary"], **reason}
        self.request(operation, "PUT", f"{self.path}/{action}", body=body)
        return None


COMPUTE_SERVICE = ComputeServiceKind(
    label="compute service",
    path="/os-services",
    envelope="service",
    filters=same_names("binary host"),
    project_key=None,
)
VOLUME_SERVICE = VolumeServiceKind(
    label="volume service",
    path="/os-services",
    envelope="service",
    filters=same_names("binary host"),
    project_key=None,
)
