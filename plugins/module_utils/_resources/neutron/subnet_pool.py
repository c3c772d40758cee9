"""A Neutron subnet pool."""

from __future__ import annotations

import ipaddress
from collections.abc import Iterable
from typing import Any

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.container_fields import ExtraFields, Texts
from ..._schema.fields import ADMIN, Description, Flag, Integer, Name, updates
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Change, Plan
from ..._schema.policies import Info
from ..._schema.reference_fields import OnDelete, Reference
from ..._schema.resource import Resource
from ..._services import neutron, neutron_addresses
from ..._services.kind import Obj, Visibility
from ..._store.unknown import holds_unknown, known
from ..common import NEUTRON_OUTPUTS, neutron_tags

_BITS = {4: 32, 6: 128}
_USUAL_MINIMUM = {4: 8, 6: 64}


def _blocks(prefixes: Iterable[str]) -> list[Any]:
    return [ipaddress.ip_network(known(prefix)) for prefix in prefixes]


def _merged(prefixes: Iterable[str]) -> list[str]:
    return [str(block) for block in ipaddress.collapse_addresses(_blocks(prefixes))]


def _outside(prefixes: list[str], others: list[str]) -> list[str]:
    """The addresses of the first that the second lack. Of two CIDRs that overlap, one holds the other."""
    left = _blocks(prefixes)
    for other in _blocks(others):
        parts = (
            one.address_exclude(other) if other.subnet_of(one) else [one] for one in left if not one.subnet_of(other)
        )
        left = [block for blocks in parts for block in blocks]
    return sorted(map(str, left))


def _version(prefixes: list[str]) -> int:
    return 6 if ":" in known(prefixes[0]) else 4


class _Prefixes(Texts):
    """Neutron merges neighbours, so only the addresses count."""

    def parse(self, typed: Any) -> Any:
        prefixes = super().parse(typed)
        if not prefixes:
            raise Failure(f"The option {self.name} is empty, and a subnet pool needs at least one.")
        if holds_unknown(prefixes):
            return prefixes
        if len({block.version for block in _blocks(prefixes)}) > 1:
            raise Failure(f"The option {self.name} mixes IPv4 and IPv6.")
        return _merged(prefixes)


def _length(doc: str, wire: str) -> Integer:
    return Integer(doc, wire=wire, aliases=[wire], maximum=_BITS[6])


