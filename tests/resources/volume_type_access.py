from support.contract import ByName, Case, Resource, Sample, Switch
from support.sandbox import unique

from resources.volume_type import TYPES, private_type

# The result holds the type, which takes a request even where the task gives its id.
resource = Resource("cinder", admin=True, change=None, key=None, info=False, extra_requests=(0, 1))


def access_case(parents, a_type, path):
    """Each is for a project of its own, so that many cases need only one type."""
    guest = parents.project.sandbox.new_project()
    identity = {"name": ByName(a_type), "project": ByName({"id": guest.id, "name": guest.name})}
    return Case(identity, {}, {}, {"project_id": guest.id}, {}, path, {"project_id": guest.id})


def access_sample(parents, a_type, other_type, path):
    """Its project has a namesake in another domain."""
    admin, guest = parents.project.sandbox.admin, parents.project.sandbox.new_project()
    domain = admin.call("POST", "keystone/domains", {"domain": {"name": unique("domain")}})
    admin.call("POST", "keystone/projects", {"project": {"name": guest.name, "domain_id": domain["id"]}})
    identity = {"name": ByName(a_type), "project": guest.name, "project_domain": "Default"}
    others = {"name": other_type["name"], "project": "other", "project_domain": domain["name"]}
    return Sample(path, identity, {}, others, where={"project_id": guest.id})


@resource.parent
def private_volume_type(parents):
    return private_type(parents.project)


def _path(parents):
    return f"{TYPES}/{parents.private_volume_type['id']}/os-volume-type-access"


@resource.case
def case(parents):
    return access_case(parents, parents.private_volume_type, _path(parents))


@resource.sample
def sample(parents):
    return access_sample(parents, parents.private_volume_type, private_type(parents.project), _path(parents))


@resource.switch
def project_domain(parents):
    return Switch({"name": parents.private_volume_type["name"], "project": "demo", "project_domain": "no-such-domain"})
