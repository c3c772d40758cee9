"""Neutron: networks, subnets, ports, security groups, routers, floating IPs and trunks."""

from __future__ import annotations

import contextlib
import ipaddress
from typing import Any

from .._cloud.endpoints import Service
from .._cloud.errors import NotOffered, Refused, suppress_status
from .._cloud.operation import Operation
from .._cloud.waiting import Wait
from .claims import Claim, address_claim, destination_claim, range_claims
from .kind import Conflict, Keeper, Kind, ListedIn, Obj, States, Visibility, same_names
from .spare_addresses import ONLY_IF_SPARE, TURN_AT_THE_SPARES, is_spare, is_unused, reservation

NEUTRON = Service("Neutron", ("network",), "v2.0")
GATEWAY_NETWORK = "_network_id"  # in a router, like the next two: a part of its external_gateway_info
GATEWAY_SNAT = "_enable_snat"
GATEWAY_IPS = "_external_fixed_ips"
REUSE = "_reuse"  # in the creation of a floating IP: take a spare one if there is any

UNBOUND = {"device_id": "", "device_owner": ""}  # of a port that nothing uses
RULE_BUCKET = "_bucket_id"  # a key for queries: see `rule_bucket`

_STATES = States(ready="ACTIVE DOWN N/A", failed="ERROR")
_ADDRESS_PARTS = ("subnet_id", "ip_address")
_SERVICE_OWNERS = ("network:dhcp", "network:distributed", "network:floatingip_agent_gateway", "ovn-lb-hm:distributed")
_INTERFACE_OWNERS = (
    "network:router_interface",
    "network:router_interface_distributed",
    "network:ha_router_replicated_interface",
)


def is_shared(obj: Obj) -> bool:
    return bool(obj.get("shared"))


def has_extension(operation: Operation, alias: str) -> bool:
    def list_aliases() -> list[str]:
        return [extension["alias"] for extension in operation.request(NEUTRON, "GET", "/extensions")["extensions"]]

    return alias in operation.discovered(NEUTRON, "extensions", list_aliases)


class NeutronKind(Kind):
    service = NEUTRON
    tag_filter = "tags"
    deletes_at_once = True
    lists_several_names = True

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

    def holds(self, obj: Obj) -> list[Claim]:
        segment = obj.get("provider:physical_network"), obj.get("provider:segmentation_id")
        return [Claim("segment", segment)] if any(segment) else []


class SubnetKind(NeutronKind):
    def holds(self, obj: Obj) -> list[Claim]:
        return [claim for key in ("network_id", "subnetpool_id") for claim in range_claims(obj.get(key), obj["cidr"])]


class RuleKind(NeutronKind):
    derived_keys = (RULE_BUCKET,)

    def values_of(self, obj: Obj, key: str) -> list[Any]:
        return [rule_bucket(obj)] if key == RULE_BUCKET else super().values_of(obj, key)


def rule_bucket(rule: Obj) -> str:
    """Equal for rules that mean the same, and for few others, so that a rule among thousands is found by an index."""
    ports = [port for port in map(rule.get, ("port_range_min", "port_range_max")) if port not in (None, -1, 1, 65535)]
    remote = rule.get("remote_ip_prefix") or rule.get("remote_group_id") or rule.get("remote_address_group_id") or ""
    with contextlib.suppress(ValueError):
        block = ipaddress.ip_network(remote, strict=False)
        remote = str(block) if block.prefixlen else ""
    return f"{rule.get('security_group_id')} {ports} {remote}"


class PortKind(NeutronKind):
    def keeper(self, obj: Obj) -> Keeper:
        if obj["device_owner"] in _SERVICE_OWNERS or (obj["name"] or "").startswith("ovn-lb-hm-"):
            return Keeper.SERVICE
        return Keeper.DEVICE if obj["device_owner"] or is_made_for_a_vip(obj) else Keeper.USER

    def is_removed_by_a_service(self, obj: Obj, project_id: str) -> bool:
        """Octavia and Manila plug their own machines into a project's network, and unplug them in their own time."""
        is_a_services = obj["project_id"] != project_id or obj["device_owner"].startswith(("network:", "manila:"))
        return self.keeper(obj) is Keeper.DEVICE and is_a_services

    def holds(self, obj: Obj) -> list[Claim]:
        addresses = [obj.get("mac_address"), *self.values_of(obj, "ip_address")]
        bound = [Claim("port", self.key(obj["id"]), holder=obj["device_id"])] if obj.get("device_id") else []
        return [*(address_claim(obj["network_id"], address) for address in addresses if address), *bound]

    def provides(self, obj: Obj) -> list[Claim]:
        return [Claim("fixed address", (obj["id"], address)) for address in self.values_of(obj, "ip_address")]

    def values_of(self, obj: Obj, key: str) -> list[Any]:
        if key in _ADDRESS_PARTS:
            return [address.get(key) for address in obj["fixed_ips"]]
        return super().values_of(obj, key)

    def list_parameters(self, filters: Obj) -> Obj:
        parts = [f"{key}={filters.pop(key)}" for key in _ADDRESS_PARTS if key in filters]
        return {**filters, "fixed_ips": parts} if parts else filters


