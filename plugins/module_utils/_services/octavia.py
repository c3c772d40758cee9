"""Octavia: load balancers and their parts."""

from __future__ import annotations

from typing import Any

from .._cloud.endpoints import Service
from .._cloud.errors import Refused
from .._cloud.operation import Operation
from .kind import Conflict, Kind, Obj, States

OCTAVIA = Service("Octavia", ("load-balancer",), "v2")

_STATES = States(key="provisioning_status", ready="ACTIVE", deleting="PENDING_DELETE", gone="DELETED", failed="ERROR")
_DEFAULTS = {"name": "", "tags": [], "admin_state_up": True}
_COMMON = """id name created_at is_admin_state_up=admin_state_up operating_status project_id provisioning_status tags
    updated_at"""
_PARENT_LISTS = {"loadbalancers": "loadbalancer_id", "listeners": "listener_id", "pools": "pool_id"}


class OctaviaKind(Kind):
    service = OCTAVIA
    writes_lock_the_guard = True

    def conflict(self, error: Refused) -> Conflict | None:
        """Duplicates are 409 too."""
        busy = "immutable" in error.text or "PENDING_" in error.text
        return Conflict.BUSY if error.status == 409 and busy else None

    def creation_request(self, operation: Operation, fields: Obj) -> Obj:
        inherits_the_project = self.guard is not None
        if operation.acts_for_another_project and not inherits_the_project:
            fields["project_id"] = operation.project_id
        return {self.envelope: fields}


class PartKind(OctaviaKind):
    def adapt(self, raw: Obj, context: Obj) -> Obj:
        """A request names its parent as `pool_id`, and the reply as `pools: [{id}]`."""
        parents = {
            key: raw[plural][0]["id"] if raw[plural] else None for plural, key in _PARENT_LISTS.items() if plural in raw
        }
        return {**super().adapt(raw, context), **parents}

    def matches(self, obj: Obj, key: str, value: Any) -> bool:
        if key == "listener_id" and isinstance(obj.get("listeners"), list) and {"id": value} in obj["listeners"]:
            return True
        return super().matches(obj, key, value)


FLAVOR = OctaviaKind(
    label="load balancer flavor", path="/lbaas/flavors", envelope="flavor", project_key=None, is_shared=lambda _: True
)
LOAD_BALANCER = OctaviaKind(
    label="load balancer",
    path="/lbaas/loadbalancers",
    envelope="loadbalancer",
    states=_STATES,
    defaults={**_DEFAULTS, "description": "", "flavor_id": None, "availability_zone": None, "listeners": [],
              "pools": []},
    result=f"""{_COMMON} description additional_vips availability_zone flavor_id listeners pools provider vip_address
        vip_network_id vip_port_id vip_qos_policy_id vip_sg_ids vip_subnet_id""",
)  # fmt: skip
LISTENER = PartKind(
    label="listener",
    path="/lbaas/listeners",
    envelope="listener",
    filters={"name": "name", "loadbalancer_id": "loadbalancer_id", "protocol_port": "protocol_port"},
    states=_STATES,
    deleted_with={"loadbalancer_id": LOAD_BALANCER},
    guard=("loadbalancer_id", LOAD_BALANCER),
    unique=True,
    defaults={**_DEFAULTS, "description": "", "connection_limit": -1, "allowed_cidrs": None, "insert_headers": {},
              "default_tls_container_ref": None, "sni_container_refs": [], "timeout_client_data": 50000,
              "timeout_member_connect": 5000, "timeout_member_data": 50000, "default_pool_id": None},
    result=f"""{_COMMON} description allowed_cidrs alpn_protocols connection_limit default_pool default_pool_id
        default_tls_container_ref hsts_max_age insert_headers is_hsts_include_subdomains=hsts_include_subdomains
        is_hsts_preload=hsts_preload l7_policies=l7policies load_balancer_id=loadbalancer_id
        load_balancers=loadbalancers protocol protocol_port sni_container_refs timeout_client_data
        timeout_member_connect timeout_member_data timeout_tcp_inspect tls_ciphers tls_versions""",
)  # fmt: skip
POOL = PartKind(
    label="pool",
    path="/lbaas/pools",
    envelope="pool",
    filters={"name": "name", "loadbalancer_id": "loadbalancer_id"},
    states=_STATES,
    deleted_with={"loadbalancer_id": LOAD_BALANCER},
    guard=("loadbalancer_id", LOAD_BALANCER),
    defaults={**_DEFAULTS, "description": "", "session_persistence": None, "listener_id": None, "members": []},
    result=f"""{_COMMON} description alpn_protocols health_monitor_id=healthmonitor_id lb_algorithm listener_id
        listeners loadbalancer_id loadbalancers members protocol session_persistence tls_ciphers tls_enabled
        tls_versions ca_tls_container_ref crl_container_ref""",
)
MEMBER = PartKind(
    label="member",
    path="/lbaas/pools/{pool_id}/members",
    envelope="member",
    filters={"name": "name", "protocol_port": "protocol_port"},
    states=_STATES,
    deleted_with={"pool_id": POOL},
    guard=("pool_id", POOL),
    unique=True,
    defaults={**_DEFAULTS, "weight": 1, "backup": False, "subnet_id": None, "monitor_address": None,
              "monitor_port": None},
    result=f"{_COMMON} address backup monitor_address monitor_port pool_id protocol_port subnet_id weight",
)  # fmt: skip
HEALTH_MONITOR = PartKind(
    label="health monitor",
    path="/lbaas/healthmonitors",
    envelope="healthmonitor",
    filters={"name": "name", "pool_id": "pool_id"},
    states=_STATES,
    deleted_with={"pool_id": POOL},
    guard=("pool_id", POOL),
    unique=True,
    defaults={**_DEFAULTS, "max_retries_down": 3, "http_version": None, "domain_name": None},
    result=f"""{_COMMON} delay domain_name expected_codes http_method http_version max_retries max_retries_down
        pool_id pools timeout type url_path""",
)
