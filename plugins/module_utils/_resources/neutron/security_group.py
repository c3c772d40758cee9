"""A Neutron security group, with the exact set of its rules."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure, NotOffered, Refused
from ..._schema import spellings
from ..._schema.container_fields import ExtraFields, Items
from ..._schema.fields import Description, Flag, Labeller, Name, PredictedByItsStep, Text, updates
from ..._schema.options import Control, Empty, Params, Values
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Change, Plan
from ..._schema.policies import Export, Info
from ..._schema.reference_fields import Reference
from ..._schema.resource import Resource
from ..._schema.task import Context
from ..._services import neutron
from ..._services.kind import Obj
from ..._store.unknown import placeholder
from ..common import NEUTRON_OUTPUTS, neutron_tags
from . import firewall_rules

RULE = neutron.SECURITY_GROUP_RULE


def _by_meaning(rules: list[Obj]) -> dict[Any, Obj]:
    return {tuple(firewall_rules.meaning(rule).values()): rule for rule in rules}


class _Rules(PredictedByItsStep, Items):
    """Unlike other items, a rule's omitted parts mean "any". Only its description is kept when omitted."""

    def parse(self, typed: Any) -> Any:
        return list(_by_meaning([self.parse_item(item) for item in typed]).values())

    def parse_item(self, typed: Params) -> Obj:
        given = {part.wire: part.take(typed) for part in self.parts() if part.is_given(typed)}
        stated = {key: value for key, value in firewall_rules.validated(given).items() if value is not None}
        return {**stated, **({"description": given["description"]} if "description" in given else {})}

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        name = context.typed(SecurityGroup.name)
        own = {name, *((live["id"], live["name"]) if live else ())} - {None}
        context.lookup.remember_label(neutron.SECURITY_GROUP, Reference.ITSELF, name or "itself")
        marked = [
            {**rule, "remote_group_id": Reference.ITSELF} for rule in wanted if rule.get("remote_group_id") in own
        ]
        others = super().resolve([rule for rule in wanted if rule.get("remote_group_id") not in own], context, live)
        return list(_by_meaning(marked + others).values())

    def read(self, obj: Obj) -> Any:
        itself = {"remote_group_id": Reference.ITSELF}
        return [{**rule, **itself} if rule.get("remote_group_id") == obj["id"] else rule for rule in obj[self.wire]]

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        live = _by_meaning(current or [])
        return [{**live.get(meaning, {}), **rule} for meaning, rule in _by_meaning(wanted).items()]

    def key(self, value: Any) -> Any:
        return {meaning: rule.get("description") or "" for meaning, rule in _by_meaning(value or []).items()}

    def show(self, value: Any, label: Labeller) -> Any:
        return super().show([{**rule, **firewall_rules.canonical(rule)} for rule in value or ()], label)

    def item_in_words(self, shown: Any) -> str:
        rule = {part.wire: shown.get(part.name) for part in self.parts()}
        description = f" {spellings.quoted(rule['description'])}" if rule["description"] else ""
        return firewall_rules.in_short(rule) + description


def _redescribed(change: Change) -> set[Any]:
    before, after = change.field.key(change.before), change.field.key(change.after)
    return {meaning for meaning in before.keys() & after.keys() if before[meaning] != after[meaning]}


def _unless_untouched(group: SecurityGroup, values: Values, _obj: Obj) -> Values:
    return {} if values == {group.name: "default"} else values


def _tag_filter(name: str, doc: str) -> Control:
    return Control(doc, name=name, type="list")


