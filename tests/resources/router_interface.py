from support.contract import ByName, Case, Resource, Sample
from support.sandbox import unique
from support.stories import Step, Story

from .router import addresses_of, own_subnet

resource = Resource("neutron", change=None, key=None, info=False, exported=False)


def new_router(parents):
    return parents.project.api.create("neutron/routers", "router", name=unique())


@resource.case
def case(parents):
    router, subnet = new_router(parents), own_subnet(parents)
    created = {"fixed_ips": [{"subnet_id": subnet["id"], "ip_address": "192.0.2.1"}]}
    identity = {"router": ByName(router), "subnet": ByName(subnet)}
    return Case(identity, {}, {}, created, {}, f"neutron/ports?device_id={router['id']}", {})


@resource.sample
def sample(parents):
    router, subnet, other = new_router(parents), own_subnet(parents), own_subnet(parents)
    others = {"router": new_router(parents)["name"], "subnet": other["name"]}
    others["port"] = parents.project.port(other["network_id"], unique())["name"]
    identity = {"router": ByName(router), "subnet": ByName(subnet)}
    return Sample(f"neutron/ports?device_id={router['id']}", identity, {}, others)


@resource.story
def interface_on_a_port(parents):
    router, subnet = new_router(parents), own_subnet(parents)
    parents.project.port(subnet["network_id"], "leg", fixed_ips=[{"ip_address": "192.0.2.7"}])

    def read(_api):
        addresses = addresses_of(parents.project, router["id"])
        return {"addresses": addresses} if addresses else None

    steps = [
        Step({"port": "leg"}, "create", {"addresses": ["192.0.2.7"]}, {"ip_address": "192.0.2.7"}),
        Step({"subnet": subnet["name"]}, "none"),
        Step({"port": "leg", "state": "absent"}, "delete"),
    ]
    return Story(read, {"router": router["name"]}, steps)
