"""All tests share the sandbox's working services, so these act on hosts of their own."""

from support.contract import Case, Resource
from support.sandbox import unique
from support.stories import Step, Story

resource = Resource("nova", admin=True, create="update", delete=None, key="host")


def new_host(project, service, host=None):
    """Its name."""
    host = host or unique("host")
    project.sandbox.admin.call("GET", f"{service}/os-services?host={host}", headers={"X-Sandbox-New-Host": host})
    return host


def host_case(parents, service, binary):
    host = new_host(parents.project, service)
    disabled, with_a_reason = {"status": "disabled"}, {"status": "disabled", "disabled_reason": "New disks"}
    path, diff = f"{service}/os-services?host={host}", {"disabled_reason": "New disks"}
    return Case({"host": host, "binary": binary}, disabled, with_a_reason, disabled, with_a_reason, path, {}, diff=diff)


def host_story(parents, service, binary):
    host, reason = new_host(parents.project, service), {"disabled_reason": "New disks"}
    steps = [
        Step({"status": "disabled", **reason}, "update", {"status": "disabled", **reason}),
        Step({"status": "disabled"}, "none", reason),
        Step({"host": host[:-1], "status": "disabled"}, "refused: was found on the host"),
        Step(reason, "update", {"status": "enabled", "disabled_reason": None}),
    ]
    return Story(lambda api: api.list(f"{service}/os-services?host={host}")[0], {"host": host, "binary": binary}, steps)


@resource.case
def case(parents):
    return host_case(parents, "nova", "nova-compute")


@resource.story
def its_reason(parents):
    story = host_story(parents, "nova", "nova-compute")
    scheduler = {"host": "sandbox", "binary": "nova-scheduler", "status": "disabled"}
    story.steps.append(Step(scheduler, "refused: only nova-compute"))
    return story
