from support.contract import ByName, Case, Resource, Sample

from resources.federation_idp import PATH, provider
from resources.federation_mapping import mapping

# A provider's name is its id, so it is always looked up.
resource = Resource("keystone", admin=True, extra_requests=(1, 1))


@resource.case
def case(parents):
    idp, first, second = provider(parents.project), mapping(parents.project), mapping(parents.project)
    options = ({"mapping": one["id"]} for one in (first, second))
    shown = ({"mapping_id": one["id"]} for one in (first, second))
    return Case({"name": "openid", "idp": idp["id"]}, *options, *shown, f"{PATH}/{idp['id']}/protocols", {})


@resource.sample
def sample(parents):
    idp, other = provider(parents.project), provider(parents.project)
    identity, others = {"name": "openid", "idp": ByName(idp)}, {"name": "saml2", "idp": other["id"]}
    return Sample(f"{PATH}/{idp['id']}/protocols", identity, {"mapping": ByName(mapping(parents.project))}, others)
