from support.contract import Replacement, Resource, Sample, named
from support.sandbox import unique
from support.stories import Step, Story

PATH = "nova/flavors"
LIST = f"{PATH}/detail?is_public=None"
IS_PUBLIC = "os-flavor-access:is_public"
SIZES = {"ram": 96, "vcpus": 1, "disk": 1}

resource = Resource("nova", admin=True)


def new_flavor(parents, **fields):
    """A private one, which other tests' members do not see."""
    body = {"flavor": {"name": unique("flavor"), **SIZES, IS_PUBLIC: False, **fields}}
    return parents.project.sandbox.admin.call("POST", PATH, body)


def projects_of(api, flavor_id):
    return [access["tenant_id"] for access in api.get(f"{PATH}/{flavor_id}/os-flavor-access") or ()]


@resource.case
def case(parents):
    create = {**SIZES, "is_public": False, "extra_specs": {"a": "1", "b.c": "2"}}
    change = {"description": "new", "extra_specs": {"a": "2"}}
    return named(LIST, create, change, {**SIZES, IS_PUBLIC: False, "extra_specs": create["extra_specs"]})


@resource.story
def a_chosen_id(parents):
    admin, name, flavor_id = parents.project.sandbox.admin, unique("flavor"), f"m1.{unique()}.json"

    def read(api):
        found = [flavor for flavor in api.list(LIST) if flavor["name"] == name]
        return found and found[0] | {"projects": projects_of(api, flavor_id.replace(".", "%2E"))}

    def open_it(_path):
        admin.call("POST", f"{PATH}/{flavor_id}/action", {"addTenantAccess": {"tenant": parents.project.id}})

    more, specs = {"ephemeral": 2, "swap": 3, "rxtx_factor": 1.1}, {"hw:cpu_policy": "shared", "a b": True}
    kept = {"id": flavor_id, "swap": 3, "extra_specs": {"hw:cpu_policy": "shared", "a b": "true"}}
    steps = [
        Step(SIZES | more | {"flavorid": flavor_id, "is_public": False, "extra_specs": specs}, "create", kept, more),
        Step({"id": "auto", "ram": 97}, "refused: cannot change ram from 96 to 97 in place. Set allow_replace"),
        Step(
            {"id": flavor_id, "ram": 97, "allow_replace": True},
            "replace",
            kept | {"ram": 97, "projects": [parents.project.id]},
            before=open_it,
        ),
        Step({"id": flavor_id, "name": "typo", "ram": 98, "allow_replace": True}, "refused: cannot be renamed"),
        Step(SIZES | {"id": "another"}, "refused: has that name already"),
        Step({"state": "absent"}, "delete"),
    ]
    return Story(read, {"name": name}, steps)


@resource.sample
def sample(parents):
    options = {**SIZES, "description": "Text", "swap": 1, "is_public": False, "extra_specs": {"a": "1"}}
    return Sample(LIST, {"name": unique("flavor")}, options, {"name": "tiny"})


@resource.replacement
def every_option(parents):
    admin, fields = parents.project.sandbox.admin, {"OS-FLV-EXT-DATA:ephemeral": 2, "swap": 3, "rxtx_factor": 2.5}
    made = new_flavor(parents, description="kept", **fields)
    admin.call("POST", f"{PATH}/{made['id']}/os-extra_specs", {"extra_specs": {"a": "1"}})
    admin.call("POST", f"{PATH}/{made['id']}/action", {"addTenantAccess": {"tenant": parents.project.id}})

    def more(flavor_id):
        return {"projects": projects_of(admin, flavor_id), "has the old id": flavor_id == made["id"]}

    return Replacement(PATH, made["id"], {"name": made["name"], "vcpus": 2}, {"vcpus": 2}, more=more)
