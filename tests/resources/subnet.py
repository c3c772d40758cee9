from support.contract import ByName, Replacement, Resource, Sample, Switch, named
from support.sandbox import unique
from support.stories import Step, Story, each, unordered

from resources.network_segment import segment

SUBNETS = "neutron/subnets"

resource = Resource("neutron", listed_at=SUBNETS)


@resource.parent
def subnet(parents):
    return parents.project.subnet(parents.network, name="parent")


@resource.case
def case(parents):
    create = {"cidr": "198.51.100.0/24", "dns_nameservers": ["192.0.2.1", "192.0.2.2"]}
    change = {"dns_nameservers": ["192.0.2.2", "192.0.2.1"], "tags": ["b"]}
    return named("neutron/subnets", create, change, network=ByName(parents.network))


@resource.export_sample
def export_sample(parents):
    fields = {"network_id": parents.network["id"], "cidr": "10.20.0.0/24", "ip_version": 4, "gateway_ip": None}
    parents.sdk.network.create_subnet(name="no-gateway", **fields)


@resource.story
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
    ]
    return Story(SUBNETS, {"name": "options", "network_name": "ranges"}, steps)


@resource.story
def on_a_segment(parents):
    network = parents.project.network("routed")
    rack = segment(parents.project, network)
    steps = [
        Step({"network_segment": "typo"}, 'refused: No network segment "typo"'),
        Step({"network_segment": rack["name"]}, "create", returns={"segment_id": rack["id"]}),
    ]
    identity = {"cloud": parents.project.admin_cloud, "name": "rack", "network": "routed", "cidr": "10.3.0.0/24"}
    return Story(SUBNETS, identity, steps)


@resource.story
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
    return Story(SUBNETS, {"name": "ipv6", "network": "six"}, steps)


@resource.story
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
    return Story(SUBNETS, {"name": "pooled", "network": "pooled"}, steps)


@resource.switch
def use_default_subnet_pool(parents):
    """A default pool would be the whole cloud's."""
    return Switch({"name": "defaulted", "network": parents.network["id"], "use_default_subnet_pool": True})


@resource.sample
def sample(parents):
    project = parents.project
    network = project.network(unique())
    other = project.subnet(network, unique(), "2001:db8:b::/64")
    options = {
        "cidr": "2001:db8:a::/64",
        "description": "Text",
        "gateway_ip": "2001:db8:a::f",
        "tags": ["a"],
        "ip_version": 6,
    }
    options |= {
        "ipv6_ra_mode": "dhcpv6-stateful",
        "ipv6_address_mode": "dhcpv6-stateful",
        "dns_nameservers": ["2001:db8::a"],
    }
    options |= {"allocation_pools": [{"start": "2001:db8:a::a0", "end": "2001:db8:a::af"}]}
    options |= {"host_routes": [{"destination": "2001:db8:c::/64", "nexthop": "2001:db8:a::c"}]}
    others = {"name": other["name"], "cidr": other["cidr"], "network": parents.network["name"]}
    return Sample(SUBNETS, {"name": unique(), "network": ByName(network)}, options, others)


@resource.sample
def from_a_pool(parents):
    pool = parents.project.api.create("neutron/subnetpools", "subnetpool", name=unique(), prefixes=["10.30.0.0/16"])
    identity = {"name": unique(), "network": ByName(parents.project.network(unique()))}
    options = {"subnet_pool": ByName(pool), "prefix_length": 26, "is_dhcp_enabled": False}
    return Sample(SUBNETS, identity, options, result_keys={"prefix_length": None})


def _replacement(parents, may_refuse=False, **fields):
    """Its range stays, so its gateway and pools must too."""
    project, name = parents.project, unique()
    modes = {"ipv6_ra_mode": "dhcpv6-stateful", "ipv6_address_mode": "dhcpv6-stateful"}
    made = project.subnet(project.network(unique()), name, "2001:db8:d::/64", **modes, **fields)
    project.api.call("PUT", f"{SUBNETS}/{made['id']}/tags", {"tags": ["a", "b"]})
    change = dict.fromkeys(modes, "dhcpv6-stateless")
    return Replacement(
        SUBNETS, made["id"], {"name": name, **change}, change, ordered=["dns_nameservers"], may_refuse=may_refuse
    )


@resource.replacement
def every_option(parents):
    return _replacement(
        parents,
        description="kept",
        gateway_ip="2001:db8:d::f",
        dns_nameservers=["2001:db8::b", "2001:db8::a"],
        allocation_pools=[{"start": "2001:db8:d::a0", "end": "2001:db8:d::af"}],
        host_routes=[{"destination": "2001:db8:c::/64", "nexthop": "2001:db8:d::c"}],
    )


@resource.replacement
def service_types(parents):
    return _replacement(parents, may_refuse=True, service_types=["compute:nova"])


@resource.replacement
def another_range_of_its_pool(parents):
    return _in_a_pool(parents, "10.31.1.0/25")


@resource.replacement
def a_range_outside_its_pool(parents):
    return _in_a_pool(parents, "10.32.0.0/25", may_refuse=True)


def _in_a_pool(parents, cidr, may_refuse=False):
    project, name = parents.project, unique()
    pool = project.api.create("neutron/subnetpools", "subnetpool", name=name, prefixes=["10.31.0.0/16"])
    made = project.subnet(
        project.network(name), name, "10.31.0.0/25", subnetpool_id=pool["id"], enable_dhcp=False, gateway_ip=None
    )
    change = {"cidr": cidr}
    return Replacement(
        SUBNETS, made["id"], {"name": name, **change}, change, volatile=["allocation_pools"], may_refuse=may_refuse
    )
