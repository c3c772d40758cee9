from support.contract import Case, Resource, Sample
from support.stories import Step, Story

from resources.baremetal_node import listing
from resources.trait import new_name

PATH = "ironic/deploy_templates"
BIOS = {"interface": "bios", "step": "factory_reset", "args": {}, "priority": 10}
RAID = {"interface": "raid", "step": "apply_configuration", "args": {"level": 1}, "priority": 20}
resource = Resource("ironic", admin=True, system=True, new_name=new_name)


@resource.case
def case(parents):
    name, create, change = new_name(), {"steps": [BIOS]}, {"steps": [RAID], "extra": {"a": 1}}
    return Case({"name": name}, create, change, create, change, f"{PATH}?detail=true&sort_dir=desc", {"name": name})


@resource.story
def its_steps(parents):
    locked = {**RAID, "args": {"password": "s3cr3t!"}}
    renamed = new_name()
    steps = [
        Step({"steps": [{"step": "x"}]}, "refused: needs interface, step and priority"),
        Step({"steps": [BIOS, locked]}, "create"),
        Step({"steps": [locked, {"interface": "bios", "step": "factory_reset", "priority": "10"}]}, "none"),
        Step({"steps": [{**locked, "args": {"password": "******"}}]}, "refused: is the mask"),
        Step({"name": renamed, "renamed_from": (name := new_name())}, "update", {"name": renamed}),
        Step({"name": renamed, "state": "absent"}, "delete"),
    ]
    return Story(PATH, {"name": name}, steps)


@resource.sample
def sample(parents):
    name, other = new_name(), new_name()
    parents.project.system.call("POST", PATH, {"name": other, "steps": [BIOS]})
    return Sample(listing(f"{PATH}/{name}"), {"name": name}, {"steps": [BIOS], "extra": {"a": "1"}}, {"name": other})
