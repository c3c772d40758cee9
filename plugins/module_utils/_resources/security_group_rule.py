"""One rule of a Neutron security group."""

from __future__ import annotations

from typing import Any

from .._reconcile.fields import Text, Values
from .._reconcile.listing import Listing
from .._reconcile.managing import Manage
from .._reconcile.reference_fields import Reference
from .._reconcile.resource import Resource
from .._services import neutron
from .._services.kind import Obj
from . import firewall_rules
from .common import VALUE_SPECS

PARTS = firewall_rules.rule_fields(immutable=True)


class SecurityGroupRule(Resource):
    module = "security_group_rule"
    kind = neutron.SECURITY_GROUP_RULE
    result_keys = ("rule",)
    fields = (
        Reference("security_group", neutron.SECURITY_GROUP, parent=True, needed=True, immutable=True),
        *PARTS,
        Text("description", immutable=True),
        VALUE_SPECS,
    )
    found_by = (("security_group",),)
    exported_within = "security_group"

    @classmethod
    def parse(cls, params: Values) -> Values:
        wanted = super().parse(params)
        if params.get("id") or "security_group" not in wanted:
            return wanted
        rule = firewall_rules.validated({part.wire: wanted.pop(part.name, None) for part in PARTS})
        return {**wanted, **{part.name: rule[part.wire] for part in PARTS if rule[part.wire] is not None}}

    @classmethod
    def identity(cls, params: Values) -> Any:
        return params.get("id") or params["security_group"]

    def title(self, obj: Obj) -> str:
        label = self.references.label
        remote = obj.get("remote_group_id") and label(neutron.SECURITY_GROUP, obj["remote_group_id"])
        return f"{firewall_rules.in_words(obj, remote)} in {label(neutron.SECURITY_GROUP, obj['security_group_id'])}"

    def search(self, parents: Obj) -> list[Obj]:
        group = self.parent("security_group")
        query = {"security_group_id": group["id"]}
        implied = {**query, "belongs_to_default_sg": group["name"] == "default"}
        rules = self.cloud.embedded(self.kind, [{**rule, **implied} for rule in group["security_group_rules"]], query)
        values = self.resolve(None, [part.name for part in PARTS])
        stated = {part.wire: values.get(part.name) for part in PARTS}
        wanted = firewall_rules.meaning({**stated, **self.wanted.get("value_specs", {})})  # an address group counts
        found = [rule for rule in rules if firewall_rules.meaning(rule) == wanted]
        if not found and self.params["state"] == "absent":
            stated = {key: value for key, value in wanted.items() if value is not None}
            for rule in rules:
                if stated.items() <= firewall_rules.meaning(rule).items():
                    self.warnings.append(
                        f"No rule matches exactly, but a narrower one stays: {firewall_rules.in_words(rule)} "
                        f'({rule["id"]}). An omitted option means "any", and is no wildcard.'
                    )
        return found

    def complete(self, obj: Obj) -> Obj:
        return {**obj, **firewall_rules.canonical(obj), "_as_stored": obj.get("_as_stored", obj)}

    def resolve(self, live: Obj | None, options: Any = None) -> Values:
        """A rule that was found by its parts has those parts, in whatever spelling."""
        values = super().resolve(live, options)
        if live and not self.params.get("id"):
            return {name: value for name, value in values.items() if self.field(name) not in PARTS}
        return values

    def results(self, obj: Obj) -> Values:
        return super().results(obj.get("_as_stored", obj))

    def existing(self) -> list[Obj]:
        rules = super().existing()
        self.warnings += [
            f"The {self.kind.describe(rule)} names an address group."
            for rule in rules
            if rule.get("remote_address_group_id")
        ]
        return [self.complete(rule) for rule in rules if not rule.get("remote_address_group_id")]


class RuleListing(Listing):
    def comparable(self, obj: Obj) -> Obj:
        return {**obj, **firewall_rules.canonical(obj)}


MANAGE = Manage(SecurityGroupRule)
LIST = RuleListing(
    SecurityGroupRule,
    "security_group_rules",
    by=[*(part.name for part in PARTS), "description"],
    options={"id": {"type": "str", "aliases": ["rule"]}, "revision_number": {"type": "int"}},
)
