"""Octavia: load balancers and their parts."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from .._cloud.endpoints import Service
from .._cloud.errors import Failure, Refused
from .._cloud.operation import Operation
from .claims import Claim, address_claim, destination_claim
from .kind import Conflict, Kind, ListedIn, Obj, States

OCTAVIA = Service("Octavia", ("load-balancer",), "v2")

PAUSED = "paused"  # the topic of the memo on a member that a set's roll has disabled

_STATES = States(key="provisioning_status", ready="ACTIVE", deleting="PENDING_DELETE", gone="DELETED", failed="ERROR")
_DEFAULTS = {"name": "", "tags": [], "admin_state_up": True}
_PARENT_LISTS = {"loadbalancers": "loadbalancer_id", "listeners": "listener_id", "pools": "pool_id"}
# Which pools can serve which listeners.
_PROTOCOLS_BY_LISTENER = {
    "HTTP": ("HTTP", "PROXY", "PROXYV2"),
    "TERMINATED_HTTPS": ("HTTP", "PROXY", "PROXYV2"),
    "HTTPS": ("HTTPS", "TCP", "PROXY", "PROXYV2"),
    "TCP": ("HTTP", "HTTPS", "TCP", "PROXY", "PROXYV2"),
}


def refuse_unfit_protocol(protocol: str, served: str) -> None:
    if protocol not in _PROTOCOLS_BY_LISTENER.get(served, (served,)):
        raise Failure(f"A {protocol} pool cannot serve a {served} listener.")


class OctaviaKind(Kind):
    service = OCTAVIA
    tag_filter = "tags"
    writes_make_the_parent_busy = True

    def conflict(self, error: Refused) -> Conflict | None:
        """Duplicates are 409 too."""
        busy = "immutable" in error.text or "PENDING_" in error.text
        return Conflict.BUSY if error.status == 409 and busy else None

    def creation_request(self, operation: Operation, fields: Obj) -> Obj:
        inherits_the_project = self.waits_for is not None
        if operation.acts_for_another_project and not inherits_the_project:
            fields["project_id"] = operation.project_id
        return {self.envelope: fields}


class BalancerKind(OctaviaKind):
    def holds(self, obj: Obj) -> list[Claim]:
        return [address_claim(obj.get("vip_network_id"), obj.get("vip_address"))]


@dataclass(eq=False, repr=False, kw_only=True)
class PartKind(OctaviaKind):
    updates_repair: bool = True

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        """A request names its parent as `pool_id`, and the reply as `pools: [{id}]`."""
        parents = {
            key: raw[plural][0]["id"] if raw[plural] else None for plural, key in _PARENT_LISTS.items() if plural in raw
        }
        return {**super().adapt(raw, context), **parents}

    def values_of(self, obj: Obj, key: str) -> list[Any]:
        others = obj.get("listeners", []) if key == "listener_id" else []  # a pool may serve several
        return [*super().values_of(obj, key), *(listener["id"] for listener in others)]


class ListenerKind(PartKind):
    def holds(self, obj: Obj) -> list[Claim]:
        return [Claim("port number", (obj["loadbalancer_id"], obj["protocol_port"]))]


class PoolKind(PartKind):
    def holds(self, obj: Obj) -> list[Claim]:
        return [Claim("listener", listener_id) for listener_id in self.values_of(obj, "listener_id") if listener_id]


class MemberKind(PartKind):
    def holds(self, obj: Obj) -> list[Claim]:
        return [Claim("address and port number", (obj["pool_id"], obj["address"], obj["protocol_port"]))]

    def relies_on(self, obj: Obj) -> list[Claim]:
        return [destination_claim(obj["address"])]


class HealthMonitorKind(PartKind):
    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        if fields.get("http_version") == "1.0" and obj.get("domain_name"):
            # Octavia checks a new http_version against the old domain_name.
            super().update(operation, obj, {"domain_name": None})
        if obj["type"] in ("UDP-CONNECT", "SCTP"):
            fields = {"delay": obj["delay"], **fields}  # in 2023.1, Octavia fails on such an update without it
        return super().update(operation, obj, fields)


FLAVOR = OctaviaKind(
    label="load balancer flavor", path="/lbaas/flavors", envelope="flavor", project_key=None, is_shared=lambda _: True
)
LOAD_BALANCER = BalancerKind(
    label="load balancer",
    path="/lbaas/loadbalancers",
    envelope="loadbalancer",
    states=_STATES,
    defaults={**_DEFAULTS, "description": "", "flavor_id": None, "availability_zone": None, "listeners": [],
              "pools": []},
)  # fmt: skip
LISTENER = ListenerKind(
    label="listener",
    path="/lbaas/listeners",
    envelope="listener",
    listed_in=[ListedIn(LOAD_BALANCER, "loadbalancer_id", "listeners", "objects")],
    filters={"name": "name", "loadbalancer_id": "loadbalancer_id", "protocol_port": "protocol_port"},
    states=_STATES,
    waits_for=("loadbalancer_id", LOAD_BALANCER),
    unique=True,
    defaults={**_DEFAULTS, "description": "", "connection_limit": -1, "allowed_cidrs": None, "insert_headers": {},
              "default_tls_container_ref": None, "sni_container_refs": [], "timeout_client_data": 50000,
              "timeout_member_connect": 5000, "timeout_member_data": 50000, "default_pool_id": None,
              "l7policies": [], "hsts_max_age": None, "client_authentication": "NONE",
              "client_ca_tls_container_ref": None, "client_crl_container_ref": None},
)  # fmt: skip
POOL = PoolKind(
    label="pool",
    path="/lbaas/pools",
    envelope="pool",
    listed_in=[ListedIn(LOAD_BALANCER, "loadbalancer_id", "pools", "objects"),
               ListedIn(LISTENER, "listener_id", "default_pool_id", "one id")],
    filters={"name": "name", "loadbalancer_id": "loadbalancer_id"},
    states=_STATES,
    waits_for=("loadbalancer_id", LOAD_BALANCER),
    defaults={**_DEFAULTS, "description": "", "session_persistence": None, "listener_id": None, "listeners": [],
              "members": [], "healthmonitor_id": None, "tls_enabled": False, "tls_container_ref": None,
              "ca_tls_container_ref": None, "crl_container_ref": None},
)  # fmt: skip
MEMBER = MemberKind(
    label="member",
    path="/lbaas/pools/{pool_id}/members",
    envelope="member",
    listed_in=[ListedIn(POOL, "pool_id", "members", "objects")],
    filters={"name": "name", "protocol_port": "protocol_port"},
    states=_STATES,
    waits_for=("pool_id", POOL),
    unique=True,
    defaults={**_DEFAULTS, "weight": 1, "backup": False, "subnet_id": None, "monitor_address": None,
              "monitor_port": None},
)  # fmt: skip
HEALTH_MONITOR = HealthMonitorKind(
    label="health monitor",
    path="/lbaas/healthmonitors",
    envelope="healthmonitor",
    listed_in=[ListedIn(POOL, "pool_id", "healthmonitor_id", "one id")],
    filters={"name": "name", "pool_id": "pool_id"},
    states=_STATES,
    waits_for=("pool_id", POOL),
    unique=True,
    defaults={**_DEFAULTS, "max_retries_down": 3, "http_version": None, "domain_name": None},
)
L7_POLICY = PartKind(
    label="L7 policy",
    path="/lbaas/l7policies",
    envelope="l7policy",
    listed_in=[ListedIn(LISTENER, "listener_id", "l7policies", "objects")],
    filters={"name": "name", "listener_id": "listener_id", "redirect_pool_id": "redirect_pool_id"},
    states=_STATES,
    waits_for=("listener_id", LISTENER),
    defaults={**_DEFAULTS, "description": "", "rules": [], "redirect_pool_id": None, "redirect_url": None,
              "redirect_prefix": None, "redirect_http_code": None},
)  # fmt: skip
L7_RULE = PartKind(
    label="L7 rule",
    path="/lbaas/l7policies/{l7policy_id}/rules",
    envelope="rule",
    listed_in=[ListedIn(L7_POLICY, "l7policy_id", "rules", "objects")],
    filters={},
    states=_STATES,
    waits_for=("l7policy_id", L7_POLICY),
    defaults={"key": None, "invert": False, "admin_state_up": True},
)

# The fields that hold URLs of secrets and containers in Barbican.
CERTIFICATE_KEYS = {
    LISTENER: (
        "default_tls_container_ref",
        "sni_container_refs",
        "client_ca_tls_container_ref",
        "client_crl_container_ref",
    ),
    POOL: ("tls_container_ref", "ca_tls_container_ref", "crl_container_ref"),
}
