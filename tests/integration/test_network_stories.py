"""The options of Neutron's modules, each set, changed or refused, and read back."""

from support.stories import Step, Story, each, story_tests, unordered

PORTS, SUBNETS, GROUPS = "neutron/ports", "neutron/subnets", "neutron/security-groups"
ADMIN = {"cloud": "admin"}


def addresses(*values):
    return each("ip_address", *values)


def port_options(parents):
    project = parents.project
    project.subnet(parents.network, "six", "2001:db8::/64")
    (gold,) = project.api.list("neutron/qos/policies", name="gold")
    first = {
        "network_id": parents.subnet["network_id"],
        "description": "a",
        "admin_state_up": False,
        "mac_address": "02-00-00-AA-BB-01",
        "device_owner": "app",
        "device_id": "one",
        "security_groups": ["default", parents.security_group["id"]],
        "fixed_ips": [{"ip_address": "2001:DB8:0::5"}, {"subnet": "parent", "ip_address": "192.0.2.5"}],
        "allowed_address_pairs": [
            {"ip_address": "192.0.2.20"},
            {"ip_address": "192.0.2.10/32", "mac_address": "0200.00AA.BB02"},
        ],
        "extra_dhcp_opts": [{"opt_name": "mtu", "opt_value": 1400}, {"opt_name": "tftp-server", "opt_value": "a"}],
        "vnic_type": "Direct",
        "dns_name": "Host",
        "dns_domain": "Example.ORG",
        "qos_policy": "gold",
        "tags": ["b", "a", "b"],
        "value_specs": {"device_profile": None},
    }
    shown = {
        "admin_state_up": False,
        "mac_address": "02:00:00:aa:bb:01",
        "device_owner": "app",
        "device_id": "one",
        "security_groups": lambda ids: len(ids) == 2,
        "fixed_ips": addresses("2001:db8::5", "192.0.2.5"),
        "allowed_address_pairs": each("mac_address", "02:00:00:aa:bb:01", "02:00:00:aa:bb:02"),
        "extra_dhcp_opts": each("opt_value", "1400", "a"),
        "binding:vnic_type": "direct",
        "dns_name": "host",
        "dns_domain": "example.org.",
        "qos_policy_id": gold["id"],
        "tags": unordered("a", "b"),
    }
    reversed_lists = {name: value[::-1] for name, value in first.items() if isinstance(value, list)}
    second = {
        "description": "",
        "is_admin_state_up": True,
        "device_owner": "",
        "device_id": "",
        "fixed_ip": [{"subnet_id": "parent"}],
        "allowed_address_pairs": [{"ip_address": "192.0.2.20"}],
        "extra_dhcp_opts": [{"opt_name": "mtu", "opt_value": "1300"}],
        "binding_vnic_type": "normal",
        "dns_name": "",
        "dns_domain": "",
        "qos_policy": "",
        "tags": [],
    }
    cleared = {
        **dict.fromkeys(("description", "device_owner", "device_id", "dns_name", "dns_domain"), ""),
        "admin_state_up": True,
        "fixed_ips": addresses("192.0.2.5"),
        "allowed_address_pairs": addresses("192.0.2.20"),
        "extra_dhcp_opts": each("opt_value", "1300"),
        "binding:vnic_type": "normal",
        "qos_policy_id": None,
        "tags": [],
    }
    unsecured = {"port_security_enabled": False, "security_groups": [], "allowed_address_pairs": []}
    steps = [
        Step(first, "create", shown, {"all_fixed_ips": unordered("2001:db8::5", "192.0.2.5")}),
        Step(reversed_lists | {"no_security_groups": False}, "none"),
        Step({"mac_address": "02:00:00:aa:bb:03", "allow_replace": True}, "refused: attached to device one"),
        Step(second, "update", cleared),
        Step({"port_security_enabled": False}, r"refused: set security_groups: \[\]"),
        Step(unsecured, "update", unsecured),
    ]
    return Story("port", PORTS, {"name": "options"}, steps)


