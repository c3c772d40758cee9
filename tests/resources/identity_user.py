from support.contract import ByName, Case, Resource, Sample, Switch
from support.sandbox import unique
from support.stories import Step, Story

PATH = "keystone/users"
resource = Resource("keystone", admin=True)


@resource.case
def case(parents):
    name, project = unique("user"), {"id": parents.project.id, "name": parents.project.name}
    create = {"email": "a@example.org", "password": "first-secret", "default_project": ByName(project)}
    created = {"email": "a@example.org", "default_project_id": parents.project.id, "enabled": True}
    change, changed = {"description": "new", "is_enabled": False}, {"description": "new", "enabled": False}
    return Case({"name": name}, create, change, created, changed, f"{PATH}?name={name}", {}, hidden=("password",))


@resource.story
def one_name_in_two_domains(parents):
    admin, name = parents.project.sandbox.admin, unique("user")
    domain = admin.call("POST", "keystone/domains", {"domain": {"name": unique("domain")}})
    admin.call("POST", PATH, {"user": {"name": name, "domain_id": "default"}})
    own = {"domain": domain["name"]}
    steps = [
        Step({**own, "default_project": parents.project.id}, "create", {"domain_id": domain["id"]}),
        Step({**own, "default_project": "none", "email": ""}, "update", returns={"default_project_id": None}),
        Step({**own, "update_password": "always"}, "refused: always needs password"),
        Step({"state": "absent"}, "refused: 2 users match"),
        Step({"domain": domain["id"], "state": "absent"}, "delete"),
    ]
    return Story(PATH, {"name": name}, steps)


@resource.switch
def update_password(parents):
    user = parents.project.sandbox.admin.call("POST", PATH, {"user": {"name": unique("user"), "domain_id": "default"}})
    return Switch({"name": user["name"], "password": "second-secret", "update_password": "always"})


@resource.sample
def sample(parents):
    admin, name = parents.project.sandbox.admin, unique("user")
    domain, other_domain = (admin.call("POST", "keystone/domains", {"domain": {"name": unique()}}) for _two in range(2))
    other = admin.call("POST", PATH, {"user": {"name": unique("user"), "domain_id": domain["id"]}})
    project = {"id": parents.project.id, "name": parents.project.name}
    options = {"description": "Text", "email": "a@example.org", "default_project": ByName(project), "is_enabled": False}
    others = {"name": other["name"], "domain": other_domain["name"]}
    return Sample(f"{PATH}?name={name}", {"name": name, "domain": ByName(domain)}, options, others)
