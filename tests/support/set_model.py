"""The list of a set as its user edits it, and the things that a stranger does to the same project."""

import copy
import json
import re

from .api import until
from .sandbox import unique

# What a set may list. "<slot>" is the present name of another slot, which the entry then needs.
SERVER = {"flavor": "tiny", "image": "blank"}
SLOTS = {
    "net": ("network", {}),
    "sub": ("subnet", {"network": "<net>", "cidr": "10.#.0.0/24", "allocation_pool_start": "10.#.0.100",
                       "allocation_pool_end": "10.#.0.199"}),
    "router": ("router", {"network": "public"}),
    "leg": ("router_interface", {"router": "<router>", "subnet": "<sub>"}),
    "far": ("subnet", {"network": "<net>", "cidr": "10.#.1.0/24", "allocation_pool_start": "10.#.1.100",
                       "allocation_pool_end": "10.#.1.199"}),
    "inner": ("router", {"interfaces": ["<far>"]}),
    "web": ("security_group", {}),
    "db": ("security_group", {"security_group_rules": [{"direction": "egress"}]}),
    "ssh": ("security_group_rule", {"security_group": "<web>", "protocol": "tcp", "port_range_min": 22,
                                    "port_range_max": 22, "remote_group": "<db>"}),
    "allow": ("security_group_rule", {"security_group": "<web>", "protocol": "udp",
                                      "remote_ip_prefix": {"ref": "p2.port.all_fixed_ips[0]"}}),
    "p1": ("port", {"network": "<net>", "fixed_ips": [{"ip_address": "10.#.0.11"}], "security_groups": ["<web>"]}),
    "p2": ("port", {"network": "<net>", "fixed_ips": [{"ip_address": "10.#.0.12"}]}),
    "p3": ("port", {"network": "base"}),
    "ip": ("floating_ip", {"port": "<p1>", "network": "public"}),
    "spare": ("floating_ip", {"description": "spare of #", "network": "public"}),
    "v1": ("volume", {"size": 1}),
    "v2": ("volume", {"size": 1}),
    "group": ("server_group", {"policy": "soft-anti-affinity"}),
    "s1": ("server", {**SERVER, "network": "base", "server_group": "<group>", "reuse_ips": False}),
    "s2": ("server", {**SERVER, "nics": [{"port": "<p2>"}], "auto_ip": False}),
    "disk1": ("server_volume", {"server": "<s1>", "volume": "<v1>"}),
    "disk2": ("server_volume", {"server": "<s2>", "volume": "<v2>"}),
    "lb": ("loadbalancer", {"vip_subnet": "<sub>", "vip_address": "10.#.0.20"}),
    "http": ("lb_listener", {"load_balancer": "<lb>", "protocol_port": 80}),
    "pool": ("lb_pool", {"load_balancer": "<lb>", "listener": "<http>"}),
    "m1": ("lb_member", {"pool": "<pool>", "protocol_port": 80, "address": {"ref": "p1.port.all_fixed_ips[0]"},
                         "allow_replace": True}),
    "m2": ("lb_member", {"pool": "<pool>", "protocol_port": 80, "address": {"ref": "p3.port.all_fixed_ips[0]"}}),
    "m3": ("lb_member", {"pool": "<pool>", "protocol_port": 81, "address": {"ref": "p2.port.all_fixed_ips[0]"},
                         "allow_replace": True}),
    "zone": ("dns_zone", {"email": "a@example.org"}),
    "www": ("recordset", {"zone": "<zone>", "type": "A", "records": {"ref": "p1.port.all_fixed_ips"}}),
    "alias": ("recordset", {"zone": "<zone>", "type": "CNAME", "records": ["example.org."]}),
    # These reach into the other set, by the names that it begins with.
    "guest": ("port", {"network": "%-net", "security_groups": []}),
    "lodger": ("subnet", {"network": "%-net", "cidr": "10.#.2.0/24", "allocation_pools": []}),
    "visit": ("router_interface", {"router": "%-router", "subnet": "<far>"}),
}  # fmt: skip
NAMELESS = {"router_interface", "security_group_rule", "floating_ip", "server_volume"}
ALSO_NEEDS = {"p1": ["sub"], "p2": ["sub"], "ip": ["leg"]}


def needs(slot):
    options = json.dumps(SLOTS[slot][1])
    return [*re.findall(r"<(\w+)>", options), *re.findall(r'"ref": "(\w+)', options), *ALSO_NEEDS.get(slot, ())]


