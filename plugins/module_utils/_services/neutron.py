"""Neutron: networks, subnets, ports, security groups and floating IPs."""

from __future__ import annotations

from typing import Any

from .._cloud.endpoints import Service
from .._cloud.errors import Failure, Refused
from .._cloud.operation import Operation
from .kind import Conflict, Kind, Obj, States

NEUTRON = Service("Neutron", ("network",), "v2.0")

_STATES = States(ready="ACTIVE DOWN N/A", failed="ERROR")
_COMMON = "id description created_at if_match project_id revision_number tags tenant_id updated_at"


def _filters(names: str) -> dict[str, str]:
    return {name: name for name in names.split()}


def has_extension(operation: Operation, alias: str) -> bool:
    def list_aliases() -> list[str]:
        return [extension["alias"] for extension in operation.request(NEUTRON, "GET", "/extensions")["extensions"]]

    return alias in operation.discovered(NEUTRON, "extensions", list_aliases)


class NeutronKind(Kind):
    service = NEUTRON

    def require(self, operation: Operation, feature: str, what: str) -> None:
        if not has_extension(operation, feature):
            raise Failure(f'{what} needs the Neutron extension "{feature}", which this cloud does not have.')

    def conflict(self, error: Refused) -> Conflict | None:
        """Quotas and duplicates are 409 too."""
        in_use = "in use" in error.text or "ports have an IP allocation" in error.text
        return Conflict.UNSURE if error.status == 409 and in_use and "mac address" not in error.text else None

    def creation_request(self, operation: Operation, fields: Obj) -> Obj:
        owner = {"project_id": operation.project_id} if operation.acts_for_another_project else {}
        return {self.envelope: {**fields, **owner}}

    def present(self, obj: Obj) -> Obj:
        return super().present({"tags": [], **obj})  # a rule cannot have any

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        revision = obj.get("revision_number")
        headers = {} if revision is None else {"If-Match": f"revision_number={revision}"}
        return self.call(operation, obj, "PUT", "", {self.envelope: fields}, headers=headers)[self.envelope]


class NetworkKind(NeutronKind):
    def adapt(self, raw: Obj, context: Obj) -> Obj:
        return {"is_default": False, **raw}  # shown only for external networks

    def present(self, obj: Obj) -> Obj:
        return super().present({"l2_adjacency": False, **obj})  # the SDK's default


class PortKind(NeutronKind):
    def matches(self, obj: Obj, key: str, value: Any) -> bool:
        if key == "subnet_id":
            return any(address.get("subnet_id") == value for address in obj["fixed_ips"])
        return super().matches(obj, key, value)

    def list_parameters(self, filters: Obj) -> Obj:
        subnet = filters.pop("subnet_id", None)
        return {**filters, "fixed_ips": f"subnet_id={subnet}"} if subnet else filters

    def present(self, obj: Obj) -> Obj:
        return {**super().present(obj), "all_fixed_ips": [address.get("ip_address") for address in obj["fixed_ips"]]}


