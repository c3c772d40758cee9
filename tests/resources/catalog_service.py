"""The services are disabled, so that they appear in no other test's catalog."""

from support import accounts
from support.contract import Case, Resource, Sample
from support.stories import Step, Story

PATH = "keystone/services"
resource = Resource("keystone", admin=True)


def disabled_service(parents):
    return accounts.make(parents.project.sandbox.admin, "service", type="unused", enabled=False)


@resource.case
def case(parents):
    name = accounts.new_name(parents.project.sandbox.admin, "service")
    create, change = {"type": "unused", "is_enabled": False}, {"description": "new"}
    return Case({"name": name}, create, change, {"type": "unused", "enabled": False}, change, f"{PATH}?name={name}", {})


@resource.story
def one_name_for_two_types(parents):
    steps = [
        Step({"service_type": "spare", "enabled": False}, "create", {"type": "spare"}),
        Step({"state": "absent"}, "refused: 2 services match"),
        Step({"type": "spare", "state": "absent"}, "delete"),
    ]
    return Story(PATH, {"name": disabled_service(parents)["name"]}, steps)


@resource.sample
def sample(parents):
    name = accounts.new_name(parents.project.sandbox.admin, "service")
    others = {"name": disabled_service(parents)["name"], "type": "spare"}
    options = {"type": "unused", "description": "A", "is_enabled": False}
    return Sample(f"{PATH}?name={name}", {"name": name}, options, others)
