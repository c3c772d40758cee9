"""The forwarding of a floating IP's TCP or UDP port to a Neutron port."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.fields import Description, Integer, Text, updates
from ..._schema.options import Control, Empty, Values
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Change, Plan
from ..._schema.policies import Export, Info
from ..._schema.reference_fields import OnDelete, Parent, Reference
from ..._schema.resource import Resource
from ..._services import neutron
from ..._services.kind import Obj
from .port_facts import may_be_ipv4

_LAST_PORT = 65535


def _port_range(text: str) -> str:
    match = re.fullmatch(r"\s*([0-9]{1,5})\s*(?:[:-]\s*([0-9]{1,5})\s*)?", text)
    if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]) <= _LAST_PORT:
        raise ValueError('is not a range of ports, such as "8000:8009"')
    return f"{int(match[1])}:{int(match[2] or match[1])}"


@dataclass(eq=False, repr=False, kw_only=True)
class _SinglePort(Integer):
    minimum: int = 1
    maximum: int | None = _LAST_PORT
    identifies: bool = True

    def predict(self, after: Any) -> Obj:
        return {self.wire: after, f"{self.wire}_range": f"{after}:{after}"}


def _outer_ports(rule: Obj) -> range:
    first, _colon, last = str(rule.get("external_port") or rule["external_port_range"]).partition(":")
    return range(int(first), int(last or first) + 1)


def _each_port_once(rule: PortForwarding, values: Values, obj: Obj) -> Values:
    """A single port also reads back as a range."""
    pairs = (
        (rule.external_protocol_port, rule.external_port_range),
        (rule.internal_protocol_port, rule.internal_port_range),
    )
    is_single = all(single in values for single, _range in pairs)
    dropped = {as_range if is_single else single for single, as_range in pairs}
    return {field: value for field, value in values.items() if field not in dropped}


class PortForwarding(Resource):
    """Forward a port of a Neutron floating IP

    The floating IP must lead to no port of its own. Its outer port and the protocol find the rule, or else
    O(network_port) does.
    """

    kind = neutron.PORT_FORWARDING
    comes_after = (neutron.ROUTER, neutron.ROUTER_INTERFACE)
    export = Export(objects=lambda rule: rule.store.list_all(rule.kind, {}), tidy=_each_port_once)
    further_options = (
        Control("The id, which finds the rule directly.", name="id", type="str", aliases=["port_forwarding_id"]),
    )

    floating_ip = Parent(
        "The address or id of the floating IP.",
        neutron.FLOATING_IP,
        wire="floatingip_id",
        aliases=["floating_ip_address", "floatingip_id"],
        on_delete=OnDelete.BLOCK,
    )
    protocol = Text("The protocol, such as V(tcp) or V(udp).", spellings.lower, default="tcp", identifies=True)
    external_protocol_port = _SinglePort("The outer port.", wire="external_port", aliases=["external_port"])
    external_port_range = Text(
        "The outer ports, such as V(8000:8009). Put it in quotes.",
        _port_range,
        identifies=True,
        on_empty=Empty.OMITTED,
        requires="floating-ip-port-forwarding-port-ranges",
    )
    network_port = Reference(
        "The name or id of the Neutron port that it leads to.",
        neutron.PORT,
        wire="internal_port_id",
        aliases=["internal_port_id"],
        required_to_create=True,
        identifies=True,
        on_delete=OnDelete.CASCADE,
    )
    internal_ip = Text(
        "The address that it leads to. A new rule gets the first IPv4 address of O(network_port) by default.",
        spellings.ip_address,
        wire="internal_ip_address",
        aliases=["internal_ip_address"],
        identifies=True,
        on_empty=Empty.OMITTED,
    )
    internal_protocol_port = _SinglePort("The inner port.", wire="internal_port", aliases=["internal_port"])
    internal_port_range = Text(
        "The inner ports, for O(external_port_range).",
        _port_range,
        identifies=True,
        on_empty=Empty.OMITTED,
        requires="floating-ip-port-forwarding-port-ranges",
    )
    description = Description(requires="floating-ip-port-forwarding-description")

    found_by = ((floating_ip, external_protocol_port), (floating_ip, external_port_range), (floating_ip, network_port))
    exclusive = ((external_protocol_port, external_port_range), (internal_protocol_port, internal_port_range))
    info = Info(
        "port_forwardings",
        by=[protocol, external_protocol_port, network_port],
        needs_parent=False,
        name_aliases=["port_forwarding_id"],
    )
    outputs = (
        *common_outputs("id name description protocol"),
        Output("external_port", int, "The outer port, unless it is a range."),
        Output("external_port_range", str, "The outer ports."),
        Output("floatingip_id", str, "Its floating IP."),
        Output("internal_ip_address", str, "The address that it leads to."),
        Output("internal_port", int, "The inner port, unless it is a range."),
        Output("internal_port_id", str, "The Neutron port that it leads to."),
        Output("internal_port_range", str, "The inner ports."),
    )

    def candidates(self, parents: Obj) -> list[Obj]:
        outer = [field for field in (self.external_protocol_port, self.external_port_range) if field in self.wanted]
        rules = self.store.list_all(self.kind, parents)
        values = self.resolve(None, [self.protocol, *outer] if outer else [self.protocol, self.network_port])
        fields = [field for field in self.fields if field in values]
        return [rule for rule in rules if all(field.agrees(values[field], rule) for field in fields)]

    def check(self, plan: Plan) -> None:
        rule = {field.wire: plan.after(field) for field in self.fields}
        self._require_both_sides(rule)
        floating_ip = self.required(self.floating_ip)
        if floating_ip["port_id"]:
            raise Failure(
                f"The floating IP {floating_ip['floating_ip_address']} leads to port {floating_ip['port_id']} as a "
                "whole, so it cannot forward single ports."
            )
        if plan.change_of(self.network_port) or plan.change_of(self.internal_ip):
            self._inner_address(rule["internal_port_id"])
        ours = _outer_ports({**rule, "external_port": None} if plan.change_of(self.external_port_range) else rule)
        for other in self.store.list_all(self.kind, {"floatingip_id": floating_ip["id"], "protocol": rule["protocol"]}):
            theirs = _outer_ports(other)
            if not plan.concerns(other) and ours.start < theirs.stop and theirs.start < ours.stop:
                raise Failure(f"The outer ports overlap those of the {self.kind.describe(other)}.")

    def creation_body(self, plan: Plan, body: Obj) -> Obj:
        self._require_both_sides(body)
        return {**body, "internal_ip_address": self._inner_address(body["internal_port_id"])}

    def title(self, obj: Obj) -> str:
        return f"{obj['protocol']} {obj.get('external_port') or obj['external_port_range']}"

    @updates(
        protocol, external_protocol_port, external_port_range, network_port, internal_ip, internal_protocol_port,
        internal_port_range, description,
    )  # fmt: skip
    def _change(self, live: Obj, changes: list[Change]) -> Obj | None:
        """Another Neutron port brings another address."""
        fields = {change.field.wire: change.after for change in changes}
        if "internal_port_id" in fields:
            fields["internal_ip_address"] = self._inner_address(fields["internal_port_id"])
        # Neutron checks the two sides against each other, and answers 500 unless it is told a range again.
        for single in ("external_port", "internal_port") if fields.keys() - {"description", "protocol"} else ():
            if not fields.keys() & {single, f"{single}_range"}:
                key = single if live[single] else f"{single}_range"
                fields[key] = live[key]
        return self.store.update(self.kind, live, fields)

    def _require_both_sides(self, rule: Obj) -> None:
        for side, option in (("external", self.external_protocol_port), ("internal", self.internal_protocol_port)):
            if not (rule.get(f"{side}_port") or rule.get(f"{side}_port_range")):
                raise Failure(f"To create the port forwarding, give {option.name} or {side}_port_range.")

    def _inner_address(self, port_id: str) -> str:
        port = self.lookup.by_id(neutron.PORT, port_id) or {"id": port_id, "fixed_ips": []}
        wanted = self.wanted.get(self.internal_ip)
        for fixed_ip in port["fixed_ips"]:
            if may_be_ipv4(self.lookup, fixed_ip, wanted):
                return wanted or fixed_ip["ip_address"]
        raise Failure(f"The {neutron.PORT.describe(port)} has no IPv4 address{f' {wanted}' if wanted else ''}.")
