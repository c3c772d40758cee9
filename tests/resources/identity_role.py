from support import accounts
from support.contract import ByName, Case, Resource, Sample, Switch
from support.sandbox import unique
from support.stories import Step, Story

PATH = "keystone/roles"
resource = Resource("keystone", admin=True)


@resource.case
def case(parents):
    name = accounts.new_name(parents.project.sandbox.admin, "role")
    create, change = {"description": "old"}, {"description": "new"}
    return Case({"name": name}, create, change, {**create, "domain_id": None}, change, f"{PATH}?name={name}", {})


@resource.story
def a_domains_own_beside_a_global_one(parents):
    admin = parents.project.sandbox.admin
    namesake, user = accounts.make(admin, "role"), accounts.make(admin, "user", parents.domain)

    def assign(path):
        accounts.grant(admin, f"domains/{parents.domain['id']}", f"users/{user['id']}", admin.get(path))

    steps = [
        Step({}, "create", {"domain_id": parents.domain["id"]}),
        Step({"state": "absent"}, r"refused: its assignments \(1\).*force: true", before=assign),
        Step({"state": "absent", "force": True}, "delete", warns=r"its assignments \(1\)"),
    ]
    return Story(PATH, {"name": namesake["name"], "domain_id": parents.domain["id"]}, steps)


@resource.switch
def force(parents):
    admin = parents.project.sandbox.admin
    role, user = accounts.make(admin, "role"), accounts.make(admin, "user", parents.domain)
    accounts.grant(admin, f"domains/{parents.domain['id']}", f"users/{user['id']}", role)
    return Switch({"name": role["name"], "state": "absent", "force": True})


@resource.sample
def sample(parents):
    name, other = unique("role"), accounts.make(parents.project.sandbox.admin, "role", parents.domain)
    identity = {"name": name, "domain": ByName(parents.domain)}
    others = {"name": other["name"], "domain": parents.other_domain["name"]}
    return Sample(f"{PATH}?name={name}&domain_id={parents.domain['id']}", identity, {"description": "A"}, others)
