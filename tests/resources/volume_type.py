from support.contract import Resource, named
from support.sandbox import unique
from support.stories import Step, Story

TYPES = "cinder/types"

resource = Resource("cinder", admin=True)


def private_type(project):
    """One that only this project may use."""
    admin = project.sandbox.admin
    made = admin.call(
        "POST", TYPES, {"volume_type": {"name": unique("type"), "os-volume-type-access:is_public": False}}
    )
    admin.call("POST", f"{TYPES}/{made['id']}/action", {"addProjectAccess": {"project": project.id}})
    return made


@resource.case
def case(parents):
    create = {"is_public": False, "description": "Text", "extra_specs": {"a": "1", "vendor:b.json": "2"}}
    return named(f"{TYPES}?is_public=None", create, {"description": "new", "extra_specs": {"a": "3"}})


@resource.story
def type_in_use(parents):
    project, made = parents.project, private_type(parents.project)
    volume = project.volume("user", volume_type=made["id"])
    in_use = f'in use by volume "user" .* of project {project.id}'
    steps = [
        Step({"description": "x", "extra_specs": {"a": 1}}, f"refused: change extra_specs .* {in_use}"),
        Step({"state": "absent"}, f"refused: {in_use}"),
        Step(
            {"is_public": True, "extra_specs": {"a": 1, "b": True}},
            "update",
            {"is_public": True, "extra_specs": {"a": "1", "b": "true"}},
            before=lambda _path: project.api.delete(f"cinder/volumes/{volume['id']}"),
        ),
        Step({"state": "absent"}, "delete"),
    ]
    return Story(TYPES, {"name": made["name"]}, steps, id=made["id"])
