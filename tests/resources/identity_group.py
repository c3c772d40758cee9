from support import accounts
from support.contract import ByName, Case, Resource, Sample
from support.sandbox import unique

PATH = "keystone/groups"
resource = Resource("keystone", admin=True)


@resource.case
def case(parents):
    name, create, change = unique("group"), {"description": "old"}, {"description": "new"}
    created = {**create, "domain_id": parents.domain["id"]}
    identity = {"name": name, "domain": ByName(parents.domain)}
    return Case(identity, create, change, created, change, f"{PATH}?name={name}", {})


@resource.sample
def sample(parents):
    name, other = unique("group"), accounts.make(parents.project.sandbox.admin, "group", parents.domain)
    others = {"name": other["name"], "domain": parents.other_domain["name"]}
    return Sample(f"{PATH}?name={name}", {"name": name, "domain": ByName(parents.domain)}, {"description": "A"}, others)
