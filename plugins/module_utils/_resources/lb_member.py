"""A member of an Octavia pool."""

from __future__ import annotations

from .._cloud.errors import Failure
from .._reconcile import spellings
from .._reconcile.fields import Flag, Integer, Text, Values
from .._reconcile.listing import Listing
from .._reconcile.managing import Manage
from .._reconcile.plan import Plan
from .._reconcile.reference_fields import Reference
from .._reconcile.resource import Resource, name_field
from .._services import neutron, octavia
from .._services.kind import Obj
from .common import ADMIN_STATE, OCTAVIA_TAGS
from .lb_pool import POOLS_BALANCER, THEIR_POOL


class Member(Resource):
    module = "lb_member"
    kind = octavia.MEMBER
    result_keys = ("member",)
    fields = (
        name_field(kind),
        THEIR_POOL,
        POOLS_BALANCER,
        Text("address", spellings.ip_address, needed=True, immutable=True),
        Integer("protocol_port", minimum=1, maximum=65535, needed=True, immutable=True),
        Reference("subnet", neutron.SUBNET, aliases=["subnet_id"], immutable=True),
        Integer("weight", maximum=256),
        Flag("backup", needs="2.1"),
        Text("monitor_address", spellings.ip_address, cleared=None),
        Integer("monitor_port", minimum=1, maximum=65535),
        ADMIN_STATE,
        OCTAVIA_TAGS,
    )
    found_by = (("pool", "name"), ("pool", "address", "protocol_port"))

    def title(self, obj: Obj) -> str:
        return obj.get("name") or f"{obj['address']} port {obj['protocol_port']}"

    def check_replacement(self, creation: Plan, old: Obj) -> None:
        place = {option: creation.values[option] for option in ("address", "protocol_port")}
        for other in self.cloud.list_all(self.kind, {"pool_id": old["pool_id"]}):
            if other["id"] != old["id"] and self.agrees(other, place):
                raise Failure(f"The {self.kind.describe(other)} already has that address and protocol_port.")

    def results(self, obj: Obj) -> Values:
        was_written = self.cloud.operation.written
        pool = self.cloud.get(octavia.POOL, {"id": obj["pool_id"]}) if was_written else self.parent("pool")
        return {**super().results(obj), "pool": pool and self.show(pool, octavia.POOL)}


MANAGE = Manage(Member)
LIST = Listing(Member, "members", by=["load_balancer"])
