from support.contract import ByName, Case, Replacement, Resource, Sample
from support.sandbox import unique
from support.stories import Step, Story

from .address_group import new_address_group

RULES = "neutron/security-group-rules"

resource = Resource("neutron", change="replace", exported=False)


@resource.case
def case(parents):
    """Nothing about a rule changes in place, so its change is a replacement."""
    rule = {"protocol": "tcp", "port_range_min": 22, "port_range_max": 22}
    path = f"neutron/security-group-rules?security_group_id={parents.security_group['id']}"
    old, new = {"description": "old"}, {"description": "new"}
    identity = {"security_group": ByName(parents.security_group), "allow_replace": True, **rule}
    return Case(identity, old, new, old, new, path, rule)


@resource.story
def equivalent_rules(parents):
    parents.project.security_group("equivalent")
    every_port = {"protocol": "tcp", "port_range_min": -1, "port_range_max": -1}
    steps = [
        Step({"direction": "egress", "remote_ip_prefix": "::/0"}, "none"),
        Step(
            every_port | {"remote_group": "equivalent", "ether_type": "ipv4", "value_specs": {}},
            "create",
            {"port_range_min": None, "protocol": "tcp"},
        ),
        Step({"protocol": "6", "port_range_min": 1, "port_range_max": 65535, "remote_group": "equivalent"}, "none"),
        Step({"protocol": "tcp", "state": "absent"}, "none", {"protocol": "tcp"}, warns="a narrower one stays"),
        Step(every_port | {"remote_group": "equivalent", "state": "absent"}, "delete"),
    ]
    return Story("neutron/security-group-rules", {"security_group": "equivalent"}, steps)


@resource.story
def rule_for_an_address_group(parents):
    group = parents.address_group
    remote, named = {"remote_address_group_id": group["id"]}, {"remote_address_group": group["name"]}
    steps = [
        Step({"value_specs": remote}, "create", remote),
        Step(named, "none"),
        Step(named | {"remote_ip_prefix": "192.0.2.1"}, "refused: takes only one of"),
        Step(named | {"protocol": "udp"}, "create", remote),
    ]
    return Story("neutron/security-group-rules", {"security_group": parents.security_group["id"]}, steps)


def _group_without_rules(project):
    group = project.security_group(unique())
    for rule in group["security_group_rules"]:
        project.api.call("DELETE", f"{RULES}/{rule['id']}")
    return group


def _rule(project, group, **fields):
    return project.api.create(RULES, "security_group_rule", security_group_id=group["id"], **fields)


@resource.sample
def with_a_prefix(parents):
    group = _group_without_rules(parents.project)
    others = {
        "direction": "ingress",
        "protocol": "udp",
        "port_range_min": 21,
        "port_range_max": 24,
        "remote_ip_prefix": "2001:db8:b::/64",
    }
    _rule(parents.project, group, ethertype="IPv6", **others)
    rule = {
        "security_group": ByName(group),
        "direction": "egress",
        "protocol": "tcp",
        "port_range_min": 22,
        "port_range_max": 23,
        "remote_ip_prefix": "2001:db8:a::/64",
    }
    others |= {"security_group": parents.security_group["name"]}
    return Sample(
        f"{RULES}?security_group_id={group['id']}",
        rule,
        {"description": "Text"},
        others,
        spellings={"protocol": ["6"]},
    )


@resource.sample
def with_a_remote_group(parents):
    group = _group_without_rules(parents.project)
    _rule(parents.project, group, direction="ingress", ethertype="IPv4", remote_group_id=group["id"])
    rule = {
        "security_group": ByName(group),
        "ether_type": "IPv6",
        "protocol": "ipv6-icmp",
        "remote_group": ByName(parents.security_group),
    }
    others = {"ether_type": "IPv4", "remote_group": group["name"]}
    return Sample(
        f"{RULES}?security_group_id={group['id']}",
        rule,
        {},
        others,
        spellings={"protocol": ["58", "icmpv6"]},
    )


@resource.sample
def with_an_address_group(parents):
    group, other = _group_without_rules(parents.project), new_address_group(parents)
    rule = {"security_group": ByName(group), "remote_address_group": ByName(parents.address_group)}
    path = f"{RULES}?security_group_id={group['id']}"
    return Sample(path, rule, {}, {"remote_address_group": other["name"]})


@resource.replacement
def every_option(parents):
    group = parents.project.security_group(unique())
    rule = {
        "direction": "egress",
        "ethertype": "IPv6",
        "protocol": "tcp",
        "port_range_min": 22,
        "port_range_max": 23,
        "remote_group_id": group["id"],
    }
    made, change = _rule(parents.project, group, description="old", **rule), {"description": "new"}
    options = {"security_group": group["id"], "remote_group": rule.pop("remote_group_id"), **rule, **change}
    return Replacement(RULES, made["id"], options, change)


@resource.replacement
def remote_address_group(parents):
    project, change = parents.project, {"description": "new"}
    group = project.security_group(unique())
    remote = {"remote_address_group_id": parents.address_group["id"]}
    made = _rule(project, group, direction="ingress", **remote)
    return Replacement(RULES, made["id"], {"security_group": group["id"], "value_specs": remote, **change}, change)