NETWORK = NetworkKind(
    label="network",
    path="/networks",
    envelope="network",
    filters=_filters("name status shared router:external"),
    states=_STATES,
    is_shared=lambda network: bool(network.get("shared") or network.get("router:external")),
    defaults={"description": "", "tags": [], "admin_state_up": True, "shared": False, "router:external": False,
              "is_default": False, "port_security_enabled": True, "dns_domain": "", "vlan_transparent": False,
              "subnets": []},
    result=f"""{_COMMON} name status availability_zone_hints availability_zones dns_domain
        ipv4_address_scope_id=ipv4_address_scope ipv6_address_scope_id=ipv6_address_scope
        is_admin_state_up=admin_state_up is_default is_port_security_enabled=port_security_enabled
        is_router_external=router:external is_shared=shared is_vlan_transparent=vlan_transparent mtu
        provider_network_type=provider:network_type provider_physical_network=provider:physical_network
        provider_segmentation_id=provider:segmentation_id qos_policy_id segments subnet_ids=subnets evpn_vni pvlan
        is_l2_adjacent=l2_adjacency is_vlan_qinq=vlan_qinq""",
)  # fmt: skip
SUBNET = NeutronKind(
    label="subnet",
    path="/subnets",
    envelope="subnet",
    filters=_filters("name network_id ip_version"),
    is_shared=lambda subnet: bool(subnet.get("router:external")),
    shared_with=("network_id", NETWORK),
    deleted_with={"network_id": NETWORK},
    defaults={"description": "", "tags": [], "enable_dhcp": True, "dns_nameservers": [], "host_routes": [],
              "ipv6_ra_mode": None, "ipv6_address_mode": None, "subnetpool_id": None, "segment_id": None},
    result=f"""{_COMMON} name allocation_pools cidr dns_nameservers dns_publish_fixed_ip gateway_ip host_routes
        ip_version ipv6_address_mode ipv6_ra_mode is_dhcp_enabled=enable_dhcp network_id prefix_length=prefixlen
        segment_id service_types subnet_pool_id=subnetpool_id use_default_subnet_pool=use_default_subnetpool""",
)  # fmt: skip
PORT = PortKind(
    label="port",
    path="/ports",
    envelope="port",
    filters=_filters("name network_id subnet_id security_groups device_id device_owner status"),
    states=_STATES,
    defaults={"description": "", "tags": [], "admin_state_up": True, "device_id": "", "device_owner": "",
              "allowed_address_pairs": [], "extra_dhcp_opts": [], "binding:vnic_type": "normal", "dns_name": "",
              "dns_domain": "", "qos_policy_id": None},
    result=f"""{_COMMON} name status allowed_address_pairs binding_host_id=binding:host_id
        binding_profile=binding:profile binding_vif_details=binding:vif_details binding_vif_type=binding:vif_type
        binding_vnic_type=binding:vnic_type data_plane_status device_id device_owner device_profile dns_assignment
        dns_domain dns_name extra_dhcp_opts fixed_ips ip_allocation is_admin_state_up=admin_state_up
        is_port_security_enabled=port_security_enabled mac_address network_id numa_affinity_policy
        propagate_uplink_status qos_network_policy_id qos_policy_id resource_request
        security_group_ids=security_groups trunk_details hardware_offload_type pvlan_community pvlan_type trusted""",
)  # fmt: skip
SECURITY_GROUP = NeutronKind(
    label="security group",
    path="/security-groups",
    envelope="security_group",
    is_shared=lambda group: bool(group.get("shared")),
    defaults={"description": "", "tags": [], "stateful": True, "shared": False},
    result=f"{_COMMON} name is_shared=shared security_group_rules stateful",
)
SECURITY_GROUP_RULE = NeutronKind(
    label="security group rule",
    path="/security-group-rules",
    envelope="security_group_rule",
    filters=_filters("security_group_id direction ethertype"),
    deleted_with={"security_group_id": SECURITY_GROUP, "remote_group_id": SECURITY_GROUP},
    unique=True,
    defaults={"description": "", "protocol": None, "port_range_min": None, "port_range_max": None,
              "remote_ip_prefix": None, "remote_group_id": None, "remote_address_group_id": None, "name": None},
    result=f"""{_COMMON} name direction ether_type=ethertype port_range_max port_range_min protocol
        remote_address_group_id remote_group_id remote_ip_prefix security_group_id""",
)  # fmt: skip
DEFAULT_RULE = NeutronKind(
    label="default security group rule",
    path="/default-security-group-rules",
    envelope="default_security_group_rule",
    project_key=None,
    needs="security-groups-default-rules",
)
FLOATING_IP = NeutronKind(
    label="floating IP",
    path="/floatingips",
    envelope="floatingip",
    filters=_filters("port_id floating_ip_address floating_network_id"),
    needs="router",
    defaults={"description": "", "tags": []},
    result=f"""{_COMMON} status dns_domain dns_name fixed_ip_address floating_ip_address floating_network_id
        name=floating_ip_address port_details port_id qos_policy_id router_id subnet_id""",
)
QOS_POLICY = NeutronKind(
    label="QoS policy",
    path="/qos/policies",
    envelope="policy",
    list_envelope="policies",
    is_shared=lambda policy: bool(policy.get("shared")),
    needs="qos",
)
SUBNET_POOL = NeutronKind(
    label="subnet pool",
    path="/subnetpools",
    envelope="subnetpool",
    is_shared=lambda pool: bool(pool.get("shared")),
    needs="subnet_allocation",
)
SEGMENT = NeutronKind(
    label="network segment",
    path="/segments",
    envelope="segment",
    filters=_filters("name network_id"),
    project_key=None,
    is_shared=lambda _segment: True,
    needs="segment",
)