class SubnetPool(Resource):
    """Manage a Neutron subnet pool

    Subnets that name a pool get ranges from it that do not overlap.
    """

    kind = neutron_addresses.SUBNET_POOL
    info = Info("subnet_pools")
    outputs = (
        *NEUTRON_OUTPUTS,
        *common_outputs("name tags is_shared"),
        Output("address_scope_id", str, "Its address scope."),
        Output("default_prefix_length", int, "The length for a subnet that asks for none.", wire="default_prefixlen"),
        Output("default_quota", int, "How much of it a project may take."),
        Output("ip_version", int, "Its IP version."),
        Output("is_default", bool, "Whether it is the cloud's default pool for its IP version."),
        Output("maximum_prefix_length", int, "The length of its smallest subnets.", wire="max_prefixlen"),
        Output("minimum_prefix_length", int, "The length of its largest subnets.", wire="min_prefixlen"),
        Output("prefixes", list, "Its ranges, with neighbours merged."),
    )

    name = Name()
    description = Description()
    prefixes = _Prefixes(
        "The exact ranges, as CIDRs of one IP version. Only their addresses count, so two neighbouring /24 equal one "
        "/23. A range that a subnet uses cannot go.",
        spellings.network,
        required_to_create=True,
        item_label="prefix",
    )
    address_scope = Reference(
        "The name or id of its address scope.",
        neutron_addresses.ADDRESS_SCOPE,
        aliases=["address_scope_id"],
        on_delete=OnDelete.BLOCK,
        requires="address-scope",
    )
    minimum_prefix_length = _length(
        "The length of its largest subnets. By default V(8), or for IPv6 V(64).", "min_prefixlen"
    )
    default_prefix_length = _length(
        "The length for a subnet that asks for none. By default it is the minimum, which most pools have no room for.",
        "default_prefixlen",
    )
    maximum_prefix_length = _length(
        "The length of its smallest subnets. By default there is no limit.", "max_prefixlen"
    )
    default_quota = Integer("How much of it a project may take: IPv4 addresses, or IPv6 subnets of length 64.")
    is_default = Flag("Whether it is the cloud's default pool for its IP version. For admins.", set_by=ADMIN)
    is_shared = Flag(
        "Whether all projects may use it. For admins.", wire="shared", aliases=["shared"], immutable=True, set_by=ADMIN
    )
    extra_specs = ExtraFields(
        "Further fields, under the API's or the result's names. They are also compared and updated.",
        aliases=["value_specs"],
        creation_only=False,
        wire_by_result_name={output.name: output.key for output in outputs},
    )
    tags = neutron_tags()

    def check(self, plan: Plan) -> None:
        version = _version(plan.after(self.prefixes))
        if plan.live and (change := plan.change_of(self.prefixes)):
            if version != _version(change.before):
                raise Failure(f"The {self.kind.describe(plan.live)} cannot change to prefixes of IPv{version}.")
            self._check_leaving(plan.live, _outside(change.before, change.after))
        lengths = (self.minimum_prefix_length, self.default_prefix_length, self.maximum_prefix_length)
        stated = {field.wire: plan.after(field) for field in lengths if plan.after(field) is not None}
        whole = {**self.predict({**stated, "prefixes": plan.after(self.prefixes)}), **stated}
        least, usual, most = (known(whole[field.wire]) for field in lengths)
        if not least <= usual <= most <= _BITS[version]:
            raise Failure(
                f"The minimum, default and maximum prefix lengths would be {least}, {usual} and {most}. "
                f"They must be in that order, and at most {_BITS[version]}."
            )

    def foresee(self, plan: Plan) -> None:
        if not (scope_id := plan.after(self.address_scope)):
            return
        own, scope = _blocks(plan.after(self.prefixes)), self.lookup.by_id(self.address_scope.to, scope_id)
        if scope and scope["ip_version"] != own[0].version:
            raise Failure(f"The {self.address_scope.to.describe(scope)} is not for IPv{own[0].version}.")
        for other in self.store.list_all(self.kind, {"address_scope_id": scope_id}, Visibility.VISIBLE):
            if not plan.concerns(other) and any(a.overlaps(b) for a in own for b in _blocks(other["prefixes"])):
                raise Failure(f"The prefixes overlap those of {self.kind.describe(other)}, in the same address scope.")

    def predict(self, obj: Obj) -> Obj:
        version = _version(obj["prefixes"])
        return {
            "ip_version": version,
            "min_prefixlen": _USUAL_MINIMUM[version],
            "default_prefixlen": obj.get("min_prefixlen", _USUAL_MINIMUM[version]),
            "max_prefixlen": _BITS[version],
        }

    @updates(prefixes)
    def _swap_prefixes(self, live: Obj, changes: list[Change]) -> None:
        """An ordinary update can only add addresses."""
        before, after = changes[0].before, changes[0].after
        if holds_unknown([before, after]):
            return
        if _outside(after, before):
            self.store.update(self.kind, live, {"prefixes": _merged([*before, *after])})
        if leaving := _outside(before, after):
            self.store.call(self.kind, live, "PUT", "/remove_prefixes", {"prefixes": leaving})

    def _check_leaving(self, live: Obj, leaving: list[str]) -> None:
        if not leaving:
            return
        self.store.require(self.kind, "subnetpool-prefix-ops", "Taking addresses out of prefixes")
        for subnet in self.store.list_all(neutron.SUBNET, {"subnetpool_id": live["id"]}, Visibility.VISIBLE):
            if _outside(leaving, [subnet["cidr"]]) != leaving:
                raise Failure(f"The prefixes must still hold {subnet['cidr']} of {neutron.SUBNET.describe(subnet)}.")
