from support.contract import ByName, Resource, Sample, named
from support.sandbox import unique
from support.stories import Step, Story, each, unordered

ROUTERS = "neutron/routers"

resource = Resource("neutron", listed_at=ROUTERS, extra_requests=(2, 2))


@resource.parent
def public(parents):
    return parents.project.api.list("neutron/networks", name="public")[0]


@resource.parent
def routed(parents):
    """A subnet from which floating IPs can be reached."""
    subnet = own_subnet(parents, "routed")
    parents.project.router(subnet, "routed")
    return subnet


def own_subnet(parents, name=None, cidr="192.0.2.0/24", **fields):
    name = name or unique()
    return parents.project.subnet(parents.project.network(name), name, cidr, **fields)


def addresses_of(project, router_id):
    ports = project.api.list("neutron/ports", device_id=router_id, device_owner="network:router_interface")
    return sorted(address["ip_address"] for port in ports for address in port["fixed_ips"])


def with_its_ports(name):
    def read(api):
        for router in api.list(ROUTERS, name=name):
            ports = api.list("neutron/ports", device_id=router["id"])
            return {**router, "ports": [sorted(one["ip_address"] for one in port["fixed_ips"]) for port in ports]}
        return None

    return read


@resource.case
def case(parents):
    first, second = own_subnet(parents), own_subnet(parents, cidr="198.51.100.0/24")
    old, new = ([{"destination": "10.1.0.0/16", "nexthop": hop}] for hop in ("192.0.2.9", "198.51.100.9"))
    create = {"network": ByName(parents.public), "interfaces": [first["name"]], "routes": old}
    change = {"description": "new", "interfaces": [second["name"]], "routes": new, "tags": ["b"]}
    return named(ROUTERS, create, change, {"routes": old}, {"description": "new", "routes": new, "tags": ["b"]})


@resource.export_sample
def export_sample(parents):
    project = parents.project
    router = project.router(own_subnet(parents, "inner"), "edge")
    side = own_subnet(parents, "side", "198.51.100.0/24")
    port = project.port(side["network_id"], "", fixed_ips=[{"ip_address": "198.51.100.7"}])
    project.api.call("PUT", f"{ROUTERS}/{router['id']}/add_router_interface", {"port_id": port["id"]})

    def check(tasks):
        interfaces = ["inner", {"subnet": "side", "portip": "198.51.100.7"}]
        assert {"name": "edge", "network": "public", "interfaces": interfaces} in tasks

    return check


@resource.sample
def sample(parents):
    name, other = unique(), parents.project.api.create(ROUTERS, "router", name=unique())
    create = {
        "description": "text",
        "network": ByName(parents.public),
        "interfaces": [own_subnet(parents)["name"]],
        "routes": [{"destination": "10.1.0.0/16", "nexthop": "192.0.2.9"}],
        "tags": ["a"],
    }
    return Sample(ROUTERS, {"name": name}, create, {"name": other["name"]}, result_keys={"interfaces": None})


@resource.story
def router_interfaces(parents):
    own_subnet(parents, "a")
    own_subnet(parents, "b", "198.51.100.0/24")
    own_subnet(parents, "overlapping", "192.0.2.0/25")
    route = {"destination": "10.1.0.9/16", "nexthop": "198.51.100.9"}
    at_seven = {"net": "b", "subnet": "b", "portip": "198.51.100.7"}
    both = {"ports": unordered(["192.0.2.1"], ["198.51.100.7"])}
    steps = [
        Step({"interfaces": ["a", at_seven], "routes": [route], "value_specs": {"description": "x"}}, "create", both),
        Step({"admin_state_up": False}, "update", both | {"admin_state_up": False}),
        Step({"interfaces": ["a"]}, "refused: its route to 10.1.0.0/16 leads through it"),
        Step({"interfaces": ["b", "a", "overlapping"]}, "refused: overlaps"),
        Step({"routes": [route | {"nexthop": "10.3.0.1"}]}, "refused: in none of the router's subnets"),
        Step({"state": "absent"}, "delete"),
    ]
    return Story(with_its_ports("joined"), {"name": "joined"}, steps)


@resource.story
def router_gateway(parents):
    admin = {"cloud": "admin", "project": parents.project.id}

    api = parents.project.api
    placeholder = api.create("neutron/floatingips", "floatingip", floating_network_id=parents.public["id"])
    free = placeholder["floating_ip_address"]

    def release(_path):
        api.delete(f"neutron/floatingips/{placeholder['id']}")

    def snat(value):
        return {"external_gateway_info": lambda gateway: gateway["enable_snat"] is value}

    steps = [
        Step({"external_gateway_info": {"network": "public"}}, "create", snat(True)),
        Step(admin | {"enable_snat": False}, "update", snat(False)),
        Step(
            admin | {"external_fixed_ips": [{"subnet": "public", "ip": free}]},
            "update",
            snat(False),
            {"external_gateway_info": lambda gateway: each("ip_address", free)(gateway["external_fixed_ips"])},
            before=release,
        ),
        Step({"network": "none"}, "update", {"external_gateway_info": None}),
        Step({"enable_snat": True}, "none"),
        Step({"network": parents.network["name"]}, "refused: is not an external network"),
    ]
    return Story(ROUTERS, {"name": "gateway"}, steps)


@resource.story
def two_ipv6_subnets_on_one_port(parents):
    network = parents.project.network("six")
    for number in (1, 2):
        parents.project.subnet(network, f"six-{number}", f"2001:db8:{number}::/64")
    route = {"destination": "2001:db8:9::/64", "nexthop": "2001:DB8:1::9"}

    steps = [
        Step(
            {"interfaces": ["six-1", "six-2"], "routes": [route]},
            "create",
            {"ports": [["2001:db8:1::", "2001:db8:2::"]], "routes": each("nexthop", "2001:db8:1::9")},
        ),
        Step({"interfaces": ["six-2"], "routes": []}, "update", {"ports": [["2001:db8:2::"]], "routes": []}),
    ]
    return Story(with_its_ports("six"), {"name": "six"}, steps)