class RouterKind(NeutronKind):
    def adapt(self, raw: Obj, context: Obj) -> Obj:
        gateway = raw.get("external_gateway_info") or {}
        return {
            **raw,
            GATEWAY_NETWORK: gateway.get("network_id"),
            GATEWAY_SNAT: gateway.get("enable_snat", True),
            GATEWAY_IPS: gateway.get("external_fixed_ips", []),
        }

    def provides(self, obj: Obj) -> list[Claim]:
        return [Claim("gateway", (obj["id"], obj[GATEWAY_NETWORK]))]

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        """A gateway changes in several steps. With a revision, Neutron refuses the second, and stops halfway."""
        known = {"id": obj["id"]} if "external_gateway_info" in fields else obj
        return self.adapt(super().update(operation, known, fields) or {}, obj)


class RouterInterfaceKind(NeutronKind):
    """A router's address in one subnet. The API shows it only as a port, which several IPv6 subnets may share."""

    def describe(self, obj: Obj) -> str:
        return f"interface of router {obj['router_id']} in subnet {obj['subnet_id']}"

    def id_of(self, fields: Obj) -> str:
        return f"{fields['router_id']}/{fields['subnet_id']}"

    def from_id(self, object_id: str) -> Obj:
        router_id, _slash, subnet_id = object_id.partition("/")
        return {"id": object_id, "router_id": router_id, "subnet_id": subnet_id}

    def holds(self, obj: Obj) -> list[Claim]:
        return [address_claim(obj.get("network_id"), obj.get("ip_address"))]

    def provides(self, obj: Obj) -> list[Claim]:
        return [Claim("interface", obj["router_id"])]

    def narrowing(self, query: Obj) -> Obj:
        return query

    def _list(self, operation: Operation, query: Obj, visibility: Visibility, parameters: Obj) -> list[Obj]:
        filters = {"device_id": query.get("router_id"), "subnet_id": query.get("subnet_id")}
        only = {"device_owner": list(_INTERFACE_OWNERS), **({"id": query["port_id"]} if "port_id" in query else {})}
        ports = PORT.list_all(operation, {key: one for key, one in filters.items() if one}, Visibility.VISIBLE, only)
        interfaces = (
            {"router_id": port["device_id"], "port_id": port["id"], "network_id": port["network_id"], **address}
            for port in ports
            for address in port["fixed_ips"]
        )
        return [{**interface, "id": self.id_of(interface)} for interface in interfaces]

    def get(self, operation: Operation, known: Obj) -> Obj | None:
        listed = self.list_all(operation, self.from_id(known["id"]))
        return next((interface for interface in listed if interface["id"] == known["id"]), None)

    def create(self, operation: Operation, body: Obj) -> Obj:
        key = "port_id" if body.get("port_id") else "subnet_id"
        router = {"id": body["router_id"]}
        reply = ROUTER.call(operation, router, "PUT", "/add_router_interface", {key: body[key]}, repeatable=False)
        interface = {**body, "port_id": reply["port_id"], "id": self.id_of(body)}
        return self.get(operation, interface) or interface

    def delete(self, operation: Operation, obj: Obj, query: Obj | None = None) -> None:
        """By subnet, because naming the port would remove its other subnets too."""
        body = {"subnet_id": obj["subnet_id"]}
        ROUTER.call(operation, {"id": obj["router_id"]}, "PUT", "/remove_router_interface", body)


