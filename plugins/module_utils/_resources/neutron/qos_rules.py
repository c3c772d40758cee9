"""The exact set of a QoS policy's rules. A policy has at most one of each type and direction."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.container_fields import Items
from ..._schema.fields import Integer, Text
from ..._schema.options import Empty, Params
from ..._schema.plan import Change
from ..._schema.resource import Resource
from ..._services.kind import Obj
from ..._services.neutron_policies import QOS_POLICY
from ..._store.unknown import known

Place = tuple[str, "str | None"]  # a rule's type and direction


@dataclass(frozen=True)
class _Type:
    amount: str  # the part that such a rule needs
    burst: str | None = None
    extension: str = "qos"
    for_ingress: str | None = None  # another extension that this direction needs


_TYPES = {
    "bandwidth_limit": _Type("max_kbps", "max_burst_kbps", for_ingress="qos-bw-limit-direction"),
    "minimum_bandwidth": _Type("min_kbps", for_ingress="qos-bw-minimum-ingress"),
    "packet_rate_limit": _Type("max_kpps", "max_burst_kpps", "qos-pps"),
    "minimum_packet_rate": _Type("min_kpps", extension="qos-pps-minimum"),
    "dscp_marking": _Type("dscp_mark"),
}
_DSCP_MARKS = (0, *range(8, 41, 2), 44, 46, 48, 56)


def _by_place(rules: list[Obj] | None) -> dict[Place, Obj]:
    return {(rule["type"], rule.get("direction")): rule for rule in rules or ()}


class Rules(Items):
    def parse(self, typed: Any) -> Any:
        """Refuse here what Neutron would, which would be after other rules were written."""
        listed = super().parse(typed)
        rules = _by_place(listed)
        if len(rules) < len(listed):
            raise Failure(f"The option {self.name} has two rules of the same type and direction.")
        for direction in ("egress", "ingress"):
            least, most = (rules.get((name, direction)) for name in ("minimum_bandwidth", "bandwidth_limit"))
            if least and most and least["min_kbps"] > most["max_kbps"]:
                raise Failure(f"The min_kbps for {direction} is above its max_kbps.")
            if {("minimum_packet_rate", direction), ("minimum_packet_rate", "any")} <= rules.keys():
                raise Failure(f"A minimum_packet_rate rule for any direction leaves no room for one for {direction}.")
        return listed

    def parse_item(self, typed: Params) -> Obj:
        rule = super().parse_item(typed)
        name = known(rule["type"])
        rule_type, direction = _TYPES[name], {} if name == "dscp_marking" else {"direction": "egress"}
        if unfit := rule.keys() - {"type", rule_type.amount, rule_type.burst, *direction}:
            raise Failure(f"A {name} rule takes no {min(unfit)}.")
        if rule_type.amount not in rule:
            raise Failure(f"A {name} rule needs {rule_type.amount}.")
        if rule.get("direction") == "any" and name != "minimum_packet_rate":
            raise Failure(f"A {name} rule is for egress or for ingress, and not for any direction.")
        if rule.get("dscp_mark", 0) not in _DSCP_MARKS:
            raise Failure(f"Invalid dscp_mark: {rule['dscp_mark']} is not one of {', '.join(map(str, _DSCP_MARKS))}.")
        return {**direction, **rule}

    def initial(self, wanted: Any) -> Any:
        return self.target(wanted, None, {})

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        live = _by_place(current)
        return [{**live.get(place, _new(rule)), **rule} for place, rule in _by_place(wanted).items()]

    def item_in_words(self, shown: Any) -> str:
        amounts = {key: value for key, value in shown.items() if key not in ("type", "direction")}
        return " ".join(filter(None, [shown["type"], shown.get("direction"), spellings.in_words(amounts)]))


def _new(rule: Obj) -> Obj:
    """What Neutron fills in."""
    burst = _TYPES[rule["type"]].burst
    return {burst: 0} if burst else {}


def rules_field() -> Rules:
    def amount(doc: str) -> Integer:
        return Integer(doc, maximum=2**31 - 1)

    return Rules(
        "The exact set of rules, with at most one of each type and direction. A rule that stays changes in place, and "
        "keeps the burst that its item omits.",
        {
            "type": Text("What it does.", spellings.OneOf(*_TYPES), required_to_create=True),
            "direction": Text(
                "As a server sees it: V(egress), the default, V(ingress), or for V(minimum_packet_rate) also V(any). "
                "V(dscp_marking) has none.",
                spellings.OneOf("egress", "ingress", "any"),
                on_empty=Empty.REFUSED,
            ),
            "max_kbps": amount("For V(bandwidth_limit), the most kilobits a second."),
            "max_burst_kbps": amount("For V(bandwidth_limit), the kilobits that a burst may have."),
            "min_kbps": amount("For V(minimum_bandwidth), the kilobits a second that are guaranteed."),
            "max_kpps": amount("For V(packet_rate_limit), the most packets a second, in thousands."),
            "max_burst_kpps": amount("For V(packet_rate_limit), the packets that a burst may have, in thousands."),
            "min_kpps": amount("For V(minimum_packet_rate), the packets a second that are guaranteed, in thousands."),
            "dscp_mark": amount("For V(dscp_marking), the mark that outgoing packets get."),
        },
        update=_swap,
        after_creation=True,
        item_label="rule",
    )


def extensions(rules: list[Obj]) -> Iterator[tuple[str, str]]:
    """The extensions that the rules need, each with what needs it."""
    for name, direction in _by_place(rules):
        if rule_type := _TYPES.get(name):
            yield rule_type.extension, f"A {name} rule"
            if rule_type.for_ingress and direction == "ingress":
                yield rule_type.for_ingress, f"A {name} rule for ingress"


def _swap(resource: Resource, policy: Obj, changes: list[Change]) -> None:
    """No minimum may be above its limit at any moment, so one that falls goes first, and one that rises last."""
    store, change = resource.store, changes[0]
    before, after = _by_place(change.before), _by_place(change.after)

    def turn(place: Place) -> int:
        if place[0] != "minimum_bandwidth":
            return 1
        return 0 if place in before and after[place]["min_kbps"] < before[place]["min_kbps"] else 2

    def send(method: str, rule: Obj, body: Obj | None = None) -> None:
        suffix = f"/{rule['type']}_rules" + (f"/{rule['id']}" if method != "POST" else "")
        store.call(QOS_POLICY, policy, method, suffix, body, repeatable=method == "PUT")

    for place in sorted(before.keys() - after.keys(), key=str):
        send("DELETE", before[place])
    for place in sorted(after, key=turn):
        if (rule := after[place]) != before.get(place):
            parts = {part.wire: rule[part.wire] for part in change.field.parts()[1:] if part.wire in rule}
            send("PUT" if place in before else "POST", rule, {f"{rule['type']}_rule": parts})
