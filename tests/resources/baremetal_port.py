import uuid

from support.contract import ByName, Case, Resource, Sample
from support.stories import Step, Story

from resources.baremetal_node import mac, node, provision
from resources.baremetal_port_group import port_group

PATH = "ironic/ports"
resource = Resource("ironic", admin=True, system=True)


@resource.case
def case(parents):
    address, create, change = mac(), {"extra": {"a": 1}}, {"physical_network": "physnet", "extra": {"b": 2}}
    identity = {"address": address, "node": ByName(parents.metal)}
    return Case(identity, create, change, create, change, f"{PATH}/detail?address={address}", {})


@resource.story
def its_wiring_and_its_node(parents):
    project, own_id = parents.project, str(uuid.uuid4())
    own, other = node(project), node(project)
    group, foreign = port_group(project, own), port_group(project, other)
    link = {"switch_id": "AA-BB-CC-DD-EE-FF", "port_id": 7}
    stored = {"switch_id": "aa:bb:cc:dd:ee:ff", "port_id": "7"}

    def offer_the_node(_path):
        provision(project.system, f"ironic/nodes/{own['id']}", "manage", "provide")

    steps = [
        Step(
            {"uuid": own_id, "local_link_connection": link}, "create", {"id": own_id, "local_link_connection": stored}
        ),
        Step({"port_group": foreign["name"]}, "refused: belongs to another node"),
        Step({"portgroup": group["name"], "pxe_enabled": False}, "update", {"portgroup_uuid": group["id"]}),
        Step({"port_group": "none", "local_link_connection": {}}, "update", {"portgroup_uuid": None}),
        Step({"node": other["name"]}, f"refused: of node {own['name']} already has the address"),
        Step({"node": other["name"], "id": own_id}, "refused: To move it, delete it first"),
        Step({"is_pxe_enabled": True}, "refused: is available", before=offer_the_node),
        Step({"node": other["name"], "state": "absent"}, "none"),
        Step({"state": "absent"}, "delete"),
    ]
    return Story(PATH, {"address": mac(), "node": own["name"]}, steps)


@resource.sample
def sample(parents):
    address, group = mac(), port_group(parents.project, parents.metal)
    options = {"port_group": ByName(group), "is_pxe_enabled": False, "physical_network": "physnet", "extra": {"a": "1"}}
    others = {"address": mac(), "node": node(parents.project)["name"]}
    identity = {"address": address, "node": ByName(parents.metal)}
    return Sample(f"{PATH}/detail?address={address}", identity, options, others)
