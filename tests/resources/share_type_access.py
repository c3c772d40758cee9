from support.contract import Resource, Switch

from resources.share_type import TYPES, private_type
from resources.volume_type_access import access_case, access_sample

# The result holds the type, which takes a request even where the task gives its id.
resource = Resource("manila", admin=True, change=None, key=None, info=False, extra_requests=(0, 1))


@resource.parent
def private_share_type(parents):
    return private_type(parents.project)


def _path(parents):
    return f"{TYPES}/{parents.private_share_type['id']}/share_type_access"


@resource.case
def case(parents):
    return access_case(parents, parents.private_share_type, _path(parents))


@resource.sample
def sample(parents):
    return access_sample(parents, parents.private_share_type, private_type(parents.project), _path(parents))


@resource.switch
def project_domain(parents):
    return Switch({"name": parents.private_share_type["name"], "project": "demo", "project_domain": "no-such-domain"})
