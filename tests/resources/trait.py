import uuid

from support.contract import Case, Resource, Sample
from support.stories import Step, Story

resource = Resource("placement", admin=True, change=None)


def new_name():
    return f"CUSTOM_{uuid.uuid4().hex[:8].upper()}"


def listing(name):
    return lambda api: [{"id": one} for one in api.list("placement/traits", name=f"in:{name}")]


@resource.case
def case(parents):
    name = new_name()
    return Case({"name": name}, {}, {}, {"id": name}, {}, listing(name), {})


@resource.story
def on_a_provider(parents):
    name, admin = new_name(), parents.project.sandbox.admin
    provider = f"placement/resource_providers/{uuid.uuid4()}"

    def use_it(_path):
        admin.call("POST", "placement/resource_providers", {"name": name, "uuid": provider[-36:]})
        admin.call("PUT", f"{provider}/traits", {"traits": [name], "resource_provider_generation": 0})

    steps = [
        Step({"id": "GOLD"}, "refused: must be CUSTOM_"),
        Step({"id": "HW_CPU_X86_AVX2"}, "none"),
        Step({"id": "HW_CPU_X86_AVX2", "state": "absent"}, "refused: it is a standard one"),
    ]
    steps = [
        Step({"id": name.lower()}, "create", {"id": name}),
        *steps,
        Step({"id": name, "state": "absent"}, f"refused: in use by resource provider {name}", before=use_it),
        Step({"id": name, "state": "absent"}, "delete", before=lambda _path: admin.call("DELETE", provider)),
    ]
    return Story(lambda api: next(iter(listing(name)(api)), None), {}, steps)


@resource.sample
def sample(parents):
    name, other = new_name(), new_name()
    parents.project.sandbox.admin.call("PUT", f"placement/traits/{other}")
    return Sample(listing(name), {"name": name}, {}, {"name": other})
