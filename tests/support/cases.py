"""One life story for each resource module. The lifecycle, admin and fault tests all tell it."""

from dataclasses import dataclass

from .playbooks import task
from .sandbox import unique

CORE = ("share", "volume", "port", "lb_health_monitor", "dns_zone")


@dataclass
class Case:
    module: str
    identity: dict  # the options that find it
    create: dict
    change: dict
    created: dict  # fields that the API then shows
    changed: dict
    path: str  # of the list that holds it
    where: dict  # picks it from that list

    def task(self, stage, keywords=None, **more):
        options = {"create": self.create, "change": self.change, "delete": {"state": "absent"}}[stage]
        return task(self.module, keywords, **{**self.identity, **options, **more})

    def objects(self, api):
        """All that the API has of it: one, unless it is absent or was made twice."""
        listed = api.list(self.path)
        return [obj for obj in listed if all(obj.get(key) == value for key, value in self.where.items())]


class Parents:
    """Makes what a case needs around it, once."""

    def __init__(self, project):
        self.project = project
        self._made = {}

    def __getattr__(self, kind):
        makers = {
            "subnet": lambda: self.project.subnet(self.network, name="parent"),
            "load_balancer": lambda: self.project.load_balancer(self.subnet, name="parent"),
            "pool": lambda: self.project.pool(self.load_balancer, name="parent"),
            "zone": self.project.zone,
            "attachable": lambda: self.project.volume(name="attachable"),
        }
        if kind not in self._made:
            self._made[kind] = makers[kind]() if kind in makers else getattr(self.project, kind)(name="parent")
        return self._made[kind]


def _named(module, path, create, change, created=None, changed=None, **parents):
    """For the many whose name finds them, and whose options mostly read back under the same keys."""
    name = unique(module.replace("_", "-"))
    return Case(
        module, {"name": name, **parents}, create, change, created or create, changed or change, path, {"name": name}
    )


def share(parents):
    create = {"share_protocol": "NFS", "size": 1, "metadata": {"a": "1"}}
    change = {"size": 2, "description": "new", "metadata": {"a": "2"}}
    return _named(
        "share", "manila/shares/detail", create, change, {"share_proto": "NFS", "size": 1, "status": "available"}
    )


def share_access_rule(parents):
    identity = {"share": "parent", "access_type": "ip", "access_to": "198.51.100.0/24"}
    create, change = {"access_level": "ro", "metadata": {"a": "1"}}, {"access_level": "rw", "metadata": {"a": "2"}}
    path = f"manila/share-access-rules?share_id={parents.share['id']}"
    active = {"state": "active"}
    return Case(
        "share_access_rule",
        identity,
        create,
        change,
        create | active,
        change | active,
        path,
        {"access_to": identity["access_to"]},
    )


def share_network(parents):
    create = {"subnet": parents.subnet["name"], "description": "old"}
    return _named(
        "share_network", "manila/share-networks/detail", create, {"description": "new"}, {"description": "old"}
    )


def share_snapshot(parents):
    created = {"share_id": parents.share["id"], "status": "available"}
    return _named(
        "share_snapshot",
        "manila/snapshots/detail",
        {"description": "old"},
        {"description": "new"},
        created,
        share="parent",
    )


def volume(parents):
    create = {"size": 1, "metadata": {"a": "1"}, "is_bootable": True}
    change = {"description": "new", "volume_type": "fast", "size": 2, "metadata": {"a": "2"}}
    created = {"size": 1, "bootable": "true", "status": "available"}
    return _named("volume", "cinder/volumes/detail", create, change, created, change | {"status": "available"})


def volume_snapshot(parents):
    created = {"volume_id": parents.volume["id"], "metadata": {"a": "1"}, "status": "available"}
    change = {"description": "new", "metadata": {"a": "2"}}
    return _named(
        "volume_snapshot", "cinder/snapshots/detail", {"metadata": {"a": "1"}}, change, created, volume="parent"
    )


def server_volume(parents):
    path = f"nova/servers/{parents.server['id']}/os-volume_attachments"
    identity, change = {"server": "parent", "volume": "attachable"}, {"delete_on_termination": True}
    created = {"delete_on_termination": False}
    return Case(
        "server_volume",
        identity,
        {"device": "/dev/vdb"},
        change,
        created,
        change,
        path,
        {"volumeId": parents.attachable["id"]},
    )


