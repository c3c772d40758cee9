from support.contract import ByName, Case, Resource
from support.stories import Step, Story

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
    group = parents.project.api.create("neutron/address-groups", "address_group", addresses=["192.0.2.0/24"])
    remote = {"remote_address_group_id": group["id"]}
    steps = [Step({"value_specs": remote}, "create", remote)]
    return Story("neutron/security-group-rules", {"security_group": parents.security_group["id"]}, steps)
