"""Ironic: bare-metal nodes with their ports and port groups, and deploy templates."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from .._cloud.endpoints import Service
from .._cloud.errors import Refused, suppress_status
from .._cloud.operation import Operation
from .._cloud.secrets import masked
from .kind import Conflict, Kind, Obj, Phase, States, Visibility

IRONIC = Service(
    "Ironic",
    ("baremetal", "bare-metal"),
    "v1",
    newest=(1, 111),
    version_header=lambda version: {"X-OpenStack-Ironic-API-Version": version},
    has_secret_bodies=True,
)
HIDDEN = "******"  # what Ironic shows in place of a secret

_PASSING_STATES = re.compile(r".*ing|.* wait|.* hold|wait call-back|deploy complete|deleted")
# The disks hold what a user has put there. A failed deployment may be that of a rebuild, but has begun to overwrite.
_DEPLOYED_STATES = re.compile(r"active|error|(un)?rescu.*|servic.*|adopt.*")


def hidden(data: Any) -> Any:
    """With every secret as Ironic shows one. A cloud's policy may show some, and Ironic misses SNMP's community."""
    return masked(data, HIDDEN)


def is_deployed(node: Obj) -> bool:
    return bool(_DEPLOYED_STATES.fullmatch(node["provision_state"]))


@dataclass(eq=False, repr=False, kw_only=True)
class IronicKind(Kind):
    service = IRONIC
    deletes_at_once = True

    id_key: str = "uuid"
    project_key: str | None = None
    is_shared: Callable[[Obj], bool] | None = lambda _obj: True
    unique: bool = True
    is_named_in_paths: bool = True
    with_secrets: Sequence[str] = ()  # the fields that may hold some
    patched_by_key: Sequence[str] = ()  # dictionaries of which only the keys that change are sent

    def is_id(self, text: str) -> bool:
        return bool(self.id_shape.fullmatch(text))

    def canonical_name(self, name: str) -> str:
        if self.is_named_in_paths and name.strip() in ("detail", "validate"):
            raise ValueError("is a word of Ironic's own paths")
        return name.strip()

    def conflict(self, error: Refused) -> Conflict | None:
        is_busy = "is locked by host" in error.text or "transition is in progress" in error.text
        return Conflict.BUSY if error.status == 409 and is_busy else None

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        return {**raw, **{key: hidden(raw[key]) for key in self.with_secrets if key in raw}, "id": raw["uuid"]}

    def _list(self, operation: Operation, query: Obj, visibility: Visibility, parameters: Obj) -> list[Obj]:
        if "name" in query and self.is_named_in_paths:
            with suppress_status(400):  # no object can have that name
                return list(filter(None, [self.get(operation, {"id": query["name"]})]))
            return []
        # Ironic refuses some pairs of filters, and answers 404 where one names an object that is gone.
        first = {key: query[key] for key in [key for key in self.filters if key in query][:1]}
        with suppress_status(*([404] if first else [])):
            return super()._list(operation, first, visibility, {"detail": "true", **parameters})
        return []

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        patch = [step for key, value in fields.items() for step in self._patch(f"/{key}", obj.get(key), value)]
        return self.adapt(self.request(operation, "PATCH", self.url(obj, obj["id"]), body=patch), obj)

    def _patch(self, path: str, before: Any, after: Any) -> Iterator[Obj]:
        if path[1:] in self.patched_by_key:
            for key in {**before, **after}:
                if after.get(key) not in (HIDDEN, before.get(key)):
                    yield from self._patch(f"{path}/{key}", before.get(key), after.get(key))
        else:
            yield {"op": "remove", "path": path} if after is None else {"op": "add", "path": path, "value": after}


class NodeKind(IronicKind):
    """A node whose work has failed counts as ready: Ironic takes changes to it, and the work can be tried again."""

    def phase(self, obj: Obj) -> Phase:
        is_busy = _PASSING_STATES.fullmatch(self.state(obj)) or obj.get("reservation") or obj.get("target_power_state")
        return Phase.BUSY if is_busy else Phase.READY

    def is_busy_but_whole(self, obj: Obj) -> bool:
        return self.phase(obj) is Phase.BUSY

    def explain(self, operation: Operation, obj: Obj, *, this_task_only: bool) -> str | None:
        return obj.get("last_error")


NODE = NodeKind(
    label="bare-metal node",
    path="/nodes",
    list_envelope="nodes",
    filters={},
    with_secrets=("driver_info", "driver_internal_info", "instance_info"),
    patched_by_key=("driver_info", "properties"),
    states=States(ready="enroll", failed="", key="provision_state"),
    defaults={
        **{key: {} for key in ("driver_info", "properties", "instance_info", "extra")},
        **dict.fromkeys(("maintenance", "protected", "retired"), False),
        **dict.fromkeys(("reservation", "power_state", "target_power_state", "maintenance_reason", "last_error")),
        **dict.fromkeys(("instance_uuid", "allocation_uuid", "chassis_uuid", "resource_class")),
        **dict.fromkeys(("inspection_started_at", "inspection_finished_at")),
    },
)
PORT_GROUP = IronicKind(
    label="bare-metal port group",
    path="/portgroups",
    list_envelope="portgroups",
    filters={"address": "address", "node_uuid": "node"},
    defaults={"address": None, "extra": {}, "properties": {}, "standalone_ports_supported": True},
)
PORT = IronicKind(
    label="bare-metal port",
    path="/ports",
    list_envelope="ports",
    filters={"address": "address", "portgroup_uuid": "portgroup", "node_uuid": "node"},
    is_named_in_paths=False,
    defaults={
        "extra": {},
        "local_link_connection": {},
        "physical_network": None,
        "portgroup_uuid": None,
        "pxe_enabled": True,
    },
)
DEPLOY_TEMPLATE = IronicKind(
    label="deploy template",
    path="/deploy_templates",
    list_envelope="deploy_templates",
    filters={},
    with_secrets=("steps",),
    defaults={"extra": {}},
)
