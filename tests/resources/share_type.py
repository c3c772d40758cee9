from support.contract import Case, Resource
from support.sandbox import unique
from support.stories import Step, Story

TYPES = "manila/types"
SERVERS = "driver_handles_share_servers"
IS_PUBLIC = "share_type_access:is_public"

resource = Resource("manila", admin=True)


def private_type(project, **specs):
    """One that only this project may use."""
    admin, fields = project.sandbox.admin, {"name": unique("type"), "extra_specs": {SERVERS: False, **specs}}
    made = admin.call("POST", TYPES, {"share_type": {**fields, IS_PUBLIC: False}})["share_type"]
    admin.call("POST", f"{TYPES}/{made['id']}/action", {"addProjectAccess": {"project": project.id}})
    return made


@resource.case
def case(parents):
    name = unique("case")
    create = {"is_public": False, "description": "Text", "extra_specs": {"a": "1", "vendor:b.json": "2"}}
    created = {IS_PUBLIC: False, "description": "Text", "extra_specs": {**create["extra_specs"], SERVERS: "True"}}
    change, changed = {SERVERS: False, "extra_specs": {"a": "3"}}, {"extra_specs": {"a": "3", SERVERS: "False"}}
    return Case({"name": name}, create, change, created, changed, f"{TYPES}?is_public=all", {"name": name})


@resource.story
def type_in_use(parents):
    project, made = parents.project, private_type(parents.project, snapshot_support=True)
    share = project.share("user", share_type=made["id"])
    specs = {SERVERS: False, "snapshot_support": True, "availability_zones": "nova, az2"}
    stored = {SERVERS: "False", "snapshot_support": "True", "availability_zones": "nova,az2"}
    steps = [
        Step(
            {"extra_specs": specs, "description": "new", "is_public": True},
            "update",
            {"extra_specs": stored, "description": "new", IS_PUBLIC: True},
            {"extra_specs": stored, "is_public": True},
        ),
        Step({"extra_specs": specs, SERVERS: True}, "refused: contradict each other"),
        Step({"state": "absent"}, f'refused: in use by share "user" .* of project {project.id}'),
        Step({"state": "absent"}, "delete", before=lambda _path: project.api.delete(f"manila/shares/{share['id']}")),
    ]

    def read(api):
        return next((one for one in api.list(TYPES, is_public="all") if one["id"] == made["id"]), None)

    return Story(read, {"name": made["name"]}, steps)
