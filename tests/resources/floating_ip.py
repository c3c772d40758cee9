from support.contract import ByName, Case, Resource, Sample, Switch
from support.sandbox import unique
from support.stories import Step, Story

FLOATING_IPS = "neutron/floatingips"

resource = Resource("neutron", listed_at=FLOATING_IPS)


def allocate(parents, **fields):
    return parents.project.api.create(FLOATING_IPS, "floatingip", floating_network_id=parents.public["id"], **fields)


def routed_port(parents, name=None, *addresses):
    fields = {"fixed_ips": [{"ip_address": address} for address in addresses]} if addresses else {}
    return parents.project.port(parents.routed["network_id"], unique() if name is None else name, **fields)


@resource.case
def case(parents):
    port, change = routed_port(parents), {"description": unique(), "tags": ["b"]}
    return Case(
        {"port": ByName(port), "purge": True},
        {"network": ByName(parents.public), "tags": ["a"]},
        change,
        {"floating_network_id": parents.public["id"], "tags": ["a"]},
        change,
        f"{FLOATING_IPS}?port_id={port['id']}",
        {},
    )


@resource.export_sample
def export_sample(parents):
    server = parents.project.server("reachable", networks=[{"uuid": parents.routed["network_id"]}])
    allocate(parents, port_id=parents.project.api.list("neutron/ports", device_id=server["id"])[0]["id"])
    allocate(parents, port_id=routed_port(parents, "front")["id"])
    allocate(parents, description="kept")
    bare = allocate(parents)

    def check(tasks):
        for options in (
            {"server": "reachable", "nat_destination": "routed"},
            {"port": "front"},
            {"description": "kept"},
            {"floating_ip_address": bare["floating_ip_address"]},
        ):
            assert {"network": "public", **options} in tasks

    return check


@resource.sample
def sample(parents):
    port, other = routed_port(parents, None, "192.0.2.20"), routed_port(parents, None, "192.0.2.21")
    create = {"network": ByName(parents.public), "fixed_address": "192.0.2.20", "description": unique(), "tags": ["a"]}
    others = {
        "floating_ip_address": allocate(parents, port_id=other["id"], description="")["floating_ip_address"],
        "network": parents.network["name"],
        "nat_destination": parents.network["name"],
        "server": parents.server["name"],
        "port": routed_port(parents)["name"],
        "fixed_address": "192.0.2.21",
    }
    identity = {"port": ByName(port), "purge": True}
    return Sample(f"{FLOATING_IPS}?port_id={port['id']}", identity, create, others, result_keys={"purge": None})


@resource.story
def floating_ip_moves(parents):
    first, second = routed_port(parents, "first"), routed_port(parents, "second", "192.0.2.5", "192.0.2.6")
    move = {"port": "second", "fixed_ip_address": "192.0.2.6"}
    steps = [
        Step({"subnet": "public", "port": "first"}, "create", {"port_id": first["id"]}),
        Step(move, "refused: Set allow_move: true"),
        Step({"port": "second", "allow_move": True}, r"refused: Several addresses .*192.0.2.5, 192.0.2.6"),
        Step(move | {"allow_move": True}, "update", {"port_id": second["id"], "fixed_ip_address": "192.0.2.6"}),
        Step({"state": "absent"}, "update", {"port_id": None}),
        Step({"state": "absent", "purge": True, "port": "second"}, "delete"),
    ]
    return Story(FLOATING_IPS, {"description": "moving"}, steps)


@resource.story
def a_named_floating_ip_for_each_port_of_a_server(parents):
    ports = [routed_port(parents, None, address) for address in ("192.0.2.11", "192.0.2.12")]
    parents.project.server("two-legs", networks=[{"port": port["id"]} for port in ports])
    allocate(parents, port_id=ports[0]["id"])
    named = allocate(parents)
    given = {"floating_ip_address": named["floating_ip_address"]}
    steps = [
        Step(given, "refused: Several addresses"),
        Step(
            given | {"fixed_address": "192.0.2.12", "nat_destination": "routed"}, "update", {"port_id": ports[1]["id"]}
        ),
        Step({"fixed_address": "192.0.2.12"}, "none"),
        Step(given | {"state": "absent", "purge": True, "fixed_address": "192.0.2.11"}, "none", warns="stays"),
    ]
    return Story(FLOATING_IPS, {"server": "two-legs", "network": "public"}, steps, id=named["id"])


@resource.switch
def floating_ip_address(parents):
    return Switch({"floating_ip_address": allocate(parents)["floating_ip_address"]})


@resource.switch
def reuse(parents):
    allocate(parents)
    return Switch({"port": routed_port(parents)["id"], "reuse": True})
