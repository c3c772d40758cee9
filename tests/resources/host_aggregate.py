"""All tests share the sandbox's one host, so no aggregate with a zone may get it."""

from support.contract import Resource, Sample, named
from support.sandbox import unique
from support.stories import Step, Story

PATH = "nova/os-aggregates"
HOST = "sandbox"

resource = Resource("nova", admin=True)


@resource.case
def case(parents):
    return named(PATH, {"metadata": {"a": "1"}, "hosts": [HOST]}, {"metadata": {"a": "2"}})


@resource.story
def a_zone(parents):
    first, second = unique("zone"), unique("zone")
    steps = [
        Step({"availability_zone": first, "metadata": {"a": 1}}, "create", {"availability_zone": first}),
        Step({"availability_zone": second}, "update", {"metadata": {"a": "1", "availability_zone": second}}),
        Step(
            {"metadata": {"b": True}, "purge_metadata": True},
            "update",
            {"metadata": {"b": "true", "availability_zone": second}},
        ),
        Step({"availability_zone": "none"}, "refused: cannot take the availability zone off"),
        Step({"metadata": {"availability_zone": first}}, "refused: give it in the option availability_zone"),
        Step({"metadata": {"a/b": 1}}, 'refused: Invalid metadata at the key "a/b"'),
        Step({"state": "absent"}, "delete"),
    ]
    return Story(PATH, {"name": unique("aggregate")}, steps)


@resource.story
def its_hosts(parents):
    steps = [
        Step({"hosts": [HOST, "typo"]}, 'refused: No compute host "typo"'),
        Step({"hosts": [HOST]}, "create", {"hosts": [HOST]}),
        Step({"hosts": [], "purge_hosts": False}, "none", {"hosts": [HOST]}),
        Step({"hosts": []}, "update", {"hosts": []}),
        Step({"state": "absent"}, "delete"),
    ]
    return Story(PATH, {"name": unique("aggregate")}, steps)


@resource.sample
def sample(parents):
    other = parents.project.sandbox.admin.call("POST", PATH, {"aggregate": {"name": unique("aggregate")}})
    options = {"availability_zone": unique("zone"), "metadata": {"a": "1"}}
    return Sample(PATH, {"name": unique("aggregate")}, options, {"name": other["name"]})
