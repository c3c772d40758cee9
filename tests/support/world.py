"""A project as its APIs show it, reduced to what a set could make, change, delete or cut off."""

import re
from collections import namedtuple

# `state` is what the object is, less marks. `whole` is the object that a service makes or removes it with, if any.
Thing = namedtuple("Thing", "kind name state marks whole", defaults=[None])

LISTS = {
    "network": ("neutron/networks", ""),
    "subnet": ("neutron/subnets", "cidr network_id"),
    "port": ("neutron/ports", "network_id fixed_ips security_groups"),
    "router": ("neutron/routers", "external_gateway_info"),
    "floating_ip": ("neutron/floatingips", "port_id"),
    "security_group": ("neutron/security-groups", ""),
    "volume": ("cinder/volumes/detail", "size"),
    "server": ("nova/servers/detail", ""),
    "server_group": ("nova/os-server-groups", ""),
    "loadbalancer": ("octavia/loadbalancers", "vip_address"),
    "dns_zone": ("designate/zones", ""),
}
INSIDE = {
    "loadbalancer": {"lb_listener": ("octavia/listeners", "protocol_port"), "lb_pool": ("octavia/pools", "")},
    "lb_pool": {"lb_member": ("octavia/pools/{id}/members", "address admin_state_up")},
    "dns_zone": {"recordset": ("designate/zones/{id}/recordsets", "records type")},
}
MARK = re.compile(r" ?\[?converge\.openstack[.a-z]*:1:[^\]'\"]*\]?")


def read_world(project):
    """{id: Thing}. An attachment's id is "server/volume", and an interface's "router/subnet"."""
    world = {}

    def read(kind, path, keys):
        query = {"project_id": project.id} if path.startswith("neutron") else {}
        objects = [obj for obj in project.api.list(path, **query) if not _is_built_in(obj)]
        for obj in objects:
            state = {key: obj[key] for key in keys.split()} | {
                "description": MARK.sub("", obj.get("description") or "")
            }
            marks = sorted(MARK.findall(str([obj.get(key) for key in ("tags", "description", "metadata")])))
            world[obj["id"]] = Thing(kind, obj.get("name"), state, marks, _whole_of(kind, obj))
            world.update(_links_of(kind, obj))
        for child, (child_path, child_keys) in INSIDE.get(kind, {}).items():
            for each_path in {child_path.format(id=obj["id"]) for obj in objects}:
                read(child, each_path, child_keys)

    for kind, (path, keys) in LISTS.items():
        read(kind, path, keys)
    return world


def _is_built_in(obj):
    return obj.get("name") == "default" or obj.get("type") in ("SOA", "NS")


def _whole_of(kind, obj):
    is_a_devices = kind == "port" and (not obj["name"] or obj["name"].startswith("octavia-"))
    return obj["device_id"].removeprefix("lb-") if is_a_devices else None


def _links_of(kind, obj):
    if kind == "port" and obj["device_owner"] == "network:router_interface":
        link = f"{obj['device_id']}/{obj['fixed_ips'][0]['subnet_id']}"
        yield link, Thing("router_interface", None, {}, [], obj["device_id"])
    for attachment in obj["attachments"] if kind == "volume" else ():
        yield f"{attachment['server_id']}/{obj['id']}", Thing("server_volume", None, {}, [], attachment["server_id"])
    for rule in obj["security_group_rules"] if kind == "security_group" else ():
        is_a_default = rule["direction"] == "egress"
        yield rule["id"], Thing("security_group_rule", None, {}, [], obj["id"] if is_a_default else None)
