"""A member of an Octavia pool."""

from __future__ import annotations

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.fields import Flag, Integer, Name, Setting, Text
from ..._schema.options import Params, Values
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Plan
from ..._schema.policies import Info
from ..._schema.reference_fields import Reference
from ..._schema.resource import Resource
from ..._services import neutron, octavia
from ..._services.kind import Obj
from ..common import OCTAVIA_OUTPUTS, octavia_tags
from .lb_pool import Pool
from .parents import balancer_of_the, their_pool
from .paused_members import IS_PAUSED, AdminState, refuse_to_replace_anothers


class Member(Resource):
    """Manage a member of an Octavia pool

    The task waits for the load balancer before and after each write, so many hosts can add themselves at once.

    O(address) and O(protocol_port) together find a member that has no name.
    """

    kind = octavia.MEMBER
    result_keys = ("member",)
    further_results = (Output("pool", dict, "Its pool.", contains=Pool.outputs, returned="when the member exists"),)

    name = Name("The name, which finds the member in its pool. A UUID here is taken for its id.")
    load_balancer = balancer_of_the("pool")
    pool = their_pool(within=load_balancer)
    address = Text(
        "The member's address.", spellings.ip_address, required_to_create=True, immutable=True, identifies=True
    )
    protocol_port = Integer(
        "The member's port.", minimum=1, maximum=65535, required_to_create=True, immutable=True, identifies=True
    )
    subnet = Reference(
        "The name or id of the subnet through which it is reached.",
        neutron.SUBNET,
        aliases=["subnet_id"],
        immutable=True,
    )
    weight = Integer("Its share of the traffic, from V(0) to V(256).", maximum=256)
    backup = Flag("Whether it gets traffic only when all others are down.", requires="2.1")
    monitor_address = Text("Another address to probe.", spellings.ip_address, cleared=None)
    monitor_port = Integer("Another port to probe.", minimum=1, maximum=65535)
    is_admin_state_up = AdminState("Whether it is enabled.", wire="admin_state_up", aliases=["admin_state_up"])
    tags = octavia_tags()

    further_options = (IS_PAUSED,)
    request_sriov = Setting(reads=lambda member: member.get("vnic_type") == "direct")

    found_by = ((pool, name), (pool, address, protocol_port))
    info = Info("members", by=[load_balancer])
    outputs = (
        *OCTAVIA_OUTPUTS,
        *common_outputs("operating_status"),
        Output("address", str, "Its address."),
        Output("backup", bool, "Whether it gets traffic only when all others are down."),
        Output("monitor_address", str, "Another address to probe."),
        Output("monitor_port", int, "Another port to probe."),
        Output("pool_id", str, "Its pool."),
        Output("protocol_port", int, "Its port."),
        Output("subnet_id", str, "Its subnet."),
        Output("vnic_type", str, "The type of its virtual NIC."),
        Output("weight", int, "Its share of the traffic."),
    )

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        return {**wanted, IS_PAUSED: False} if wanted.get(cls.is_admin_state_up) is False else wanted

    def foresee(self, plan: Plan) -> None:
        if not plan.replaces:  # otherwise the search for the member has seen any other at this address
            return
        refuse_to_replace_anothers(self, plan.replaces)
        query = {"pool_id": plan.values[self.pool], "protocol_port": plan.values[self.protocol_port]}
        for other in self.store.list_all(self.kind, query):
            if not plan.concerns(other) and self.address.agrees(plan.values[self.address], other):
                raise Failure(f"The {self.kind.describe(other)} already has that address and protocol_port.")

    def title(self, obj: Obj) -> str:
        return obj.get("name") or f"{obj['address']} port {obj['protocol_port']}"

    def results(self, obj: Obj) -> Params:
        pool = (
            self.store.get(octavia.POOL, {"id": obj["pool_id"]}) if self.store.has_changes else self.required(self.pool)
        )
        return {**super().results(obj), "pool": pool and self.to_result(pool, Pool.kind, Pool.outputs)}
