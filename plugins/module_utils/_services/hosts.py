"""The processes of Nova and Cinder on each host, which those call services."""

from __future__ import annotations

from .._cloud.operation import Operation
from .cinder import CINDER
from .kind import Kind, Obj, same_names
from .nova import NOVA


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


class VolumeServiceKind(HostServiceKind):
    service = CINDER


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
