"""Magnum: Kubernetes clusters and their templates."""

from __future__ import annotations

from typing import Any

from .._cloud.endpoints import Service
from .._cloud.errors import Refused
from .._cloud.operation import Operation
from .._cloud.waiting import Wait
from .kind import Kind, Obj, Phase, States, Visibility

MAGNUM = Service(
    "Magnum",
    ("container-infrastructure-management", "container-infrastructure", "container-infra"),
    "v1",
    newest=(1, 10),
    version_header=lambda version: {"OpenStack-API-Version": f"container-infra {version}"},
)
_CONDUCTOR_SECONDS = 30.0  # within which the conductor stores what it was told, unless it has dropped that


class MagnumKind(Kind):
    """Lists have no filters, and an administrator's cover all projects."""

    service = MAGNUM
    creates_only_in_own_project = True
    is_scarce = True

    def is_id(self, text: str) -> bool:
        return bool(self.id_shape.fullmatch(text))

    def project_filter(self, operation: Operation, visibility: Visibility) -> Obj:
        return {}


class TemplateKind(MagnumKind):
    deletes_at_once = True

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        path, patch = self.url(obj, obj["id"]), list(map(_patch, fields.items()))
        return self.adapt(self.request(operation, "PATCH", path, body=patch, scope=_own_scope(operation)), obj)


def _own_scope(operation: Operation) -> str | None:
    """Even an administrator's change finds only the objects of the token's project."""
    if not operation.acts_for_another_project:
        return None
    return operation.require_role_in_project("Magnum takes a change only from a user").project_id


def _patch(item: tuple[str, Any]) -> Obj:
    """A value must be text or a number. Magnum reads Python's spelling of a boolean or a dictionary."""
    key, value = item
    if value is None:
        return {"op": "remove", "path": f"/{key}"}
    return {"op": "replace", "path": f"/{key}", "value": repr(value) if isinstance(value, (bool, dict)) else value}


class ClusterKind(MagnumKind):
    """The API only passes each write on to the conductor, so a read right afterwards does not show it yet."""

    def request(self, operation: Operation, method: str, path: str, **options: Any) -> Any:
        """A cluster has no masters for a moment as it comes and as it goes. Magnum then refuses to show or list it."""
        wait = Wait(operation.deadline, f"Magnum to show its {self.plural}")
        while True:
            try:
                return super().request(operation, method, path, **options)
            except Refused as error:
                if method != "GET" or "master_count" not in error.text or wait.elapsed > _CONDUCTOR_SECONDS:
                    raise
                wait.pause(error.text)

    def explain(self, operation: Operation, obj: Obj, *, this_task_only: bool) -> str | None:
        return obj.get("status_reason")

    def create(self, operation: Operation, body: Obj) -> Obj:
        accepted, wait = super().create(operation, body), Wait(operation.deadline, f"the {self.label} to appear")
        while not (cluster := self.get(operation, accepted)):
            wait.pause("not there")
        return cluster

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        """Only `node_count` can change."""
        self.require(operation, "1.7", f"Resizing a {self.label}")
        self.call(operation, obj, "POST", "/actions/resize", fields, repeatable=True, scope=_own_scope(operation))
        wait = Wait(operation.deadline, f"the {self.label} to begin its resize")
        while (now := self.get(operation, obj)) and wait.elapsed < _CONDUCTOR_SECONDS:
            if self.phase(now) is Phase.BUSY or now["updated_at"] != obj["updated_at"]:
                break
            wait.pause(self.state(now))
        return None


CLUSTER_TEMPLATE = TemplateKind(
    label="cluster template",
    path="/clustertemplates",
    list_envelope="clustertemplates",
    filters={},
    id_key="uuid",
    is_shared=lambda template: bool(template["public"]),
    defaults={
        **dict.fromkeys(("public", "hidden", "registry_enabled", "tls_disabled", "master_lb_enabled"), False),
        **dict.fromkeys(("flavor_id", "master_flavor_id", "keypair_id", "docker_volume_size", "docker_storage_driver")),
        **dict.fromkeys(("external_network_id", "fixed_network", "fixed_subnet", "dns_nameserver", "volume_driver")),
        **dict.fromkeys(("http_proxy", "https_proxy", "no_proxy", "insecure_registry")),
        "floating_ip_enabled": True,
        "labels": {},
        "server_type": "vm",
    },
)
CLUSTER = ClusterKind(
    label="cluster",
    path="/clusters",
    list_suffix="/detail",
    list_envelope="clusters",
    filters={},
    id_key="uuid",
    states=States(
        ready="CREATE_COMPLETE UPDATE_COMPLETE RESUME_COMPLETE RESTORE_COMPLETE ROLLBACK_COMPLETE SNAPSHOT_COMPLETE "
        "CHECK_COMPLETE ADOPT_COMPLETE",
        failed="CREATE_FAILED UPDATE_FAILED DELETE_FAILED RESUME_FAILED ROLLBACK_FAILED",
        deleting="DELETE_IN_PROGRESS DELETE_COMPLETE",
        abortable="CREATE_IN_PROGRESS",
    ),
    defaults={"node_count": 1, "master_count": 1, "create_timeout": 60},
)
