"""A Neutron QoS policy, with the exact set of its rules."""

from __future__ import annotations

from ..._cloud.errors import Failure
from ..._schema.fields import Description, Flag, Name
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Plan
from ..._schema.policies import Info
from ..._schema.resource import Resource
from ..._services import neutron_policies
from ..common import NEUTRON_OUTPUTS, neutron_tags
from . import qos_rules


class QosPolicy(Resource):
    """Manage a Neutron QoS policy

    For admins. A policy limits or guarantees the traffic of the ports and networks that name it in C(qos_policy).
    Neutron does not delete one that is in use.
    """

    kind = neutron_policies.QOS_POLICY
    is_for_admins = True
    affects_siblings = True  # only one can be the default
    info = Info("qos_policies")

    name = Name()
    description = Description()
    is_shared = Flag("Whether all projects may use it.", wire="shared", aliases=["shared"])
    is_default = Flag("Whether the project's new networks get it. A project has one such.", requires="qos-default")
    rules = qos_rules.rules_field()
    tags = neutron_tags()

    outputs = (
        *NEUTRON_OUTPUTS,
        *common_outputs("name tags is_shared"),
        Output("is_default", bool, "Whether the project's new networks get it."),
        Output("rules", list, "Its rules, each with its C(id), its C(type) and the parts of that type."),
    )

    def check(self, plan: Plan) -> None:
        for extension, what in qos_rules.extensions(plan.values.get(self.rules, [])):
            self.store.require(self.kind, extension, what)

    def foresee(self, plan: Plan) -> None:
        for other in self.store.list_all(self.kind, {"is_default": True}) if plan.values.get(self.is_default) else ():
            raise Failure(f"The {self.kind.describe(other)} is the project's default already.")
