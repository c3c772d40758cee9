"""Neutron's policies: those for the quality of service, and those that share an object with other projects."""

from __future__ import annotations

from typing import Any

from .._cloud.operation import Operation
from .kind import Keeper, Obj
from .neutron import NETWORK, SECURITY_GROUP, NeutronKind, is_shared
from .neutron_addresses import ADDRESS_GROUP, ADDRESS_SCOPE, SUBNET_POOL

ALL_PROJECTS = "*"


class QosPolicyKind(NeutronKind):
    def call(self, operation: Operation, obj: Obj, method: str, suffix: str, body: Obj | None, **options: Any) -> Any:
        """Its tags, and only those, are under a path without /qos."""
        path = self.url(obj, obj["id"]) + suffix
        return self.request(
            operation, method, path.removeprefix("/qos") if suffix == "/tags" else path, body=body, **options
        )


QOS_POLICY = QosPolicyKind(
    label="QoS policy",
    path="/qos/policies",
    envelope="policy",
    is_shared=is_shared,
    requires="qos",
    defaults={"description": "", "tags": [], "shared": False, "is_default": False, "rules": []},
)
# By an RBAC policy's `object_type`:
SHAREABLE = {
    "network": NETWORK,
    "security_group": SECURITY_GROUP,
    "qos_policy": QOS_POLICY,
    "address_group": ADDRESS_GROUP,
    "address_scope": ADDRESS_SCOPE,
    "subnetpool": SUBNET_POOL,
}


def object_key(object_type: str) -> str:
    """Where an RBAC policy holds the id of its object, if that is of this type."""
    return f"_{object_type}_id"


class RbacPolicyKind(NeutronKind):
    def adapt(self, raw: Obj, context: Obj) -> Obj:
        return {**self.defaults, **raw, object_key(raw["object_type"]): raw["object_id"]}

    def describe(self, obj: Obj) -> str:
        guests = "all projects" if obj["target_tenant"] == ALL_PROJECTS else f"project {obj['target_tenant']}"
        return f"{self.label} {obj['id']} for {guests}"

    def keeper(self, obj: Obj) -> Keeper:
        """Where an object can be made shared or external by a flag, Neutron keeps that as a policy for all projects."""
        has_a_flag = obj["object_type"] not in ("security_group", "address_group")
        return Keeper.SERVICE if has_a_flag and obj["target_tenant"] == ALL_PROJECTS else Keeper.USER

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        return self.adapt(super().update(operation, obj, fields) or {}, obj)


RBAC_POLICY = RbacPolicyKind(
    label="RBAC policy",
    path="/rbac-policies",
    envelope="rbac_policy",
    filters=dict.fromkeys(["object_id", *map(object_key, SHAREABLE)], "object_id"),
    unique=True,
    requires="rbac-policies",
    defaults={"name": None, **dict.fromkeys(map(object_key, SHAREABLE))},
)