def port_replacement(parents):
    create = {
        "network": "parent",
        "fixed_ips": [{"ip_address": "192.0.2.6"}],
        "tags": ["kept"],
        "no_security_groups": True,
    }
    taken = parents.project.port(parents.subnet["network_id"], "neighbour")["mac_address"]

    def add_a_group(path):
        parents.project.api.call("PUT", path, {"port": {"security_groups": [parents.security_group["id"]]}})

    steps = [
        Step(create, "create", {"security_groups": []}),
        Step({"security_groups": []}, "update", {"security_groups": []}, before=add_a_group),
        Step({"mac_address": "02:00:00:aa:bb:04"}, 'refused: mac_address from "fa:16:3e:.*" to "02:00:00:aa:bb:04"'),
        Step({"mac_address": taken, "allow_replace": True}, 'refused: belongs to port "neighbour"'),
        Step(
            {"mac_address": "02:00:00:aa:bb:04", "allow_replace": True},
            "replace",
            {"fixed_ips": addresses("192.0.2.6"), "tags": ["kept"], "security_groups": []},
        ),
    ]
    return Story("port", PORTS, {"name": "moving"}, steps)


def port_binding(parents):
    admin = ADMIN | {"project": parents.project.name}
    steps = [
        Step(
            admin | {"binding_host_id": "sandbox"},
            "create",
            returns={"binding_host_id": "sandbox", "binding_vif_type": "ovs"},
        ),
        Step({"binding_host_id": "other"}, "none", warns="does not show binding_host_id"),
        Step(admin | {"binding_host_id": ""}, "update", returns={"binding_host_id": ""}),
        Step(
            {"cloud": _service_user(parents.project), "project": parents.project.id, "binding_profile": {"a": 1}},
            "update",
            returns={"binding_profile": {"a": 1}},
        ),
        Step(
            {"cloud": _service_user(parents.project), "project": parents.project.id, "binding_profile": {}},
            "update",
            returns={"binding_profile": {}},
        ),
    ]
    return Story("port", PORTS, {"name": "bound", "network": parents.subnet["network_id"]}, steps)


def _service_user(project):
    """Only the service role may set a binding profile."""
    return {**project.cloud, "auth": {**project.cloud["auth"], "username": "service", "project_name": "service"}}


def port_that_nova_bound(parents):
    made = parents.project.port(parents.subnet["network_id"], "nic")
    server = parents.project.server("host-1", networks=[{"port": made["id"]}])
    steps = [
        Step(
            {"vnic_type": "normal", "description": "mine"}, "update", {"device_id": server["id"], "dns_name": "host-1"}
        )
    ]
    return Story("port", PORTS, {"name": "nic", "network": "parent"}, steps, id=made["id"])


def port_with_a_self_assigned_address(parents):
    project = parents.project
    network = project.network("dual")
    project.subnet(network, "dual-4")
    project.subnet(network, "dual-6", "2001:db8:1::/64", ipv6_address_mode="slaac", ipv6_ra_mode="slaac")
    steps = [
        Step({}, "create", {"fixed_ips": lambda items: len(items) == 2}),
        Step({"fixed_ips": [{"ip_address": "192.0.2.252"}]}, "update", {"fixed_ips": lambda items: len(items) == 2}),
    ]
    return Story("port", PORTS, {"name": "dual", "network": "dual"}, steps)


def network_options(parents):
    first = {
        "description": "a",
        "admin_state_up": False,
        "mtu_size": "1400",
        "port_security_enabled": False,
        "dns_domain": "A.example",
    }
    second = {"description": "b", "admin_state_up": True, "mtu": 1300, "port_security_enabled": True, "dns_domain": ""}
    steps = [
        Step(
            first | {"tags": ["a"], "value_specs": {"availability_zone_hints": []}},
            "create",
            {"mtu": 1400, "dns_domain": "a.example.", "port_security_enabled": False},
        ),
        Step(second | {"shared": False, "external": False, "is_default": False}, "update", second),
        Step({"is_vlan_transparent": True}, 'refused: needs the Neutron extension "vlan-transparent"'),
    ]
    return Story("network", "neutron/networks", {"name": "options"}, steps)


def provider_network(parents):
    identity = ADMIN | {"project": parents.project.id, "name": "provider"}
    number = 3000 + int(parents.project.id[:5], 16)
    physical = f"net-{parents.project.id}"
    steps = [
        Step(
            {"provider_network_type": "VXLAN", "provider_segmentation_id": number, "mtu": 1400},
            "create",
            returns={"provider_segmentation_id": number},
        ),
        Step(
            {"provider_network_type": "flat", "provider_physical_network": physical},
            "refused: provider_network_type from .vxlan. to .flat.",
        ),
        Step(
            {"provider_network_type": "flat", "provider_physical_network": physical, "allow_replace": True},
            "replace",
            {"mtu": 1400},
            {"provider_physical_network": physical},
        ),
    ]
    return Story("network", "neutron/networks", identity, steps)


