from support.contract import ByName, Resource, named
from support.stories import Step, Story

BALANCERS = "octavia/loadbalancers"

resource = Resource("octavia", listed_at=(BALANCERS, "neutron/floatingips"))


@resource.parent
def load_balancer(parents):
    return parents.project.load_balancer(parents.subnet, name="parent")


@resource.parent
def other_load_balancer(parents):
    return parents.project.load_balancer(parents.subnet, name="other")


@resource.case
def case(parents):
    created = {"vip_subnet_id": parents.subnet["id"], "provisioning_status": "ACTIVE"}
    change = {"description": "new", "tags": ["b"]}
    return named("octavia/loadbalancers", {"vip_subnet": ByName(parents.subnet)}, change, created)


@resource.export_sample
def export_sample(parents):
    made = parents.sdk.load_balancer.create_load_balancer(name="lb", vip_subnet_id=parents.subnet["id"])
    parents.project.api.settled(f"{BALANCERS}/{made.id}")


@resource.story
def balancer_options(parents):
    first = {
        "vip_network": "parent",
        "vip_subnet": "parent",
        "vip_address": "192.0.2.251",
        "provider": "Amphora",
        "is_admin_state_up": False,
        "description": "kept",
    }
    parents.project.subnet(parents.project.network("far"), "far", "10.5.0.0/24")
    steps = [
        Step(
            first,
            "create",
            {"vip_address": "192.0.2.251", "vip_subnet_id": parents.subnet["id"], "admin_state_up": False},
        ),
        Step({"vip_subnet": "far"}, 'refused: vip_subnet from "parent" to "far"'),
        Step({"flavor": "large", "allow_replace": True}, 'refused: No load balancer flavor "large"'),
        Step({"availability_zone": "far", "allow_replace": True}, 'refused: no availability_zone "far"'),
        Step(
            {"vip_subnet": "far", "allow_replace": True},
            "replace",
            {"vip_address": lambda address: address.startswith("10.5."), "description": "kept"},
        ),
    ]
    return Story(BALANCERS, {"name": "options"}, steps)


@resource.story
def balancer_with_a_floating_ip(parents):
    project = parents.project
    subnet = project.subnet(project.network("routed"), "routed", "10.6.0.0/24")
    project.router(subnet)
    port = project.port(subnet["network_id"], "vip")
    (public,) = project.api.list("neutron/networks", name="public")
    reserved = project.api.create("neutron/floatingips", "floatingip", floating_network_id=public["id"])
    states = []

    def note(_path):
        states.append({ip["id"] == reserved["id"]: ip["port_id"] for ip in project.api.list("neutron/floatingips")})

    expected = [{True: None, False: port["id"]}, {True: None, False: port["id"]}, {True: port["id"]}, {True: None}, {}]
    steps = [
        Step({"vip_port": "vip", "floating_ip_network": "public"}, "create", {"vip_port_id": port["id"]}),
        Step({"description": "the floating IP stays"}, "update", before=note),
        Step(
            {
                "assign_floating_ip": True,
                "floating_ip_address": reserved["floating_ip_address"],
                "delete_floating_ip": True,
            },
            "update",
            before=note,
        ),
        Step({"auto_public_ip": False}, "update", before=note),
        Step({"public_ip_address": reserved["floating_ip_address"]}, "update", before=note),
        Step({"state": "absent", "delete_public_ip": True}, "delete"),
        Step({"vip_port": "vip"}, "create", {"id": lambda _id: states == expected}, before=note),
    ]
    return Story(BALANCERS, {"name": "floating"}, steps)


@resource.story
def balancer_with_parts(parents):
    made = parents.project.load_balancer(parents.subnet, "whole")
    parents.project.listener(made, "part")
    steps = [
        Step({"vip_address": "192.0.2.250", "allow_replace": True}, 'refused: because it has listener "part"'),
        Step({"state": "absent", "cascade": False}, 'refused: in use by listener "part"'),
        Step({"state": "absent"}, "delete"),
    ]
    return Story(BALANCERS, {"name": "whole"}, steps, id=made["id"])
