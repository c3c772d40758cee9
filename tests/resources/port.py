from support.api import Api
from support.contract import ByName, Replacement, Resource, Sample, named
from support.sandbox import unique
from support.stories import Step, Story, each, unordered

PORTS = "neutron/ports"
ADMIN = {"cloud": "admin"}

resource = Resource("neutron", listed_at=PORTS, core=True)


@resource.case
def case(parents):
    create = {"fixed_ips": [{"ip_address": "192.0.2.10"}], "security_groups": [], "tags": ["a"]}
    created = {**create, "fixed_ips": [{"ip_address": "192.0.2.10", "subnet_id": parents.subnet["id"]}]}
    change = {"description": "new", "security_groups": ["parent"], "tags": ["b"]}
    changed = {**change, "security_groups": [parents.security_group["id"]]}
    return named("neutron/ports", create, change, created, changed, network=ByName(parents.network))


@resource.export_sample
def export_sample(parents):
    net, network_id = (
        parents.sdk.network,
        parents.project.subnet(parents.project.network("ports"), "ports")["network_id"],
    )
    groups = [parents.security_group["id"]]
    for name in ("twin", "twin", None):
        net.create_port(network_id=network_id, security_group_ids=groups, **({"name": name} if name else {}))
    net.create_port(network_id=network_id, device_owner="network:dhcp", device_id="dhcp")

    def check(tasks):
        assert ["id" in options for options in tasks if options["network"] == "ports"] == [True] * 3

    return check


def addresses(*values):
    return each("ip_address", *values)


@resource.story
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
        "device_owner": "none",
        "device_id": "none",
        "fixed_ip": [{"subnet_id": "parent"}],
        "allowed_address_pairs": [{"ip_address": "192.0.2.20"}],
        "extra_dhcp_opts": [{"opt_name": "mtu", "opt_value": "1300"}],
        "binding_vnic_type": "normal",
        "dns_name": "none",
        "dns_domain": "none",
        "qos_policy": "none",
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
    return Story(PORTS, {"name": "options"}, steps)


@resource.story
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
    return Story(PORTS, {"name": "moving"}, steps)


@resource.story
def an_admin_changes_the_mac_in_place(parents):
    admin, mac = ADMIN | {"project": parents.project.name}, "02:00:00:aa:bb:05"
    pairs = [{"ip_address": "192.0.2.21"}, {"ip_address": "192.0.2.22", "mac_address": "02:00:00:aa:bb:06"}]
    moved = {"mac_address": mac, "allowed_address_pairs": each("mac_address", mac, "02:00:00:aa:bb:06")}
    steps = [
        Step({"allowed_address_pairs": pairs}, "create"),
        Step(admin | {"mac_address": mac.upper(), "binding_host_id": "sandbox"}, "update", moved),
        Step(admin | {"mac_address": "02:00:00:aa:bb:07"}, "refused: cannot change mac_address"),
    ]
    return Story(PORTS, {"name": "readdressed", "network": parents.subnet["network_id"]}, steps)