def network(parents):
    return _named(
        "network", "neutron/networks", {"mtu": 1400, "tags": ["a"]}, {"description": "new", "mtu": 1300, "tags": ["b"]}
    )


def subnet(parents):
    create = {"cidr": "198.51.100.0/24", "dns_nameservers": ["192.0.2.1", "192.0.2.2"]}
    change = {"dns_nameservers": ["192.0.2.2", "192.0.2.1"], "tags": ["b"]}
    return _named("subnet", "neutron/subnets", create, change, network=parents.network["name"])


def port(parents):
    create = {"fixed_ips": [{"ip_address": "192.0.2.10"}], "security_groups": [], "tags": ["a"]}
    created = {**create, "fixed_ips": [{"ip_address": "192.0.2.10", "subnet_id": parents.subnet["id"]}]}
    change = {"description": "new", "security_groups": ["parent"], "tags": ["b"]}
    changed = {**change, "security_groups": [parents.security_group["id"]]}
    return _named("port", "neutron/ports", create, change, created, changed, network="parent")


def security_group(parents):
    create = {"description": "old", "security_group_rules": [{"protocol": "icmp"}]}
    change = {"description": "new", "security_group_rules": []}
    return _named("security_group", "neutron/security-groups", create, change, {"description": "old"})


def security_group_rule(parents):
    """Nothing about a rule changes in place, so its change is a replacement."""
    rule = {"protocol": "tcp", "port_range_min": 22, "port_range_max": 22}
    path = f"neutron/security-group-rules?security_group_id={parents.security_group['id']}"
    old, new = {"description": "old"}, {"description": "new"}
    identity = {"security_group": "parent", "allow_replace": True, **rule}
    return Case("security_group_rule", identity, old, new, old, new, path, rule)


def loadbalancer(parents):
    created = {"vip_subnet_id": parents.subnet["id"], "provisioning_status": "ACTIVE"}
    change = {"description": "new", "tags": ["b"]}
    return _named("loadbalancer", "octavia/loadbalancers", {"vip_subnet": "parent"}, change, created)


def lb_listener(parents):
    create, change = (
        {"protocol": "TCP", "protocol_port": 22},
        {"connection_limit": 9, "allowed_cidrs": ["192.0.2.0/24"]},
    )
    return _named("lb_listener", "octavia/listeners", create, change, load_balancer=parents.load_balancer["name"])


def lb_pool(parents):
    create, change = {"protocol": "TCP"}, {"description": "new", "lb_algorithm": "SOURCE_IP"}
    return _named("lb_pool", "octavia/pools", create, change, load_balancer=parents.load_balancer["name"])


def lb_member(parents):
    path = f"octavia/pools/{parents.pool['id']}/members"
    return _named(
        "lb_member", path, {"address": "192.0.2.20", "protocol_port": 80}, {"weight": 5, "backup": True}, pool="parent"
    )


def lb_health_monitor(parents):
    create = {"delay": 5, "health_monitor_timeout": 3, "max_retries": 3}
    created = {
        "type": "HTTP",
        "delay": 5,
        "timeout": 3,
        "pools": [{"id": parents.pool["id"]}],
        "provisioning_status": "ACTIVE",
    }
    return _named(
        "lb_health_monitor", "octavia/healthmonitors", create, {"delay": 9, "url_path": "/up"}, created, pool="parent"
    )


def dns_zone(parents):
    identity, active = {"name": f"{unique()}.example."}, {"status": "ACTIVE"}
    create, change = {"email": "a@example.org", "ttl": 600}, {"email": "b@example.org", "ttl": 900}
    return Case("dns_zone", identity, create, change, create | active, change | active, "designate/zones", identity)


def recordset(parents):
    zone, active = parents.zone, {"status": "ACTIVE"}
    identity = {"zone": zone["name"], "name": "www", "recordset_type": "A"}
    create, change = {"records": ["192.0.2.1"]}, {"records": ["192.0.2.2"], "ttl": 60}
    path = f"designate/zones/{zone['id']}/recordsets"
    return Case(
        "recordset",
        identity,
        create,
        change,
        create | active | {"ttl": 300},
        change | active,
        path,
        {"name": f"www.{zone['name']}"},
    )


CASES = {
    build.__name__: build
    for build in (
        share, share_access_rule, share_network, share_snapshot, volume, volume_snapshot, server_volume, network,
        subnet, port, security_group, security_group_rule, loadbalancer, lb_listener, lb_pool, lb_member,
        lb_health_monitor, dns_zone, recordset,
    )
}  # fmt: skip
