"""A pool of an Octavia load balancer."""

from __future__ import annotations

from typing import Any

from .._cloud.errors import Failure
from .._reconcile import spellings
from .._reconcile.container_fields import Structure
from .._reconcile.fields import Integer, Text, Values
from .._reconcile.listing import Listing
from .._reconcile.managing import Manage
from .._reconcile.plan import Change, Plan
from .._reconcile.reference_fields import Narrowing, Reference
from .._reconcile.references import NotFound
from .._reconcile.resource import Dependents, Resource, name_field
from .._reconcile.unknown import is_unknown
from .._services import octavia
from .._services.kind import Obj
from .common import ADMIN_STATE, OCTAVIA_TAGS

_BALANCER: Values = {"to": octavia.LOAD_BALANCER, "wire": "loadbalancer_id", "aliases": ["loadbalancer"]}
LOAD_BALANCER = Reference("load_balancer", parent=True, immutable=True, **_BALANCER)
# For members and monitors:
POOLS_BALANCER = Narrowing("load_balancer", **_BALANCER)
THEIR_POOL = Reference(
    "pool", octavia.POOL, aliases=["pool_id"], within=POOLS_BALANCER, parent=True, needed=True, immutable=True
)

PROTOCOLS = spellings.one_of("HTTP", "HTTPS", "PROXY", "PROXYV2", "TCP", "UDP", "SCTP")
ALGORITHMS = spellings.one_of("ROUND_ROBIN", "LEAST_CONNECTIONS", "SOURCE_IP", "SOURCE_IP_PORT")
PROTOCOLS_BY_LISTENER = {
    "HTTP": ("HTTP", "PROXY", "PROXYV2"),
    "TERMINATED_HTTPS": ("HTTP", "PROXY", "PROXYV2"),
    "HTTPS": ("HTTPS", "TCP", "PROXY", "PROXYV2"),
    "TCP": ("HTTP", "HTTPS", "TCP", "PROXY", "PROXYV2"),
}
PERSISTENCE = (
    Text("type", spellings.one_of("APP_COOKIE", "HTTP_COOKIE", "SOURCE_IP")),
    Text("cookie_name"),
    Integer("persistence_timeout"),
    Text("persistence_granularity"),
)


def _served(pool: Obj) -> list[str]:
    """The listeners whose default pool this is."""
    return pool.get("_served", [pool["listener_id"]] if pool["listener_id"] else [])


class OneOfItsListeners(Reference):
    def current(self, wanted: Any, obj: Obj) -> Any:
        return wanted if wanted in _served(obj) else self.read(obj)


class Pool(Resource):
    def _serve_listener(self, live: Obj, changes: list[Change]) -> None:
        after = changes[0].after
        for listener_id in [after] if after else _served(live):
            if listener := self.cloud.get(octavia.LISTENER, {"id": listener_id}):
                self.cloud.update(octavia.LISTENER, listener, {"default_pool_id": after and live["id"]})
        self.references.forget()

    module = "lb_pool"
    kind = octavia.POOL
    result_keys = ("pool",)
    fields = (
        name_field(kind),
        LOAD_BALANCER,
        OneOfItsListeners("listener", octavia.LISTENER, within=LOAD_BALANCER, update=_serve_listener),
        Text("description"),
        Text("protocol", PROTOCOLS, default="HTTP", immutable=True),
        Text("lb_algorithm", ALGORITHMS, default="ROUND_ROBIN"),
        Structure("session_persistence", PERSISTENCE),
        ADMIN_STATE,
        OCTAVIA_TAGS,
    )
    told_apart_by = ("listener_id",)
    children = (Dependents(octavia.MEMBER, "pool_id"), Dependents(octavia.HEALTH_MONITOR, "pool_id"))

    def search(self, parents: Obj) -> list[Obj]:
        """The listener's pool, or else one that has lost its listener: deleting a listener leaves its pool."""
        pools, typed = super().search(parents), self.wanted.get("listener")
        if not typed:
            return pools
        if serving := [pool for pool in pools if self.kind.matches(pool, "listener_id", typed)]:
            return serving
        try:
            listener = self.parent("listener")
        except NotFound:
            if self.params["state"] == "present" or not parents:
                raise
            return [pool for pool in pools if not pool["listener_id"]]
        pools = [pool for pool in pools if pool["loadbalancer_id"] == listener["loadbalancer_id"]]
        serving = [pool for pool in pools if self.kind.matches(pool, "listener_id", listener["id"])]
        return serving or [pool for pool in pools if not pool["listener_id"]]

    def complete(self, obj: Obj) -> Obj:
        return self._with_served(obj) if "listener" in self.wanted else obj

    def existing(self) -> list[Obj]:
        return [self._with_served(pool) for pool in super().existing()]

    def _with_served(self, pool: Obj) -> Obj:
        """A pool also lists the listeners that reach it only through an L7 policy."""
        if is_unknown(pool["listeners"]):
            return pool
        ids = dict.fromkeys(filter(None, [pool["listener_id"], *(item["id"] for item in pool["listeners"])]))
        listeners = (self.references.by_id(octavia.LISTENER, listener_id) for listener_id in ids)
        served = [listener["id"] for listener in listeners if listener and listener["default_pool_id"] == pool["id"]]
        return {**pool, "listener_id": next(iter(served), None), "_served": served}

    def check(self, plan: Plan, live: Obj | None) -> None:
        if live is None and not (plan.values.get("listener") or plan.values.get("load_balancer")):
            raise Failure("To create the pool, give listener or load_balancer.")
        listener = plan.values.get("listener") and self.references.by_id(octavia.LISTENER, plan.values["listener"])
        if not listener:
            return
        for other in self.cloud.list_all(self.kind, {"loadbalancer_id": listener["loadbalancer_id"]}):
            # A pool that a dry run has planned is not on the listener yet, and has no list of listeners.
            is_planned_for_it = is_unknown(other["listeners"]) and other["listener_id"] == listener["id"]
            is_its_default = other["id"] == listener["default_pool_id"] or is_planned_for_it
            if is_its_default and other["id"] not in (self.replacing, live and live["id"]):
                raise Failure(f"The {octavia.LISTENER.describe(listener)} already has {self.kind.describe(other)}.")
        protocol, served = {**(live or {}), **plan.values}["protocol"], listener["protocol"]
        if protocol not in PROTOCOLS_BY_LISTENER.get(served, (served,)):
            raise Failure(f"A {protocol} pool cannot serve a {served} listener.")

    def creation_fields(self, values: Values) -> Obj:
        return {} if values.get("load_balancer") else {"loadbalancer_id": self.parent("listener")["loadbalancer_id"]}


MANAGE = Manage(Pool)
LIST = Listing(Pool, "pools", by=["listener"])
