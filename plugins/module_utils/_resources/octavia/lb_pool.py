"""A pool of an Octavia load balancer."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.container_fields import Structure
from ..._schema.fallout import Affected, Fate
from ..._schema.fields import Description, Flag, Integer, Name, Text, updates
from ..._schema.outputs import Output, common_outputs
from ..._schema.plan import Change, Plan
from ..._schema.policies import Export, Info
from ..._schema.reference_fields import OnDelete, Reference
from ..._schema.resource import Resource
from ..._services import octavia
from ..._services.kind import Obj
from ..._store.lookup import Lookup, NotFound
from ..common import OCTAVIA_OUTPUTS, admin_state, octavia_tags
from . import pool_members, tls
from .certificates import with_names
from .parents import their_balancer

_PROTOCOLS = spellings.OneOf("HTTP", "HTTPS", "PROXY", "PROXYV2", "TCP", "UDP", "SCTP")
_ALGORITHMS = spellings.OneOf("ROUND_ROBIN", "LEAST_CONNECTIONS", "SOURCE_IP", "SOURCE_IP_PORT")


def with_served(lookup: Lookup, pool: Obj) -> Obj:
    """A pool also lists the listeners that reach it only through an L7 policy."""
    ids = dict.fromkeys(filter(None, [pool["listener_id"], *(item["id"] for item in pool["listeners"])]))
    listeners = (lookup.by_id(octavia.LISTENER, listener_id) for listener_id in ids)
    served = [listener["id"] for listener in listeners if listener and listener["default_pool_id"] == pool["id"]]
    return {**pool, "listener_id": next(iter(served), None), "_served": served}


def _served(pool: Obj) -> list[str]:
    """The listeners whose default pool this is."""
    return pool.get("_served", [pool["listener_id"]] if pool["listener_id"] else [])


class _OneOfItsListeners(Reference):
    def current(self, wanted: Any, obj: Obj) -> Any:
        return wanted if wanted in _served(obj) else self.read(obj)

    def predict(self, after: Any) -> Obj:
        return {
            "listener_id": after,
            "listeners": [{"id": after}] if after else [],
            "_served": [after] if after else [],
        }


class Pool(Resource):
    """Manage a pool of an Octavia load balancer

    Creation needs O(listener) or O(load_balancer). The task waits for the load balancer before and after each write.

    Deleting a pool deletes its members and its monitor.

    State a pool's members either here or with M(converge.openstack.lb_member), because O(members) removes all others.
    """

    kind = octavia.POOL
    result_keys = ("pool",)

    name = Name()
    load_balancer = their_balancer(required_to_create=False)
    listener = _OneOfItsListeners(
        "The name or id of the listener whose default pool it is.",
        octavia.LISTENER,
        within=load_balancer,
        identifies=True,
        on_delete=OnDelete.UNLINK,
        is_mirror=True,
    )
    description = Description()
    protocol = Text("The protocol.", _PROTOCOLS, default="HTTP", immutable=True)
    lb_algorithm = Text("How a member is chosen.", _ALGORITHMS, default="ROUND_ROBIN")
    session_persistence = Structure(
        "How a client stays with one member. V({}) turns that off.",
        {
            "type": Text("What tells clients apart.", spellings.OneOf("APP_COOKIE", "HTTP_COOKIE", "SOURCE_IP")),
            "cookie_name": Text("The cookie, for V(APP_COOKIE)."),
            "persistence_timeout": Integer("Seconds for which a UDP flow is remembered."),
            "persistence_granularity": Text("The netmask that groups UDP clients."),
        },
    )
    is_admin_state_up = admin_state()
    tls_enabled = Flag("Whether it talks TLS to its members.", requires="2.8")
    tls_container_ref = tls.certificate("the certificate that it shows to members", requires="2.8")
    ca_tls_container_ref = tls.check(
        "the authority that members' certificates must come from", lambda params: params.get("tls_enabled")
    )
    crl_container_ref = tls.revocation_list(ca_tls_container_ref)
    tls_versions = tls.versions(requires="2.18")
    tls_ciphers = tls.ciphers(requires="2.15")
    alpn_protocols = tls.alpn(requires="2.24")
    tags = octavia_tags()
    members = pool_members.members_field()

    info = Info("pools", by=[listener])
    export = Export(
        objects=lambda pool: [with_served(pool.lookup, obj) for obj in pool.store.list_all(pool.kind, {})],
        tidy=lambda _pool, values, _obj: with_names(values),
        told_apart_by=[listener],
    )
    outputs = (
        *OCTAVIA_OUTPUTS,
        *common_outputs("description protocol operating_status"),
        Output("alpn_protocols", list, "Its ALPN protocols."),
        Output("ca_tls_container_ref", str, "The authority that members' certificates must come from."),
        Output("crl_container_ref", str, "The revocation list for members' certificates."),
        Output("health_monitor_id", str, "Its health monitor.", wire="healthmonitor_id"),
        Output("lb_algorithm", str, "How it picks a member."),
        Output("listener_id", str, "Its first listener."),
        Output("listeners", list, "Its listeners, each with an C(id)."),
        Output("loadbalancer_id", str, "Its load balancer."),
        Output("loadbalancers", list, "Its load balancer, as a list of one."),
        Output("members", list, "Its members, each with an C(id)."),
        Output("session_persistence", dict, "How a client stays with one member."),
        Output("tls_ciphers", str, "Its TLS ciphers."),
        Output("tls_container_ref", str, "The certificate that it shows to members."),
        Output("tls_enabled", bool, "Whether it talks TLS to its members."),
        Output("tls_versions", list, "Its TLS versions."),
    )

    def candidates(self, parents: Obj) -> list[Obj]:
        """The listener's pool, or else one that has lost its listener: deleting a listener leaves its pool."""
        pools, typed = super().candidates(parents), self.wanted.get(self.listener)
        if not typed:
            return pools
        if serving := [pool for pool in pools if self.kind.matches(pool, "listener_id", typed)]:
            return serving
        try:
            listener = self.required(self.listener)
        except NotFound:
            if not self.is_absent or not parents:
                raise
            return [pool for pool in pools if not pool["listener_id"]]
        pools = [pool for pool in pools if pool["loadbalancer_id"] == listener["loadbalancer_id"]]
        serving = [pool for pool in pools if self.kind.matches(pool, "listener_id", listener["id"])]
        found = serving or [pool for pool in pools if not pool["listener_id"]]
        for namesake in () if found or self.is_absent else pools:
            self.warn(
                f"The {self.kind.describe(namesake)} serves another listener, so this task makes a second pool of that "
                "name. For both listeners to share one, set default_pool on lb_listener."
            )
        return found

    def enrich(self, obj: Obj) -> Obj:
        if self.members in self.wanted:
            obj = {**obj, self.members.wire: pool_members.of_pool(self.store, obj)}
        return with_served(self.lookup, obj) if self.listener in self.wanted else obj

    def check(self, plan: Plan) -> None:
        tls.check_authority(plan, self.ca_tls_container_ref, self.crl_container_ref)
        if members := plan.change_of(self.members):
            pool_members.refuse_another_subnet(members)
        listener_id = plan.values.get(self.listener)
        if not (listener := listener_id and self.lookup.by_id(octavia.LISTENER, listener_id)):
            return
        other = listener["default_pool_id"] and self.lookup.by_id(self.kind, listener["default_pool_id"])
        if other and not plan.concerns(other):
            raise Failure(f"The {octavia.LISTENER.describe(listener)} already has {self.kind.describe(other)}.")
        octavia.refuse_unfit_protocol(plan.after(self.protocol), listener["protocol"])

    def creation_body(self, plan: Plan, body: Obj) -> Obj:
        if not (plan.values.get(self.listener) or plan.values.get(self.load_balancer)):
            raise Failure("To create the pool, give listener or load_balancer.")
        return {
            "loadbalancer_id": plan.values.get(self.load_balancer) or self.required(self.listener)["loadbalancer_id"],
            **body,
        }

    def fallout(self, live: Obj) -> list[Affected]:
        """Its own task names only the first of its listeners, and a new pool would take over only that one."""
        return [
            Affected(octavia.LISTENER, listener, Fate.CUT_OFF, {"default_pool_id": None}, words=f"listener {one}")
            for one in with_served(self.lookup, live)["_served"][1:]
            if (listener := self.lookup.by_id(octavia.LISTENER, one))
        ]

    @updates(listener)
    def _serve_listener(self, live: Obj, changes: list[Change]) -> None:
        after = changes[0].after
        for listener_id in [after] if after else _served(live):
            if listener := self.store.get(octavia.LISTENER, {"id": listener_id}):
                self.store.update(octavia.LISTENER, listener, {"default_pool_id": after and live["id"]})
        self.lookup.forget()