@resource.story
def port_binding(parents):
    admin = ADMIN | {"project": parents.project.name}
    steps = [
        Step(
            admin | {"binding_host_id": "sandbox"},
            "create",
            returns={"binding_host_id": "sandbox", "binding_vif_type": "ovs"},
        ),
        Step({"binding_host_id": "other"}, "none", warns="does not show binding_host_id"),
        Step(admin | {"binding_host_id": "none"}, "update", returns={"binding_host_id": ""}),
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
    return Story(PORTS, {"name": "bound", "network": parents.subnet["network_id"]}, steps)


def _service_user(project):
    """Only the service role may set a binding profile."""
    return {**project.cloud, "auth": {**project.cloud["auth"], "username": "service", "project_name": "service"}}


@resource.story
def port_that_nova_bound(parents):
    made = parents.project.port(parents.subnet["network_id"], "nic")
    server = parents.project.server("host-1", networks=[{"port": made["id"]}])
    steps = [
        Step(
            {"vnic_type": "normal", "description": "mine"}, "update", {"device_id": server["id"], "dns_name": "host-1"}
        )
    ]
    return Story(PORTS, {"name": "nic", "network": "parent"}, steps, id=made["id"])


@resource.story
def port_with_a_self_assigned_address(parents):
    project = parents.project
    network = project.network("dual")
    project.subnet(network, "dual-4")
    project.subnet(network, "dual-6", "2001:db8:1::/64", ipv6_address_mode="slaac", ipv6_ra_mode="slaac")
    steps = [
        Step({}, "create", {"fixed_ips": lambda items: len(items) == 2}),
        Step({"fixed_ips": [{"ip_address": "192.0.2.252"}]}, "update", {"fixed_ips": lambda items: len(items) == 2}),
    ]
    return Story(PORTS, {"name": "dual", "network": "dual"}, steps)


def _gold(parents):
    return parents.project.api.list("neutron/qos/policies", name="gold")[0]


@resource.sample
def sample(parents):
    project = parents.project
    network = project.network(unique())
    project.subnet(network, unique(), "2001:db8:a::/64")
    other = project.port(network["id"], unique(), fixed_ips=[{"ip_address": "2001:db8:a::b"}])
    options = {"description": "Text", "is_admin_state_up": False, "mac_address": "02:00:00:aa:bb:0a", "tags": ["a"]}
    options |= {
        "device_owner": "app",
        "security_groups": [parents.security_group["id"]],
        "binding_vnic_type": "direct-physical",
    }
    options |= {"fixed_ips": [{"ip_address": "2001:db8:a::a"}], "dns_name": "host", "dns_domain": "a.example."}
    options |= {"allowed_address_pairs": [{"ip_address": "2001:db8:a::c", "mac_address": "02:00:00:aa:bb:0c"}]}
    options |= {"extra_dhcp_opts": [{"opt_name": "mtu", "opt_value": "1400"}], "qos_policy": ByName(_gold(parents))}
    others = {"name": other["name"], "network": parents.network["name"], "mac_address": other["mac_address"]}
    others |= {"fixed_ips": [{"ip_address": "2001:db8:a::b"}]}
    return Sample(
        PORTS,
        {"name": unique(), "network": ByName(network)},
        options,
        others,
    )


def _replacement(parents, login=None, admin=False, may_refuse=False, **fields):
    project, name = parents.project, unique()
    network_id = project.subnet(project.network(name), name)["network_id"]
    made = (login or project.api).create(
        PORTS, "port", name=name, network_id=network_id, project_id=project.id, **fields
    )
    project.api.call("PUT", f"{PORTS}/{made['id']}/tags", {"tags": ["a", "b"]})
    change = {"mac_address": "02:00:00:aa:bb:0d"}
    return Replacement(PORTS, made["id"], {"name": name, **change}, change, admin=admin, may_refuse=may_refuse)


@resource.replacement
def every_option(parents):
    return _replacement(
        parents,
        description="kept",
        admin_state_up=False,
        device_owner="app",
        security_groups=[parents.security_group["id"]],
        fixed_ips=[{"ip_address": "192.0.2.7"}, {"ip_address": "192.0.2.8"}],
        dns_name="host",
        dns_domain="a.example.",
        allowed_address_pairs=[{"ip_address": "192.0.2.9", "mac_address": "02:00:00:aa:bb:0c"}],
        extra_dhcp_opts=[{"opt_name": "mtu", "opt_value": "1400"}],
        qos_policy_id=_gold(parents)["id"],
        **{"binding:vnic_type": "direct"},
    )


@resource.replacement
def no_address_and_no_security(parents):
    return _replacement(parents, fixed_ips=[], port_security_enabled=False)


@resource.replacement
def bound_to_a_host(parents):
    return _replacement(parents, parents.project.sandbox.admin, admin=True, **{"binding:host_id": "sandbox"})


@resource.replacement
def binding_profile(parents):
    """The administrator can read it, but may not set it."""
    service = Api(_service_user(parents.project)["auth"])
    return _replacement(
        parents, service, admin=True, may_refuse=True, **{"binding:profile": {"a": 1}, "binding:host_id": "sandbox"}
    )


@resource.replacement
def numa_affinity_policy(parents):
    return _replacement(parents, may_refuse=True, numa_affinity_policy="preferred")


@resource.replacement
def device_profile(parents):
    return _replacement(parents, may_refuse=True, device_profile="accelerator")


@resource.replacement
def on_another_projects_network(parents):
    """Only the network's owner may choose a MAC."""
    owner, name = parents.project.sandbox.new_project(), unique()
    network = owner.network(name)
    policy = {"object_type": "network", "object_id": network["id"], "action": "access_as_shared"}
    owner.api.create("neutron/rbac-policies", "rbac_policy", target_tenant=parents.project.id, **policy)
    made, change = parents.project.port(network["id"], name), {"mac_address": "02:00:00:aa:bb:0e"}
    return Replacement(PORTS, made["id"], {"name": name, **change}, change, may_refuse=True)
