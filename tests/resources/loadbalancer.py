from support.contract import ByName, Replacement, Resource, Sample, named
from support.sandbox import unique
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


@resource.sample
def sample(parents):
    project, other = parents.project, parents.other_load_balancer
    network = project.network(unique())
    subnet = project.subnet(network, unique(), "2001:db8:a::/64")
    options = {"description": "Text", "is_admin_state_up": False, "tags": ["a"], "provider": "amphora"}
    options |= {"vip_network": ByName(network), "vip_subnet": ByName(subnet), "vip_address": "2001:db8:a::a"}
    return Sample(
        BALANCERS,
        {"name": unique()},
        options,
        {"name": other["name"], "vip_address": other["vip_address"]},
    )


def _replacement(parents, may_refuse=False, **fields):
    project, name = parents.project, unique()
    network = project.network(name)
    subnet, second = project.subnet(network, name), project.subnet(network, unique(), "10.7.0.0/24")
    if fields.get("additional_vips"):
        fields["additional_vips"] = [{"subnet_id": second["id"], "ip_address": "10.7.0.7"}]
    made, change = project.load_balancer(subnet, name, vip_address="192.0.2.7", **fields), {"vip_address": "192.0.2.8"}
    return Replacement(
        BALANCERS,
        made["id"],
        {"name": name, "vip_subnet": subnet["id"], **change},
        change,
        volatile=["vip_port_id"],
        may_refuse=may_refuse,
    )


@resource.replacement
def every_option(parents):
    return _replacement(parents, description="kept", admin_state_up=False, tags=["a", "b"], provider="amphora")


@resource.replacement
def qos_policy(parents):
    (gold,) = parents.project.api.list("neutron/qos/policies", name="gold")
    return _replacement(parents, may_refuse=True, vip_qos_policy_id=gold["id"])


@resource.replacement
def security_groups(parents):
    return _replacement(parents, may_refuse=True, vip_sg_ids=[parents.security_group["id"]])


@resource.replacement
def additional_vips(parents):
    def without_ports(balancer_id):
        vips = parents.project.api.get(f"{BALANCERS}/{balancer_id}")["additional_vips"]
        return {"additional_vips": [[vip["subnet_id"], vip["ip_address"]] for vip in vips]}

    trial = _replacement(parents, may_refuse=True, additional_vips=True)
    trial.more = without_ports
    return trial
