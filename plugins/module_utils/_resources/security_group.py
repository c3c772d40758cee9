"""A Neutron security group, with the exact set of its rules."""

from __future__ import annotations

from typing import Any

from .._cloud.errors import Failure
from .._reconcile.container_fields import Items
from .._reconcile.fields import Flag, Labeller, Text, Values
from .._reconcile.listing import Listing
from .._reconcile.managing import Manage
from .._reconcile.plan import Change, Plan
from .._reconcile.reference_fields import Reference
from .._reconcile.references import References
from .._reconcile.resource import Dependents, Resource, name_field
from .._reconcile.unknown import placeholder
from .._services import neutron
from .._services.kind import Obj
from . import firewall_rules
from .common import NEUTRON_TAGS, VALUE_SPECS

RULE = neutron.SECURITY_GROUP_RULE


def _by_meaning(rules: list[Obj]) -> dict[Any, Obj]:
    return {tuple(firewall_rules.meaning(rule).values()): rule for rule in rules}


class Rules(Items):
    """Unlike other items, a rule's omitted parts mean "any". Only its description is kept when omitted."""

    def parse(self, params: Values) -> Any:
        return list(_by_meaning([self.parse_item(item) for item in params[self.name]]).values())

    def parse_item(self, typed: Values) -> Obj:
        rule = firewall_rules.validated({p.wire: p.parse(typed) for p in self.parts if p.is_given(typed)})
        description = {} if typed.get("description") is None else {"description": typed["description"]}
        return {**{key: value for key, value in rule.items() if value is not None}, **description}

    def resolve(self, wanted: Any, references: References, live: Obj | None) -> Any:
        params = references.params
        own = {params.get("name"), *((live["id"], live["name"]) if live else ())} - {None}
        references.remember_label(neutron.SECURITY_GROUP, Reference.ITSELF, params.get("name") or "itself")
        marked = [
            {**rule, "remote_group_id": Reference.ITSELF} for rule in wanted if rule.get("remote_group_id") in own
        ]
        others = super().resolve([rule for rule in wanted if rule.get("remote_group_id") not in own], references, live)
        return list(_by_meaning(marked + others).values())

    def read(self, obj: Obj) -> Any:
        itself = {"remote_group_id": Reference.ITSELF}
        return [{**rule, **itself} if rule.get("remote_group_id") == obj["id"] else rule for rule in obj[self.wire]]

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        live = _by_meaning(current or [])
        return [{**live.get(meaning, {}), **rule} for meaning, rule in _by_meaning(wanted).items()]

    def key(self, value: Any) -> Any:
        return {meaning: rule.get("description") or "" for meaning, rule in _by_meaning(value or []).items()}

    def predict(self, after: Any) -> Obj:
        return {}  # the step's own writes say it better

    def show(self, value: Any, label: Labeller) -> Any:
        return super().show([{**rule, **firewall_rules.canonical(rule)} for rule in value or ()], label)


def _redescribed(change: Change) -> set[Any]:
    before, after = change.field.key(change.before), change.field.key(change.after)
    return {meaning for meaning in before.keys() & after.keys() if before[meaning] != after[meaning]}


class SecurityGroup(Resource):
    def _write_rules(self, live: Obj, changes: list[Change]) -> None:
        """New rules go in before old ones go, so that no wanted traffic is cut off in between."""
        before, after = _by_meaning(changes[0].before), _by_meaning(changes[0].after)
        redescribed = _redescribed(changes[0])
        for meaning, rule in after.items():
            if meaning in redescribed:
                self.cloud.delete(RULE, before[meaning])
            if meaning in redescribed or meaning not in before:
                body = {key: value for key, value in firewall_rules.canonical(rule).items() if value is not None}
                if body.get("remote_group_id") == Reference.ITSELF:
                    body["remote_group_id"] = live["id"]
                self.cloud.create(
                    RULE, {**body, "description": rule.get("description") or "", "security_group_id": live["id"]}
                )
        for meaning, rule in before.items():
            if meaning not in after:
                self.cloud.delete(RULE, rule)

    module = "security_group"
    kind = neutron.SECURITY_GROUP
    result_keys = ("security_group",)
    fields = (
        name_field(kind),
        Text("description"),
        Flag("stateful", needs="stateful-security-group"),
        Rules("security_group_rules", [*firewall_rules.rule_fields(), Text("description")],
              after_creation=True, update=_write_rules),
        NEUTRON_TAGS,
        VALUE_SPECS,
    )  # fmt: skip
    blocked_by = (Dependents(neutron.PORT, "security_groups", counts=lambda port: not port["device_owner"]),)

    def complete(self, obj: Obj) -> Obj:
        query = {"security_group_id": obj["id"]}
        rules = [{**rule, **query} for rule in obj["security_group_rules"]]
        return {**obj, "security_group_rules": self.cloud.embedded(RULE, rules, query)}

    def check(self, plan: Plan, live: Obj | None) -> None:
        rules = plan.change_of("security_group_rules")
        if live and rules and not self.params["allow_replace"] and (redescribed := _redescribed(rules)):
            rule = _by_meaning(rules.after)[redescribed.pop()]
            raise Failure(
                f'Neutron cannot change the description of the rule "{firewall_rules.in_words(rule)}" in place. '
                "Set allow_replace: true to delete that rule and create it anew, or omit its description."
            )

    def server_defaults(self, obj: Obj) -> Obj:
        is_default = obj.get("name") == "default"
        try:
            templates = self.references.listed(
                neutron.DEFAULT_RULE, "used_in_default_sg" if is_default else "used_in_non_default_sg", True
            )
        except Failure:  # an older cloud, whose default rules are fixed
            remotes = [{"direction": "egress"}, *([{"remote_group_id": Reference.ITSELF}] if is_default else [])]
            templates = [{**remote, "ethertype": version} for remote in remotes for version in ("IPv4", "IPv6")]
        rules = [
            {
                **RULE.defaults,
                **firewall_rules.canonical(rule),
                "description": rule.get("description") or "",
                "id": placeholder(),
            }
            for rule in templates
        ]
        return {
            **self.kind.defaults,
            "description": "Default security group" if is_default else "",
            "security_group_rules": rules,
        }

    def tidy_export(self, values: Values, obj: Obj) -> Values:
        if any(rule.get("remote_address_group_id") for rule in obj["security_group_rules"]):
            self.warnings.append(f"The rules of {self.kind.describe(obj)} are left out: one names an address group.")
            del values["security_group_rules"]
        return {} if values == {"name": "default"} else values


MANAGE = Manage(SecurityGroup)
LIST = Listing(
    SecurityGroup,
    "security_groups",
    by=["description"],
    options={
        "revision_number": {"type": "int"},
        **{name: {"type": "list", "elements": "str"} for name in ("tags", "any_tags", "not_tags", "not_any_tags")},
    },
)
