from support.contract import ByName, Case, Resource, Sample
from support.stories import Step, Story

from resources.catalog_service import disabled_service

PATH = "keystone/endpoints"
URL, OTHER_URL = "http://127.0.0.1:9/v1", "http://127.0.0.1:9/v2/%(project_id)s"  # nothing ever calls them
resource = Resource("keystone", admin=True)


@resource.case
def case(parents):
    service = disabled_service(parents)
    identity = {"service": ByName(service), "endpoint_interface": "internal"}
    create, change = {"url": URL, "region": "RegionOne"}, {"url": OTHER_URL, "is_enabled": False}
    created = {"url": URL, "region_id": "RegionOne", "interface": "internal"}
    changed = {"url": OTHER_URL, "enabled": False}
    return Case(identity, create, change, created, changed, f"{PATH}?service_id={service['id']}", {})


@resource.story
def mistakes(parents):
    steps = [
        Step({"url": URL, "region": "RegionOen"}, 'refused: No region "RegionOen"'),
        Step({"url": "127.0.0.1:9"}, "refused: is not a URL"),
        Step({"url": f" {URL}\n"}, "create", {"url": URL, "region_id": None}),
    ]
    return Story(PATH, {"service": disabled_service(parents)["name"], "endpoint_interface": "Public"}, steps)


@resource.sample
def sample(parents):
    service, other = disabled_service(parents), disabled_service(parents)
    return Sample(
        f"{PATH}?service_id={service['id']}",
        {"service": ByName(service), "endpoint_interface": "admin"},
        {"url": URL, "region": "RegionOne", "is_enabled": False},
        {"service": other["name"], "endpoint_interface": "public", "region": "RegionTwo", "url": OTHER_URL},
        result_keys={"endpoint_interface": "interface", "region": "region_id"},
    )