class FloatingIpKind(NeutronKind):
    """Its address serves as its name."""

    is_scarce = True
    lists_several_names = False

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        return {**raw, "name": raw["floating_ip_address"]}

    def holds(self, obj: Obj) -> list[Claim]:
        claims = [address_claim(obj["floating_network_id"], obj["floating_ip_address"])]
        if port_id := obj.get("port_id"):
            claims.append(Claim("floating IP", self.key(obj["id"]), holder=port_id))
            claims.append(Claim("place of a floating IP", (port_id, obj["fixed_ip_address"])))
        return claims

    def provides(self, obj: Obj) -> list[Claim]:
        return [destination_claim(obj["floating_ip_address"])]

    def relies_on(self, obj: Obj) -> list[Claim]:
        """Its reply names its router, but not which of the router's interfaces it passes."""
        if not (router_id := obj.get("router_id")):
            return []
        way = [Claim("interface", router_id), Claim("gateway", (router_id, obj["floating_network_id"]))]
        return [*way, Claim("fixed address", (obj["port_id"], obj["fixed_ip_address"]))]

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        """With `ONLY_IF_SPARE` among the fields, it gives None if somebody else has taken the floating IP."""
        if fields.get(ONLY_IF_SPARE):
            return self._take(operation, obj, {key: fields[key] for key in fields if key != ONLY_IF_SPARE})
        return self.adapt(super().update(operation, obj, fields) or {}, obj)

    def create(self, operation: Operation, body: Obj) -> Obj:
        fields = {key: value for key, value in body.items() if not key.startswith("_")}
        spare = self._take_a_spare(operation, fields) if body.get(REUSE) else None
        return {**spare, "_was_reused": True} if spare else super().create(operation, fields)

    def was_reused(self, made: Obj) -> bool:
        return "_was_reused" in made

    def _take_a_spare(self, operation: Operation, fields: Obj) -> Obj | None:
        place = {"floating_network_id": fields["floating_network_id"]}
        change = {key: value for key, value in fields.items() if key not in place}
        with operation.turn(*TURN_AT_THE_SPARES):
            spares = (one for one in self.list_all(operation, place) if is_spare(one, fields["port_id"]))
            return next(filter(None, (self._take(operation, spare, change) for spare in spares)), None)

    def _take(self, operation: Operation, spare: Obj, fields: Obj) -> Obj | None:
        if not has_extension(operation, "standard-attr-tag"):
            return self._lead_to_the_port(operation, spare, fields)
        with reservation(self, operation, spare, fields["port_id"]) as reserved:
            taken = reserved and self._lead_to_the_port(operation, reserved, fields)
        return taken and self.get(operation, taken)

    def _lead_to_the_port(self, operation: Operation, spare: Obj, fields: Obj) -> Obj | None:
        """A rival's tag raises the revision too, so only a use of the floating IP ends the attempts."""
        current: Obj | None = spare
        while current and is_unused(current):
            headers = {"If-Match": f"revision_number={current['revision_number']}"}
            with suppress_status(412):
                reply = self.call(operation, current, "PUT", "", {self.envelope: fields}, headers=headers)
                return self.adapt(reply[self.envelope], spare)
            Wait(operation.deadline, "other runs to leave the floating IP alone").pause("changed")
            current = self.get(operation, spare)
        # An earlier attempt of this very request may have gone through.
        return current if current and current["port_id"] == fields["port_id"] else None


class PortForwardingKind(NeutronKind):
    """The API lists them only within a floating IP. Without one, this kind asks each of the project's that has any."""

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        return {**self.defaults, **super().adapt(raw, context)}  # a range lacks the keys of single ports

    def describe(self, obj: Obj) -> str:
        port = obj.get("external_port") or obj["external_port_range"]
        return f"forwarding of {obj['protocol']} port {port} ({obj['id']})"

    def relies_on(self, obj: Obj) -> list[Claim]:
        return [Claim("fixed address", (obj["internal_port_id"], obj["internal_ip_address"]))]

    def holds(self, obj: Obj) -> list[Claim]:
        ends = {
            "external": (obj["floatingip_id"], obj["protocol"]),
            "internal": (obj["internal_port_id"], obj["internal_ip_address"], obj["protocol"]),
        }
        ports = {side: str(obj.get(f"{side}_port") or obj.get(f"{side}_port_range")).split(":") for side in ends}
        return [
            Claim("port number", ends[side], (int(numbers[0]), int(numbers[-1])))
            for side, numbers in ports.items()
            if all(map(str.isdecimal, numbers))
        ]

    def _list(self, operation: Operation, query: Obj, visibility: Visibility, parameters: Obj) -> list[Obj]:
        if "floatingip_id" in query:
            return super()._list(operation, query, visibility, parameters)
        self.require(operation, self.requires or "", f"A {self.label}")
        parents = [one for one in FLOATING_IP.list_all(operation, {}) if one.get("port_forwardings")]
        return [rule for one in parents for rule in self.list_all(operation, {**query, "floatingip_id": one["id"]})]

    def get(self, operation: Operation, known: Obj) -> Obj | None:
        if "floatingip_id" in known:
            return super().get(operation, known)
        return next((rule for rule in self.list_all(operation, {}) if rule["id"] == known["id"]), None)

    def creation_request(self, operation: Operation, fields: Obj) -> Obj:
        return {self.envelope: fields}  # it belongs to the project of its floating IP

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        return self.adapt(super().update(operation, obj, fields) or {}, obj)