class SetList:
    def __init__(self, name, other):
        self.name, self.other = name, other
        self.set_names = [name]  # the last is the present one
        self.slots = {}  # those that are listed, each with the options that the user has added
        self.names = {slot: f"{name}-{slot}" for slot in SLOTS} | {"zone": f"{unique()}.example."}
        self.names["alias"] = self.names["www"]  # so that one must go before the other can come

    def copy(self):
        return copy.deepcopy(self)

    def add(self, slot):
        for need in needs(slot):
            self.add(need)
        self.slots.setdefault(slot, {})
        if rival := {"www": "alias", "alias": "www", "inner": "visit", "visit": "inner"}.get(slot):
            self.slots.pop(rival, None)

    def remove(self, slot):
        self.slots.pop(slot, None)
        for user in self.users(slot):
            self.remove(user)

    def users(self, slot):
        return [other for other in self.slots if slot in needs(other)]

    def kept(self):
        return {slot for slot, edits in self.slots.items() if edits.get("keep")}

    def resources(self):
        resources = {}
        for slot, edits in self.slots.items():
            module, options = SLOTS[slot]
            text = json.dumps(options | edits).replace("#", str(ord(self.name[0]))).replace("%", self.other)
            entry = json.loads(re.sub(r"<(\w+)>", lambda match: self.names[match[1]], text))
            name = {} if module in NAMELESS else {"name": self.names[slot]}
            resources.setdefault(module, []).append({**name, **entry, "register": slot})
        return resources


class Stranger:
    """Each deed returns how to take it back."""

    def __init__(self, project):
        self.project, self.api, self.adopted = project, project.api, set()
        self.subnet = project.subnet(project.network("base"), "base")
        project.router(self.subnet, "base")
        (self.public,) = self.api.list("neutron/networks", name="public")

    def namesake(self, thing):
        make = {
            "port": lambda: ("neutron/ports", self._port(thing.state["network_id"], thing.name)),
            "network": lambda: ("neutron/networks", self.project.network(thing.name)),
            "security_group": lambda: ("neutron/security-groups", self.project.security_group(thing.name)),
            "volume": lambda: ("cinder/volumes", self.project.volume(thing.name)),
        }
        return self._removal(*make[thing.kind]())

    def lean_on(self, thing_id, thing):
        """Make something that the thing's deletion would remove or cut off."""
        api = self.api
        if thing.kind == "network":
            return self._removal("neutron/subnets", self.project.subnet({"id": thing_id}, "his", "10.9.9.0/29"))
        if thing.kind == "subnet":
            fields = {"fixed_ips": [{"subnet_id": thing_id}], "security_groups": []}
            return self._removal("neutron/ports", self.project.port(thing.state["network_id"], "his", **fields))
        if thing.kind == "security_group":
            group = self.project.security_group("his")
            rule = {"security_group_id": group["id"], "remote_group_id": thing_id, "direction": "ingress"}
            api.create("neutron/security-group-rules", "security_group_rule", **rule)
            return self._removal("neutron/security-groups", group)
        if thing.kind == "dns_zone":
            path = f"designate/zones/{thing_id}/recordsets"
            return self._removal(
                path, api.create(path, name=f"{unique()}.{thing.name}", type="A", records=["192.0.2.1"])
            )
        if thing.kind == "lb_pool":
            path = f"octavia/pools/{thing_id}/members"
            return self._removal(path, api.create(path, "member", address="192.0.2.1", protocol_port=8080))
        if thing.kind == "port":
            fields = {"floating_network_id": self.public["id"], "port_id": thing_id}
            return self._removal("neutron/floatingips", api.create("neutron/floatingips", "floatingip", **fields))
        if thing.kind == "router":
            network = self.project.network("his")
            leg = {"subnet_id": self.project.subnet(network, "his", "10.9.8.0/29")["id"]}
            api.call("PUT", f"neutron/routers/{thing_id}/add_router_interface", leg)
            leave = f"neutron/routers/{thing_id}/remove_router_interface"
            return lambda: (api.send("PUT", leave, leg), api.delete(f"neutron/networks/{network['id']}"))
        volume, path = self.project.volume(""), f"nova/servers/{thing_id}/os-volume_attachments"
        api.call("POST", path, {"volumeAttachment": {"volumeId": volume["id"], "delete_on_termination": True}})

        def status():
            return api.get(f"cinder/volumes/{volume['id']}")["status"]

        def take_back():
            api.send("DELETE", f"{path}/{volume['id']}")
            until(lambda: status() == "available", "the volume to be free")
            api.delete(f"cinder/volumes/{volume['id']}")

        until(lambda: status() == "in-use", "the attachment")
        return take_back

    def _port(self, network_id, name):
        return self.project.port(network_id, name, fixed_ips=[], security_groups=[])

    def _removal(self, path, obj):
        def take_back():
            # A set adopts a namesake once its own object has gone, and may since have deleted it.
            if obj["id"] not in self.adopted and self.api.get(f"{path}/{obj['id']}"):
                self.api.delete(f"{path}/{obj['id']}")

        return take_back
