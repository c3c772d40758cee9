"""Neutron's ranges of addresses: address groups, address scopes and subnet pools."""

from __future__ import annotations

from .._cloud.operation import Operation
from .kind import Obj
from .neutron import NeutronKind, is_shared

_LENGTHS = ("min_prefixlen", "default_prefixlen", "max_prefixlen")


class AddressGroupKind(NeutronKind):
    def is_granted(self, operation: Operation, obj: Obj) -> bool:
        """No reply says that a group is shared. Anyone but an administrator sees another project's only if it is."""
        return not operation.login.is_admin


class SubnetPoolKind(NeutronKind):
    def adapt(self, raw: Obj, context: Obj) -> Obj:
        return {**raw, **{key: int(raw[key]) for key in _LENGTHS}}  # they come as text

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        super().update(operation, obj, fields)
        return None  # the reply has the prefixes as they were sent, and not as they are stored


ADDRESS_GROUP = AddressGroupKind(
    label="address group",
    path="/address-groups",
    envelope="address_group",
    is_shared=is_shared,
    requires="address-group",
    defaults={"description": "", "addresses": []},
)
ADDRESS_SCOPE = NeutronKind(
    label="address scope",
    path="/address-scopes",
    envelope="address_scope",
    is_shared=is_shared,
    requires="address-scope",
    defaults={"shared": False},
)
SUBNET_POOL = SubnetPoolKind(
    label="subnet pool",
    path="/subnetpools",
    envelope="subnetpool",
    filters={"name": "name", "address_scope_id": "address_scope_id"},
    is_shared=is_shared,
    requires="subnet_allocation",
    defaults={"description": "", "tags": [], "address_scope_id": None, "default_quota": None, "is_default": False,
              "shared": False},
)  # fmt: skip
