"""Neutron: networks, subnets, ports, security groups and floating IPs."""

from __future__ import annotations

from typing import Any

from .._cloud.endpoints import Service
from .._cloud.errors import Refused
from .._cloud.operation import Operation
from .kind import Conflict, Keeper, Kind, ListedIn, NotOffered, Obj, States

NEUTRON = Service("Neutron", ("network",), "v2.0")

_STATES = States(ready="ACTIVE DOWN N/A", failed="ERROR")
_ADDRESS_PARTS = ("subnet_id", "ip_address")
_SERVICE_OWNERS = ("network:dhcp", "network:distributed", "network:floatingip_agent_gateway", "ovn-lb-hm:distributed")


def _filters(names: str) -> dict[str, str]:
    return {name: name for name in names.split()}


def has_extension(operation: Operation, alias: str) -> bool:
    def list_aliases() -> list[str]:
        return [extension["alias"] for extension in operation.request(NEUTRON, "GET", "/extensions")["extensions"]]

    return alias in operation.discovered(NEUTRON, "extensions", list_aliases)


class NeutronKind(Kind):
    service = NEUTRON
    tag_filter = "tags"

    def require(self, operation: Operation, feature: str, what: str) -> None:
        if not has_extension(operation, feature):
            raise NotOffered(f'{what} needs the Neutron extension "{feature}", which this cloud does not have.')

    def conflict(self, error: Refused) -> Conflict | None:
        """Quotas and duplicates are 409 too."""
        in_use = "in use" in error.text or "ports have an IP allocation" in error.text
        return Conflict.UNSURE if error.status == 409 and in_use and "mac address" not in error.text else None

    def creation_request(self, operation: Operation, fields: Obj) -> Obj:
        owner = {"project_id": operation.project_id} if operation.acts_for_another_project else {}
        return {self.envelope: {**fields, **owner}}

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        revision = obj.get("revision_number")
        headers = {} if revision is None else {"If-Match": f"revision_number={revision}"}
        return self.call(operation, obj, "PUT", "", {self.envelope: fields}, headers=headers)[self.envelope]


class NetworkKind(NeutronKind):
    def adapt(self, raw: Obj, context: Obj) -> Obj:
        return {"is_default": False, **raw}  # shown only for external networks


class PortKind(NeutronKind):
    def keeper(self, obj: Obj) -> Keeper:
        if obj["device_owner"] in _SERVICE_OWNERS or (obj["name"] or "").startswith("ovn-lb-hm-"):
            return Keeper.SERVICE
        return Keeper.DEVICE if obj["device_owner"] or is_made_for_a_vip(obj) else Keeper.USER

    def values_of(self, obj: Obj, key: str) -> list[Any]:
        if key in _ADDRESS_PARTS:
            return [address.get(key) for address in obj["fixed_ips"]]
        return super().values_of(obj, key)

    def list_parameters(self, filters: Obj) -> Obj:
        parts = [f"{key}={filters.pop(key)}" for key in _ADDRESS_PARTS if key in filters]
        return {**filters, "fixed_ips": parts} if parts else filters


def is_made_for_a_vip(port: Obj) -> bool:
    """Octavia makes such a port for a load balancer that was given none, and deletes it with the load balancer."""
    return (port["name"] or "").startswith(("octavia-", "ovn-lb-vip-"))


NETWORK = NetworkKind(
    label="network",
    path="/networks",
    envelope="network",
    filters=_filters("name status shared router:external"),
    states=_STATES,
    is_shared=lambda network: bool(network.get("shared") or network.get("router:external")),
    defaults={"description": "", "tags": [], "admin_state_up": True, "shared": False, "router:external": False,
              "is_default": False, "port_security_enabled": True, "dns_domain": "",
              "subnets": []},
)  # fmt: skip
SUBNET = NeutronKind(
    label="subnet",
    path="/subnets",
    envelope="subnet",
    filters=_filters("name network_id ip_version subnetpool_id"),
    is_shared=lambda subnet: bool(subnet.get("router:external")),
    shared_with=("network_id", NETWORK),
    listed_in=[ListedIn(NETWORK, "network_id", "subnets", "ids")],
    defaults={"description": "", "tags": [], "enable_dhcp": True, "dns_nameservers": [], "host_routes": [],
              "ipv6_ra_mode": None, "ipv6_address_mode": None, "subnetpool_id": None, "segment_id": None},
)  # fmt: skip
PORT = PortKind(
    label="port",
    path="/ports",
    envelope="port",
    filters=_filters("name network_id subnet_id ip_address mac_address security_groups device_id device_owner status"),
    updates_repair=True,
    states=_STATES,
    defaults={"description": "", "tags": [], "admin_state_up": True, "device_id": "", "device_owner": "",
              "allowed_address_pairs": [], "extra_dhcp_opts": [], "binding:vnic_type": "normal", "dns_name": "",
              "dns_domain": "", "qos_policy_id": None, "status": "DOWN"},
)  # fmt: skip
SECURITY_GROUP = NeutronKind(
    label="security group",
    path="/security-groups",
    envelope="security_group",
    is_shared=lambda group: bool(group.get("shared")),
    defaults={"description": "", "tags": [], "stateful": True, "shared": False},
)
SECURITY_GROUP_RULE = NeutronKind(
    label="security group rule",
    path="/security-group-rules",
    envelope="security_group_rule",
    listed_in=[ListedIn(SECURITY_GROUP, "security_group_id")],
    filters=_filters("security_group_id remote_group_id direction ethertype"),
    unique=True,
    defaults={"description": "", "protocol": None, "port_range_min": None, "port_range_max": None,
              "remote_ip_prefix": None, "remote_group_id": None, "remote_address_group_id": None, "name": None},
)  # fmt: skip
DEFAULT_RULE = NeutronKind(
    label="default security group rule",
    path="/default-security-group-rules",
    envelope="default_security_group_rule",
    project_key=None,
    requires="security-groups-default-rules",
)
FLOATING_IP = NeutronKind(
    label="floating IP",
    path="/floatingips",
    envelope="floatingip",
    filters=_filters("port_id floating_ip_address floating_network_id"),
    requires="router",
    defaults={"description": "", "tags": []},
)
ROUTER = NeutronKind(label="router", path="/routers", envelope="router", requires="router")
TRUNK = NeutronKind(label="trunk", path="/trunks", envelope="trunk", requires="trunk")
ADDRESS_GROUP = NeutronKind(
    label="address group", path="/address-groups", envelope="address_group", requires="address-group"
)
ADDRESS_SCOPE = NeutronKind(
    label="address scope",
    path="/address-scopes",
    envelope="address_scope",
    is_shared=lambda scope: bool(scope.get("shared")),
    requires="address-scope",
    defaults={"shared": False},
)
RBAC_POLICY = NeutronKind(
    label="RBAC policy",
    path="/rbac-policies",
    envelope="rbac_policy",
    filters=_filters("object_id"),
    requires="rbac-policies",
)
QOS_POLICY = NeutronKind(
    label="QoS policy",
    path="/qos/policies",
    envelope="policy",
    is_shared=lambda policy: bool(policy.get("shared")),
    requires="qos",
)
SUBNET_POOL = NeutronKind(
    label="subnet pool",
    path="/subnetpools",
    envelope="subnetpool",
    is_shared=lambda pool: bool(pool.get("shared")),
    requires="subnet_allocation",
)
SEGMENT = NeutronKind(
    label="network segment",
    path="/segments",
    envelope="segment",
    filters=_filters("name network_id"),
    project_key=None,
    is_shared=lambda _segment: True,
    requires="segment",
)
