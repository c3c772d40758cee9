from support import accounts
from support.contract import Case, Resource, Sample, Switch
from support.sandbox import unique
from support.stories import Step, Story

PATH = "keystone/domains"
resource = Resource("keystone", admin=True)


@resource.parent
def domain(parents):
    return accounts.make(parents.project.sandbox.admin, "domain")


@resource.parent
def other_domain(parents):
    return accounts.make(parents.project.sandbox.admin, "domain")


@resource.case
def case(parents):
    name = accounts.new_name(parents.project.sandbox.admin, "domain")
    create, change = {"description": "old", "is_enabled": False}, {"description": "new", "is_enabled": True}
    created, changed = {"description": "old", "enabled": False}, {"description": "new", "enabled": True}
    return Case({"name": name}, create, change, created, changed, f"{PATH}?name={name}", {})


@resource.story
def one_that_is_not_empty(parents):
    admin = parents.project.sandbox.admin
    own = accounts.make(admin, "domain")
    for kind in ("user", "group"):
        accounts.make(admin, kind, own, name="inner")
    contents = r"1 user \(inner\), 1 group \(inner\)"
    steps = [
        Step({"state": "absent"}, f"refused: {contents}. Set force", {"enabled": True}),
        Step({"state": "absent", "force": True}, "delete", warns=contents),
    ]
    return Story(PATH, {"name": own["name"]}, steps, own["id"])


@resource.story
def the_default_one_by_its_id(parents):
    return Story(PATH, {"name": "default"}, [Step({}, "none", {"name": "Default"})], "default")


@resource.switch
def force(parents):
    accounts.make(parents.project.sandbox.admin, "group", parents.domain, name=unique())
    return Switch({"name": parents.domain["name"], "state": "absent", "force": True})


@resource.sample
def sample(parents):
    name, options = (
        accounts.new_name(parents.project.sandbox.admin, "domain"),
        {"description": "A", "is_enabled": False},
    )
    other = accounts.make(parents.project.sandbox.admin, "domain")
    return Sample(f"{PATH}?name={name}", {"name": name}, options, {"name": other["name"]})
