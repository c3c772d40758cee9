from support.contract import Resource

from resources.compute_service import host_case, host_story

resource = Resource("cinder", admin=True, create="update", delete=None, key="host")


@resource.case
def case(parents):
    return host_case(parents, "cinder", "cinder-scheduler")


@resource.story
def its_reason(parents):
    return host_story(parents, "cinder", "cinder-scheduler")
