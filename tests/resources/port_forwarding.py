from support.contract import ByName, Case, Resource, Sample
from support.stories import Step, Story

from .floating_ip import FLOATING_IPS, allocate, routed_port

resource = Resource("neutron")


def rules_of(floating_ip):
    return f"{FLOATING_IPS}/{floating_ip['id']}/port_forwardings"


@resource.case
def case(parents):
    floating_ip, port = allocate(parents), routed_port(parents)
    address = ByName({**floating_ip, "name": floating_ip["floating_ip_address"]})
    return Case(
        {"floating_ip": address, "external_protocol_port": 2222},
        {"network_port": ByName(port), "internal_protocol_port": 22},
        {"internal_protocol_port": 23, "description": "new"},
        {"internal_port_id": port["id"], "internal_port": 22, "protocol": "tcp"},
        {"internal_port": 23, "description": "new"},
        rules_of(floating_ip),
        {},
    )


@resource.export_sample
def export_sample(parents):
    path, port = rules_of(allocate(parents)), routed_port(parents)
    inner = {"internal_port_id": port["id"], "internal_ip_address": port["fixed_ips"][0]["ip_address"]}
    for ports in (
        {"external_port": 2222, "internal_port": 22},
        {"external_port_range": "8000:8009", "internal_port_range": "9000:9009"},
    ):
        parents.project.api.call("POST", path, {"port_forwarding": {"protocol": "tcp", **inner, **ports}})

    def check(tasks):
        assert sorted("external_port_range" in options for options in tasks) == [False, True]

    return check


@resource.sample
def sample(parents):
    floating_ip, port = allocate(parents), routed_port(parents, None, "192.0.2.30")
    identity = {
        "floating_ip": ByName({**floating_ip, "name": floating_ip["floating_ip_address"]}),
        "external_protocol_port": 2222,
    }
    create = {
        "network_port": ByName(port),
        "internal_ip": "192.0.2.30",
        "internal_protocol_port": 22,
        "protocol": "udp",
        "description": "text",
    }
    others = {
        "floating_ip": allocate(parents)["id"],
        "protocol": "tcp",
        "external_protocol_port": 2223,
        "external_port_range": "2222:2223",
        "network_port": routed_port(parents)["name"],
        "internal_ip": "192.0.2.31",
        "internal_protocol_port": 23,
        "internal_port_range": "22:23",
    }
    return Sample(rules_of(floating_ip), identity, create, others)


@resource.story
def forwarded_range(parents):
    floating_ip = allocate(parents)
    routed_port(parents, "one", "192.0.2.5", "192.0.2.6")
    routed_port(parents, "other", "192.0.2.7")
    first = {"network_port": "one", "internal_ip": "192.0.2.6", "internal_port_range": "9000:9009"}
    steps = [
        Step(
            first, "create", {"protocol": "udp", "internal_ip_address": "192.0.2.6", "external_port_range": "8000:8009"}
        ),
        Step({"network_port": "other"}, "update", {"internal_ip_address": "192.0.2.7"}),
        Step({"internal_ip": "192.0.2.5"}, "refused: has no IPv4 address 192.0.2.5"),
        Step(first | {"external_port_range": "8009:8018"}, "refused: overlap"),
        Step({"network_port": "one", "state": "absent"}, "none", warns="stays"),
    ]
    identity = {
        "floating_ip": floating_ip["floating_ip_address"],
        "protocol": "UDP",
        "external_port_range": "8000-8009",
    }
    return Story(rules_of(floating_ip), identity, steps)
