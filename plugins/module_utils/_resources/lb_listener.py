"""A listener of an Octavia load balancer."""

from __future__ import annotations

from .._cloud.errors import Failure
from .._reconcile import spellings
from .._reconcile.container_fields import TextDictionary, Texts
from .._reconcile.fields import Integer, Text
from .._reconcile.listing import Listing
from .._reconcile.managing import Manage
from .._reconcile.plan import Plan
from .._reconcile.reference_fields import Reference
from .._reconcile.resource import Dependents, Resource, name_field
from .._reconcile.unknown import is_unknown
from .._services import octavia
from .._services.kind import Obj
from .common import ADMIN_STATE, OCTAVIA_TAGS

PROTOCOLS = spellings.one_of("HTTP", "HTTPS", "TCP", "TERMINATED_HTTPS", "UDP", "SCTP", "PROMETHEUS")


class Listener(Resource):
    module = "lb_listener"
    kind = octavia.LISTENER
    result_keys = ("listener", "rbac_listener")
    fields = (
        name_field(kind),
        Reference("load_balancer", octavia.LOAD_BALANCER, wire="loadbalancer_id", aliases=["loadbalancer"],
                  parent=True, needed=True, immutable=True),
        Text("description"),
        Text("protocol", PROTOCOLS, default="HTTP", immutable=True),
        Integer("protocol_port", minimum=1, maximum=65535, needed=True, immutable=True),
        ADMIN_STATE,
        Integer("connection_limit", minimum=-1),
        Texts("allowed_cidrs", spellings.network, needs="2.12"),
        TextDictionary("insert_headers"),
        Text("default_tls_container_ref", str.strip, cleared=None),
        Texts("sni_container_refs", str.strip),
        *(Integer(f"timeout_{name}", needs="2.1") for name in ("client_data", "member_connect", "member_data")),
        OCTAVIA_TAGS,
    )  # fmt: skip
    found_by = (("name",), ("load_balancer", "protocol", "protocol_port"))
    children = (Dependents(octavia.POOL, "listener_id"),)

    def check(self, plan: Plan, live: Obj | None) -> None:
        if live:
            return
        values = plan.values
        if values["protocol"] == "TERMINATED_HTTPS" and not values.get("default_tls_container_ref"):
            raise Failure("A TERMINATED_HTTPS listener needs default_tls_container_ref.")
        if values.get("insert_headers") and values["protocol"] not in ("HTTP", "TERMINATED_HTTPS"):
            raise Failure(f"A {values['protocol']} listener takes no headers: set insert_headers: {{}}.")
        for other in self.cloud.list_all(
            self.kind, {"loadbalancer_id": values["load_balancer"], "protocol_port": values["protocol_port"]}
        ):
            if other["id"] != self.replacing and _transport(other["protocol"]) == _transport(values["protocol"]):
                raise Failure(f"The {self.kind.describe(other)} already has protocol_port {values['protocol_port']}.")

    def attached_to(self, live: Obj) -> str | None:
        policies = [] if is_unknown(live["l7policies"]) else live["l7policies"]
        return " and ".join(f"L7 policy {policy['id']}" for policy in policies) or None

    def delete(self, live: Obj) -> None:
        pools = list(self.dependents(live, self.children, certain=True))
        super().delete(live)
        for kind, pool in pools:  # they stay, without a listener
            self.cloud.expect(kind, pool, {"listener_id": None, "listeners": []})


def _transport(protocol: str) -> str:
    return protocol if protocol in ("UDP", "SCTP") else "TCP"


MANAGE = Manage(Listener)
LIST = Listing(Listener, "listeners")
