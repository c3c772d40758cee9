from support.contract import Resource, Sample, named
from support.sandbox import unique
from support.stories import Step, Story, each

GROUPS = "neutron/security-groups"

resource = Resource("neutron", listed_at=GROUPS, is_built_in=lambda group: group["name"] == "default")


@resource.parent
def security_group(parents):
    return parents.project.security_group("parent")


@resource.case
def case(parents):
    create = {"description": "old", "security_group_rules": [{"protocol": "icmp"}]}
    change = {"description": "new", "security_group_rules": []}
    return named("neutron/security-groups", create, change, {"description": "old"})


@resource.export_sample
def export_sample(parents):
    net = parents.sdk.network
    groups = [net.create_security_group(name=name) for name in ("web", "db")]
    for group, other in (groups, groups[::-1]):
        net.create_security_group_rule(security_group_id=group.id, direction="ingress", remote_group_id=other.id)


@resource.story
def group_rules(parents):
    ssh = {
        "protocol": "TCP",
        "port_range_min": 22,
        "port_range_max": "22",
        "remote_ip_prefix": "192.0.2.5",
        "description": "ssh",
    }
    rules = [
        ssh,
        {"remote_group": "rules"},
        {"remote_group": parents.security_group["name"], "protocol": "icmp", "ether_type": "ipv6"},
        {"direction": "Egress"},
    ]
    respelled = [
        {
            "direction": "egress",
            "remote_ip_prefix": "0.0.0.0/0",
            "protocol": "any",
            "port_range_min": -1,
            "port_range_max": -1,
        },
        {"remote_group": parents.security_group["id"], "protocol": 58, "ethertype": "IPv6"},
        {"remote_group": "rules"},
        {"protocol": 6, "port_range_min": 22, "port_range_max": 22, "remote_ip_prefix": "192.0.2.5/32"},
    ]

    def open_a_port(path):
        rule = {"security_group_id": path.rsplit("/", 1)[1], "direction": "ingress", "protocol": "udp"}
        parents.project.api.call("POST", "neutron/security-group-rules", {"security_group_rule": rule})

    four = {"security_group_rules": each("protocol", "tcp", None, "ipv6-icmp", None)}
    described = {"security_group_rules": [ssh | {"description": "shell"}]}
    steps = [
        Step(
            {"stateful": False, "tags": ["a"], "security_group_rules": rules, "value_specs": {}},
            "create",
            four | {"stateful": False},
        ),
        Step({"security_group_rules": respelled}, "none"),
        Step(
            {"stateful": True, "security_group_rules": rules}, "update", four | {"stateful": True}, before=open_a_port
        ),
        Step(
            {"security_group_rules": [{"protocol": "udp"}, {"protocol": "tcp", "port_range_min": 1}]},
            "refused: needs both",
            four,
        ),
        Step(described, "refused: cannot change the description of the rule"),
        Step(described | {"allow_replace": True}, "update", {"security_group_rules": each("description", "shell")}),
    ]
    return Story(GROUPS, {"name": "rules"}, steps)


@resource.story
def a_rule_for_an_address_group(parents):
    addresses = parents.address_group
    with_it = {"security_group_rules": each("remote_address_group_id", addresses["id"])}
    steps = [
        Step({"security_group_rules": [{"remote_address_group": addresses["name"]}]}, "create", with_it),
        Step({"security_group_rules": [{}]}, "update", {"security_group_rules": each("remote_address_group_id", None)}),
    ]
    return Story(GROUPS, {"name": "office"}, steps)


@resource.story
def extra_fields(parents):
    steps = [Step({"value_specs": {"description": "extra"}}, "create", {"description": "extra"})]
    return Story(GROUPS, {"name": "extra"}, steps)


@resource.sample
def sample(parents):
    rule = {
        "direction": "egress",
        "protocol": "tcp",
        "port_range_min": 22,
        "port_range_max": 22,
        "remote_ip_prefix": "2001:db8:a::/64",
    }
    options = {"description": "Text", "stateful": False, "tags": ["a"], "security_group_rules": [rule]}
    return Sample(GROUPS, {"name": unique()}, options, {"name": parents.project.security_group(unique())["name"]})
