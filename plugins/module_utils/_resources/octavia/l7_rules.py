"""The exact set of an L7 policy's rules. A request matches the policy if it matches all of them."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.container_fields import Items
from ..._schema.fields import Flag, Labeller, PredictedByItsStep, Text
from ..._schema.options import Params
from ..._schema.plan import Change
from ..._schema.resource import Resource
from ..._services import octavia
from ..._services.kind import Obj, Phase
from ..._store.live import LiveStore

_MOST = 50
_TYPES = spellings.OneOf(
    "PATH", "HOST_NAME", "FILE_TYPE", "HEADER", "COOKIE", "SSL_CONN_HAS_CERT", "SSL_VERIFY_RESULT", "SSL_DN_FIELD"
)
_COMPARISONS = spellings.OneOf("EQUAL_TO", "STARTS_WITH", "ENDS_WITH", "CONTAINS", "REGEX")
_COMPARISONS_BY_TYPE = {
    "FILE_TYPE": ("EQUAL_TO", "REGEX"),
    "SSL_CONN_HAS_CERT": ("EQUAL_TO",),
    "SSL_VERIFY_RESULT": ("EQUAL_TO",),
}
_WITH_A_KEY = ("HEADER", "COOKIE", "SSL_DN_FIELD")
_PARTS = ("type", "compare_type", "key", "value", "invert", "admin_state_up")
# No request matches it, because a path begins with a slash.
_BARRIER = {"type": "PATH", "compare_type": "EQUAL_TO", "value": "converge.openstack-is-changing-the-rules"}


class Rules(PredictedByItsStep, Items):
    def parse(self, typed: Any) -> Any:
        rules = super().parse(typed)
        if len(rules) > _MOST:
            raise Failure(f"The option {self.name} has {len(rules)} items, and Octavia's limit is {_MOST}.")
        return rules

    def parse_item(self, typed: Params) -> Obj:
        """Refuse here what Octavia would, which would be after other rules were written."""
        rule = super().parse_item(typed)
        rule_type, has_a_key = rule["type"], "key" in rule
        comparisons = _COMPARISONS_BY_TYPE.get(rule_type, _COMPARISONS.choices)
        if rule_type in _TYPES.choices and has_a_key != (rule_type in _WITH_A_KEY):
            raise Failure(f"A {rule_type} rule {'takes no' if has_a_key else 'needs a'} key.")
        if rule["compare_type"] in set(_COMPARISONS.choices) - set(comparisons):
            raise Failure(f"A {rule_type} rule takes only the compare_type {' or '.join(comparisons)}.")
        return rule

    def show_parts(self, item: Obj, label: Labeller) -> Params:
        shown = super().show_parts(item, label)
        return {name: value for name, value in shown.items() if value != self.keys[name].default}

    def item_in_words(self, shown: Any) -> str:
        words = (
            "not" if shown.get("invert") else None,
            shown["type"],
            shown.get("key"),
            shown["compare_type"],
            spellings.quoted(shown["value"]),
            "(disabled)" if shown.get("is_admin_state_up") is False else None,
        )
        return " ".join(filter(None, words))


def rules_field() -> Rules:
    return Rules(
        "The exact set of rules. A request must match all of them, and a policy without any does nothing. While they "
        "change, the policy matches no request that neither the old set nor the new one would.",
        {
            "type": Text("What to look at.", _TYPES, required_to_create=True),
            "compare_type": Text("How to compare it.", _COMPARISONS, required_to_create=True),
            "key": Text("The name of the header, the cookie or the field of the certificate.", str.strip),
            "value": Text("What to compare it with.", str.strip, required_to_create=True),
            "invert": Flag("V(true) matches the requests that fail the comparison.", default=False),
            "is_admin_state_up": Flag(
                "V(false) makes the policy ignore the rule.",
                wire="admin_state_up",
                aliases=["admin_state_up"],
                default=True,
            ),
        },
        update=_swap,
        after_creation=True,
        item_label="rule",
    )


def with_rules(store: LiveStore, policy: Obj) -> Obj:
    """Octavia shows only their ids in the policy."""
    listed = store.list_all(octavia.L7_RULE, {"l7policy_id": policy["id"]}) if policy["rules"] else []
    whole = [rule for rule in listed if octavia.L7_RULE.phase(rule) is not Phase.DELETING]
    return {**policy, "_rules": whole, "rules": [{key: rule[key] for key in ("id", *_PARTS)} for rule in whole]}


def _swap(resource: Resource, policy: Obj, changes: list[Change]) -> None:
    """Each rule takes a request of its own, and only a part of the rules would match more than all of them do."""
    store, change = resource.store, changes[0]
    kind, parent = octavia.L7_RULE, {"l7policy_id": policy["id"]}
    staying = {rule["id"] for rule in change.after if "id" in rule}
    joining = [rule for rule in change.after if "id" not in rule]
    leaving = [rule for rule in policy["_rules"] if rule["id"] not in staying]
    if len(joining) == len(leaving) == 1 and joining[0]["type"] == leaving[0]["type"]:
        store.update(kind, leaving[0], joining[0])
        return
    in_force = [sum(rule["admin_state_up"] for rule in rules) for rules in (change.before, change.after)]
    if min(in_force) == 0 and max(in_force) > 1 and not any(map(_is_the_barrier, leaving)):
        leaving.append(store.create(kind, {**parent, **_BARRIER}))
    for rule in joining:
        store.create(kind, {**parent, **rule})
    for rule in sorted(leaving, key=_is_the_barrier):
        store.delete(kind, rule)


def _is_the_barrier(rule: Obj) -> bool:
    return _BARRIER.items() <= rule.items()