def network_in_use(parents):
    made = parents.project.network("used")
    parents.project.port(made["id"], "user")
    return Story(
        "network",
        "neutron/networks",
        {"name": "used"},
        [Step({"state": "absent"}, 'refused: in use by port "user"')],
        id=made["id"],
    )


def subnet_options(parents):
    parents.project.network("ranges")
    route = {"destination": "10.1.0.9/16", "nexthop": "10.0.0.9"}
    first = {
        "cidr": "10.0.0.7/24",
        "ip_version": "4",
        "enable_dhcp": False,
        "gateway_ip": "10.0.0.254",
        "host_routes": [route],
        "description": "a",
    }
    first |= {
        "allocation_pool_start": "10.0.0.10",
        "allocation_pool_end": "10.0.0.20",
        "extra_attrs": {"service_types": ["compute:nova"]},
    }
    pools = [{"start": "10.0.0.50", "end": "10.0.0.60"}, {"start": "10.0.0.10", "end": "10.0.0.20"}]
    second = {
        "is_dhcp_enabled": True,
        "no_gateway_ip": True,
        "host_routes": [],
        "allocation_pools": pools,
        "extra_specs": {"service_types": []},
    }
    steps = [
        Step(
            first,
            "create",
            {
                "cidr": "10.0.0.0/24",
                "gateway_ip": "10.0.0.254",
                "host_routes": each("destination", "10.1.0.0/16"),
                "service_types": ["compute:nova"],
            },
        ),
        Step(
            second,
            "update",
            {
                "enable_dhcp": True,
                "gateway_ip": None,
                "host_routes": [],
                "allocation_pools": unordered(*pools),
                "service_types": [],
            },
        ),
        Step({"disable_gateway_ip": True, "gateway_ip": "10.0.0.1"}, "refused: contradict"),
        Step(
            {"cidr": "10.9.0.0/24", "allocation_pools": pools, "allow_replace": True}, "refused: is outside 10.9.0.0/24"
        ),
        Step(
            {"cidr": "10.9.0.0/24", "allow_replace": True},
            "replace",
            {"gateway_ip": None, "description": "a", "allocation_pools": each("end", "10.9.0.254")},
        ),
        Step({"network_segment": "none"}, 'refused: needs the Neutron extension "segment"'),
    ]
    return Story("subnet", SUBNETS, {"name": "options", "network_name": "ranges"}, steps)


def subnet_ipv6(parents):
    parents.project.network("six")
    modes = {"ipv6_ra_mode": "SLAAC", "ipv6_address_mode": "slaac"}
    steps = [
        Step(
            modes
            | {
                "cidr": "2001:DB8:2:0::/64",
                "dns_nameservers": ["2001:DB8::0053"],
                "value_specs": {"service_types": []},
            },
            "create",
            {"ip_version": 6, "ipv6_ra_mode": "slaac", "dns_nameservers": ["2001:db8::53"]},
        ),
        Step({"ipv6_address_mode": "dhcpv6-stateful"}, "refused: cannot change ipv6_address_mode"),
    ]
    return Story("subnet", SUBNETS, {"name": "ipv6", "network": "six"}, steps)


def subnet_from_a_pool(parents):
    parents.project.network("pooled")
    pool = parents.project.api.create("neutron/subnetpools", "subnetpool", name="pool", prefixes=["10.8.0.0/16"])
    steps = [
        Step({"use_default_subnet_pool": False}, "refused: give cidr, subnet_pool or use_default_subnet_pool"),
        Step(
            {"subnet_pool": "pool", "prefix_length": "26"},
            "create",
            {"subnetpool_id": pool["id"], "cidr": "10.8.0.0/26"},
        ),
        Step({"prefix_length": 25}, "refused: prefix_length from 26 to 25"),
    ]
    return Story("subnet", SUBNETS, {"name": "pooled", "network": "pooled"}, steps)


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
    return Story("security_group", GROUPS, {"name": "rules"}, steps)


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
    return Story("security_group_rule", "neutron/security-group-rules", {"security_group": "equivalent"}, steps)


told, test_story = story_tests([
    port_options, port_replacement, port_binding, port_that_nova_bound, port_with_a_self_assigned_address,
    network_options, provider_network, network_in_use, subnet_options, subnet_ipv6, subnet_from_a_pool, group_rules,
    equivalent_rules,
])  # fmt: skip
