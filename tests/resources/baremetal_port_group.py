from support.contract import ByName, Resource, Sample, named
from support.sandbox import unique
from support.stories import Step, Story

from resources.baremetal_node import mac, node

PATH = "ironic/portgroups"
resource = Resource("ironic", admin=True, system=True)


def port_group(project, of):
    return project.system.call("POST", PATH, {"name": unique("bond"), "node_uuid": of["id"]})


@resource.case
def case(parents):
    create = {"address": mac(), "mode": "802.3ad", "properties": {"miimon": 100}}
    change = {"standalone_ports_supported": False, "extra": {"a": 1}}
    return named(f"{PATH}/detail?node={parents.metal['id']}", create, change, node=ByName(parents.metal))


@resource.story
def with_a_port(parents):
    api, own, ports = parents.project.system, node(parents.project), []

    def add_a_port(path):
        body = {"node_uuid": own["id"], "address": mac(), "portgroup_uuid": path[-36:]}
        ports.append(api.call("POST", "ironic/ports", body)["id"])

    steps = [
        Step({"address": mac()}, "create"),
        Step({"address": "none"}, "update", {"address": None}),
        Step({"node": parents.metal["name"]}, f"refused: of node {own['name']} already has the name"),
        Step({"state": "absent"}, "refused: in use by bare-metal port", before=add_a_port),
        Step({"state": "absent"}, "delete", before=lambda _path: api.delete(f"ironic/ports/{ports[0]}")),
    ]
    return Story(PATH, {"name": unique("bond"), "node": own["name"]}, steps)


@resource.sample
def sample(parents):
    other, name = node(parents.project), unique("bond")
    options = {"address": mac(), "mode": "802.3ad", "properties": {"a": "1"}, "extra": {"a": "1"}}
    others = {"name": port_group(parents.project, other)["name"], "node": other["name"]}
    path = f"{PATH}/detail?node={parents.metal['id']}"
    return Sample(path, {"name": name, "node": ByName(parents.metal)}, options, others, where={"name": name})
