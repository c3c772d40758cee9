import itertools
import os

from support.contract import ByName, Replacement, Resource, Sample, named
from support.sandbox import unique
from support.stories import Step, Story

PATH = "neutron/segments"
VLAN = {"network_type": "vlan", "physical_network": "racks"}
SPARE = {"physical_network": "spare"}
resource = Resource("neutron", admin=True)


def segment(project, network, **fields):
    fields = {"name": unique("segment"), "network_id": network["id"], **VLAN, **fields}
    return project.sandbox.admin.call("POST", PATH, {"segment": fields})


def free_vlan(project):
    """On `spare`, where Neutron chooses none. Each worker takes its own hundred."""
    taken = {one["segmentation_id"] for one in project.sandbox.admin.list(PATH, physical_network="spare")}
    first = 100 * int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:]) + 1
    return next(number for number in itertools.count(first) if number not in taken)


@resource.case
def case(parents):
    network = parents.project.network(unique())
    return named(f"{PATH}?network_id={network['id']}", dict(VLAN), {"description": "new"}, network=ByName(network))


@resource.story
def with_a_subnet(parents):
    project, number = parents.project, free_vlan(parents.project)
    admin, network, subnets = project.sandbox.admin, project.network(unique()), []

    def add_a_subnet(path):
        fields = {"network_id": network["id"], "segment_id": path[-36:], "cidr": "192.0.2.0/24", "ip_version": 4}
        subnets.append(admin.call("POST", "neutron/subnets", {"subnet": {"name": "rack", **fields}})["id"])

    steps = [
        Step(
            {**VLAN, "network_type": "VLAN", **SPARE, "segmentation_id": number}, "create", {"segmentation_id": number}
        ),
        Step({"state": "absent"}, 'refused: in use by subnet "rack"', before=add_a_subnet),
        Step({"network_type": "vxlan", "allow_replace": True}, 'refused: attached to subnet "rack"'),
        Step({"state": "absent"}, "delete", before=lambda _path: admin.delete(f"neutron/subnets/{subnets[0]}")),
    ]
    return Story(PATH, {"name": "rack", "network": network["name"]}, steps)


@resource.sample
def sample(parents):
    network, other = (parents.project.network(unique()) for _each in range(2))
    others = {"name": segment(parents.project, other)["name"], "network": other["name"]}
    others |= {"network_type": "flat", "physical_network": "other", "segmentation_id": 4095}
    name = unique("segment")
    return Sample(
        f"{PATH}?name={name}", {"name": name, "network": ByName(network)}, {**VLAN, "description": "a"}, others
    )


@resource.replacement
def with_another_number(parents):
    made = segment(parents.project, parents.project.network(unique()), description="Text")
    change = {**SPARE, "segmentation_id": free_vlan(parents.project)}
    return Replacement(PATH, made["id"], {"name": made["name"], **change}, change)