class SecurityGroup(Resource):
    """Manage a Neutron security group

    State a group's rules either here or with M(converge.openstack.security_group_rule), because
    O(security_group_rules) removes all others.
    """

    kind = neutron.SECURITY_GROUP
    export = Export(tidy=_unless_untouched)

    name = Name()
    description = Description()
    stateful = Flag(
        "Whether replies to allowed traffic are allowed too. It cannot change while ports use the group.",
        requires="stateful-security-group",
    )
    security_group_rules = _Rules(
        "The exact set of rules, so list the egress rules that should stay. New rules go in before old ones go.",
        {
            **firewall_rules.rule_fields(),
            "description": Text(
                "A description. Changing it deletes the rule and creates it anew, which needs O(allow_replace).",
                on_empty=Empty.CLEARS,
            ),
        },
        after_creation=True,
        item_label="rule",
    )
    tags = neutron_tags()
    value_specs = ExtraFields()

    info = Info(
        "security_groups",
        by=[description],
        filters=[
            Control("Only those with this revision number.", name="revision_number", type="int"),
            _tag_filter("tags", "Only those with all of these tags."),
            _tag_filter("any_tags", "Only those with one of these tags."),
            _tag_filter("not_tags", "Leave out those with all of these tags."),
            _tag_filter("not_any_tags", "Leave out those with one of these tags."),
        ],
    )
    outputs = (
        *NEUTRON_OUTPUTS,
        *common_outputs("name tags if_match is_shared"),
        Output("security_group_rules", list, "Its rules, under the API's field names."),
        Output("stateful", bool, "Whether replies are allowed without a rule."),
    )

    def enrich(self, obj: Obj) -> Obj:
        query = {"security_group_id": obj["id"]}
        rules = [{**rule, **query} for rule in obj["security_group_rules"]]
        return {**obj, "security_group_rules": self.store.embedded(RULE, rules, query)}

    def check(self, plan: Plan) -> None:
        rules = plan.change_of(self.security_group_rules)
        for part in self.security_group_rules.parts():
            if rules and part.requires and any(rule.get(part.wire) for rule in rules.after):
                self.store.require(self.kind, part.requires, f"A rule with {part.name}")
        if plan.live and rules and not self.allow_replace and (redescribed := _redescribed(rules)):
            rule = _by_meaning(rules.after)[redescribed.pop()]
            raise Failure(
                f'Neutron cannot change the description of the rule "{firewall_rules.in_words(rule)}" in place. '
                "Set allow_replace: true to delete that rule and create it anew, or omit its description."
            )

    def predict(self, obj: Obj) -> Obj:
        is_default = obj.get("name") == "default"
        try:
            templates = self.lookup.listed(
                neutron.DEFAULT_RULE, "used_in_default_sg" if is_default else "used_in_non_default_sg", True
            )
        except (NotOffered, Refused) as error:
            if isinstance(error, Refused) and error.status != 404:
                raise
            # An older cloud, whose default rules are fixed.
            remotes = [{"direction": "egress"}, *([{"remote_group_id": Reference.ITSELF}] if is_default else [])]
            templates = [{**remote, "ethertype": version} for remote in remotes for version in ("IPv4", "IPv6")]
        rules = [
            {**RULE.defaults, **firewall_rules.canonical(rule), "description": "", "id": placeholder()}
            for rule in templates  # whose descriptions Neutron does not copy
        ]
        return {"description": "Default security group" if is_default else "", "security_group_rules": rules}

    def instead_of_deleting(self, live: Obj) -> Values | None:
        """Neutron refuses to delete the group `default`, or makes it again at once. So it only leaves the set."""
        return self.marked({}, None, live) if self.task.is_leftover and live["name"] == "default" else None

    @updates(security_group_rules)
    def _write_rules(self, live: Obj, changes: list[Change]) -> None:
        """New rules go in before old ones go, so that no wanted traffic is cut off in between."""
        before, after = _by_meaning(changes[0].before), _by_meaning(changes[0].after)
        redescribed = _redescribed(changes[0])
        for meaning, rule in after.items():
            if meaning in redescribed:
                self.store.delete(RULE, before[meaning])
            if meaning in redescribed or meaning not in before:
                body = {key: value for key, value in firewall_rules.canonical(rule).items() if value is not None}
                if body.get("remote_group_id") == Reference.ITSELF:
                    body["remote_group_id"] = live["id"]
                self.store.create(
                    RULE, {**body, "description": rule.get("description") or "", "security_group_id": live["id"]}
                )
        for meaning, rule in before.items():
            if meaning not in after:
                self.store.delete(RULE, rule)