class TrunkKind(NeutronKind):
    def holds(self, obj: Obj) -> list[Claim]:
        return [Claim("port of a trunk", port_id) for port_id in self.values_of(obj, "port_id")]

    def values_of(self, obj: Obj, key: str) -> list[Any]:
        """A trunk holds on to its subports as it does to its parent port."""
        subports = [one["port_id"] for one in obj["sub_ports"]] if key == "port_id" else []
        return [*super().values_of(obj, key), *subports]


def is_made_for_a_vip(port: Obj) -> bool:
    """Octavia makes such a port for a load balancer that was given none, and deletes it with the load balancer."""
    return (port["name"] or "").startswith(("octavia-", "ovn-lb-vip-"))


NETWORK = NetworkKind(
    label="network",
    path="/networks",
    envelope="network",
    filters=same_names("name status shared router:external"),
    states=_STATES,
    is_shared=lambda network: bool(network.get("shared") or network.get("router:external")),
    defaults={"description": "", "tags": [], "admin_state_up": True, "shared": False, "router:external": False,
              "is_default": False, "port_security_enabled": True, "dns_domain": "",
              "subnets": []},
)  # fmt: skip
SUBNET = SubnetKind(
    label="subnet",
    path="/subnets",
    envelope="subnet",
    filters=same_names("name network_id ip_version subnetpool_id"),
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
    filters=same_names(
        "name network_id subnet_id ip_address mac_address security_groups device_id device_owner status"
    ),
    updates_repair=True,
    also_made_by=["server"],
    states=_STATES,
    defaults={"description": "", "tags": [], "admin_state_up": True, "device_id": "", "device_owner": "",
              "allowed_address_pairs": [], "extra_dhcp_opts": [], "binding:vnic_type": "normal", "dns_name": "",
              "dns_domain": "", "qos_policy_id": None, "status": "DOWN"},
)  # fmt: skip
SECURITY_GROUP = NeutronKind(
    label="security group",
    path="/security-groups",
    envelope="security_group",
    is_shared=is_shared,
    defaults={"description": "", "tags": [], "stateful": True, "shared": False},
)
SECURITY_GROUP_RULE = RuleKind(
    label="security group rule",
    path="/security-group-rules",
    envelope="security_group_rule",
    listed_in=[ListedIn(SECURITY_GROUP, "security_group_id")],
    filters=same_names("security_group_id remote_group_id remote_address_group_id direction ethertype"),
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
FLOATING_IP = FloatingIpKind(
    label="floating IP",
    path="/floatingips",
    envelope="floatingip",
    filters={
        **same_names("port_id floating_ip_address floating_network_id fixed_ip_address router_id description"),
        "name": "floating_ip_address",
    },
    requires="router",
    defaults={"description": "", "tags": [], "port_id": None, "fixed_ip_address": None, "qos_policy_id": None,
              "dns_name": "", "dns_domain": "", "subnet_id": None},
)  # fmt: skip
PORT_FORWARDING = PortForwardingKind(
    label="port forwarding",
    path="/floatingips/{floatingip_id}/port_forwardings",
    envelope="port_forwarding",
    filters={},
    project_key=None,
    unique=True,
    requires="floating-ip-port-forwarding",
    defaults={"description": "", "external_port": None, "internal_port": None},
)
ROUTER = RouterKind(
    label="router",
    path="/routers",
    envelope="router",
    states=_STATES,
    updates_repair=True,
    requires="router",
    defaults={"description": "", "tags": [], "admin_state_up": True, "routes": [], "external_gateway_info": None,
              GATEWAY_NETWORK: None, GATEWAY_SNAT: True, GATEWAY_IPS: []},
)  # fmt: skip
ROUTER_INTERFACE = RouterInterfaceKind(label="router interface", path="/ports", project_key=None, unique=True)
TRUNK = TrunkKind(
    label="trunk",
    path="/trunks",
    envelope="trunk",
    states=States(ready="DOWN ACTIVE DEGRADED", failed="ERROR"),
    updates_repair=True,
    requires="trunk",
    defaults={"description": "", "tags": [], "admin_state_up": True, "sub_ports": []},
)
SEGMENT = NeutronKind(
    label="network segment",
    path="/segments",
    envelope="segment",
    filters=same_names("name network_id"),
    project_key=None,
    is_shared=lambda _segment: True,
    requires="segment",
    defaults={"description": None},
)
