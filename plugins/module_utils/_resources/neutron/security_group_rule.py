"""One rule of a Neutron security group."""

from __future__ import annotations

from ..._schema.container_fields import ExtraFields
from ..._schema.fields import Description
from ..._schema.options import ID, Control, Values
from ..._schema.outputs import Output, common_outputs
from ..._schema.policies import Export, Info, MarkedOn
from ..._schema.reference_fields import OnDelete, Parent
from ..._schema.resource import Resource
from ..._services import neutron
from ..._services.kind import Obj
from ..common import NEUTRON_OUTPUTS
from . import firewall_rules

_PARTS = firewall_rules.rule_fields(are_objects=True, immutable=True, identifies=True)


class SecurityGroupRule(Resource):
    """Manage one rule of a Neutron security group

    All options but O(description) together find the rule, and an omitted one means "any".

    O(state=absent) warns when no rule matches exactly but a narrower one exists.
    """

    kind = neutron.SECURITY_GROUP_RULE
    result_keys = ("rule",)
    marked_on = MarkedOn(
        neutron.SECURITY_GROUP, "tags", lambda rule: [rule["security_group_id"]]
    )  # its description is fixed

    security_group = Parent(
        "The name or id of the security group.", neutron.SECURITY_GROUP, immutable=True, on_delete=OnDelete.CASCADE
    )
    direction, ether_type, protocol, port_range_min, port_range_max = list(_PARTS.values())[:5]
    remote_ip_prefix, remote_group, remote_address_group = list(_PARTS.values())[5:]
    description = Description("A description.", immutable=True)
    value_specs = ExtraFields()

    found_by = ((security_group,),)
    export = Export(within=security_group)
    info = Info(
        "security_group_rules",
        by=[*_PARTS.values(), description],
        filters=[
            Control("Only the rule with this id.", name="id", type="str", aliases=["rule"]),
            Control("Only those with this revision number.", name="revision_number", type="int"),
        ],
    )
    outputs = (
        *NEUTRON_OUTPUTS,
        *common_outputs("name tags if_match protocol"),
        Output("belongs_to_default_sg", bool, "Whether it is in the project's default group."),
        Output("direction", str, "V(ingress) or V(egress)."),
        Output("ether_type", str, "V(IPv4) or V(IPv6).", wire="ethertype"),
        Output("normalized_cidr", str, "The remote prefix without host bits."),
        Output("port_range_max", int, "The last port, or the ICMP code."),
        Output("port_range_min", int, "The first port, or the ICMP type."),
        Output("remote_address_group_id", str, "The address group at the other end."),
        Output("remote_group_id", str, "The security group at the other end."),
        Output("remote_ip_prefix", str, "The CIDR at the other end."),
        Output("security_group_id", str, "Its security group."),
        Output("standard_attr_id", int, "Neutron's own number for it. For admins."),
    )

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        """An id finds the rule whatever its parts are, and then an omitted part does not mean "any"."""
        if ID in wanted or cls.security_group not in wanted:
            return wanted
        rule = firewall_rules.validated({part.wire: wanted.pop(part, None) for part in _PARTS.values()})
        return {**wanted, **{part: rule[part.wire] for part in _PARTS.values() if rule[part.wire] is not None}}

    def candidates(self, parents: Obj) -> list[Obj]:
        values = self.resolve(None, _PARTS.values())
        stated = {part.wire: values.get(part) for part in _PARTS.values()}
        wanted = firewall_rules.meaning({**stated, **self.wanted.get(self.value_specs, {})})  # it may name a remote
        if self.task.set_name and not self.is_absent:  # a set may list thousands, and has read them all at once
            query = {"security_group_id": self.required(self.security_group)["id"]}
            rules = self.store.list_all(self.kind, {**query, neutron.RULE_BUCKET: neutron.rule_bucket(wanted | query)})
        else:
            rules = self._inside_the_group()
        found = [rule for rule in rules if firewall_rules.meaning(rule) == wanted]
        if not found and self.is_absent:
            stated = {key: value for key, value in wanted.items() if value is not None}
            for rule in rules:
                if stated.items() <= firewall_rules.meaning(rule).items():
                    self.warn(
                        f"No rule matches exactly, but a narrower one stays: {firewall_rules.in_words(rule)} "
                        f'({rule["id"]}). An omitted option means "any", and is no wildcard.'
                    )
        return found

    def title(self, obj: Obj) -> str:
        label = self.lookup.label
        return f"{firewall_rules.in_words(obj, label)} in {label(neutron.SECURITY_GROUP, obj['security_group_id'])}"

    def _inside_the_group(self) -> list[Obj]:
        group = self.required(self.security_group)
        query = {"security_group_id": group["id"]}
        implied = {**query, "belongs_to_default_sg": group["name"] == "default"}
        return self.store.embedded(self.kind, [{**rule, **implied} for rule in group["security_group_rules"]], query)
