from support import accounts
from support.contract import ByName, Case, Resource, Sample, Switch
from support.sandbox import unique
from support.stories import Step, Story

PATH = "keystone/projects"
resource = Resource("keystone", admin=True)


@resource.case
def case(parents):
    name = unique("project")
    create, change = {"description": "old", "tags": ["a"]}, {"is_enabled": False, "tags": ["b"]}
    created, changed = {**create, "domain_id": parents.domain["id"]}, {"enabled": False, "tags": ["b"]}
    identity = {"name": name, "domain": ByName(parents.domain)}
    return Case(identity, create, change, created, changed, f"{PATH}?name={name}", {})


@resource.story
def custom_properties(parents):
    steps = [
        Step({"properties": {"cost-centre": 7}}, "create", {"cost-centre": 7}),
        Step({"extra_specs": {"owner": "ann"}}, "update", returns={"extra_specs": {"cost-centre": 7, "owner": "ann"}}),
        Step({"extra_specs": {"enabled": False}}, 'refused: "enabled" is a field of every project', {"enabled": True}),
        Step({"extra_specs": {"tags": ["a"], "owner": "bob"}}, "update", {"tags": ["a"], "owner": "bob"}),
        Step({"extra_specs": {"tags": ["a"]}, "tags": ["b"]}, "refused: contradict each other"),
        Step({"extra_specs": {"tags": ""}}, "refused: must be a list", {"tags": ["a"]}),
    ]
    return Story(PATH, {"name": unique("project"), "domain": parents.domain["name"]}, steps)


@resource.story
def below_another_one(parents):
    above = accounts.make(parents.project.sandbox.admin, "project", parents.domain)
    steps = [
        Step({"parent": above["name"]}, "create", {"parent_id": above["id"], "domain_id": parents.domain["id"]}),
        Step({"extra_specs": {"parent_id": above["id"]}}, "none"),
        Step({"parent": "none", "allow_replace": True}, "refused: cannot move a project"),
        Step({"state": "absent"}, "delete"),
    ]
    return Story(PATH, {"name": unique("project")}, steps)


@resource.switch
def force(parents):
    project = parents.project.sandbox.new_project()
    project.network()
    return Switch({"name": project.name, "state": "absent", "force": True})


@resource.sample
def sample(parents):
    admin, name = parents.project.sandbox.admin, unique("project")
    above, other = (accounts.make(admin, "project", parents.domain) for _two in range(2))
    options = {"parent": ByName(above), "description": "A", "is_enabled": False, "tags": ["a"], "extra_specs": {"a": 1}}
    others = {"name": other["name"], "domain": parents.other_domain["name"], "parent": other["name"]}
    return Sample(f"{PATH}?name={name}", {"name": name, "domain": ByName(parents.domain)}, options, others)
