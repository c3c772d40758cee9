from support.contract import ByName, Case, Resource, Sample
from support.sandbox import unique
from support.stories import Step, Story

from .compute_flavor import PATH, new_flavor, projects_of

resource = Resource("nova", admin=True, change=None, key=None, info=False, extra_requests=(0, 1))


@resource.parent
def private_flavor(parents):
    return new_flavor(parents)


def _access(parents):
    """The path of a list, and the options for a new project to join it."""
    project, flavor = parents.project.sandbox.new_project(), parents.private_flavor
    identity = {"name": ByName(flavor), "project": ByName({"id": project.id, "name": project.name})}
    return f"{PATH}/{flavor['id']}/os-flavor-access", identity, {"tenant_id": project.id}


@resource.case
def case(parents):
    path, identity, where = _access(parents)
    return Case(identity, {}, {}, where, {}, path, where)


@resource.sample
def sample(parents):
    path, identity, where = _access(parents)
    domain = parents.project.sandbox.admin.call("POST", "keystone/domains", {"domain": {"name": unique()}})
    others = {"name": "tiny", "project": parents.project.name, "project_domain": domain["name"]}
    return Sample(path, identity, {}, others, where=where)


@resource.story
def a_project_with_a_namesake(parents):
    admin, flavor = parents.project.sandbox.admin, parents.private_flavor
    domain = admin.call("POST", "keystone/domains", {"domain": {"name": unique()}})
    twin = admin.call("POST", "keystone/projects", {"project": {"name": unique(), "domain_id": domain["id"]}})
    admin.call("POST", "keystone/projects", {"project": {"name": twin["name"], "domain_id": "default"}})

    def read(api):
        return twin["id"] in projects_of(api, flavor["id"]) and {"projects": projects_of(api, flavor["id"])}

    own = {"project": twin["name"], "project_domain": domain["name"]}
    steps = [
        Step({"project": twin["name"]}, "refused: 2 projects match"),
        Step(own | {"name": "tiny"}, "refused: is public"),
        Step(own, "create", {"projects": [twin["id"]]}, {"name": flavor["name"]}),
        Step(
            {"project": twin["id"], "state": "absent"},
            "delete",
            before=lambda _path: admin.call("DELETE", f"keystone/projects/{twin['id']}"),
        ),
    ]
    return Story(read, {"name": flavor["name"]}, steps)
