"""All tests share the sandbox's one working host, so these act on hosts of their own."""

from support.contract import Case, Resource
from support.sandbox import unique
from support.stories import Step, Story

PATH = "nova/os-services"
DISABLED, REASON = {"status": "disabled"}, {"disabled_reason": "New disks"}
resource = Resource("nova", admin=True, create="update", delete=None, key=None)


def new_host(project, host=None):
    """The options that find its service."""
    host = host or unique("host")
    project.sandbox.admin.call("GET", f"{PATH}?host={host}", headers={"X-Sandbox-New-Host": host})
    return {"host": host, "binary": "nova-compute"}


@resource.case
def case(parents):
    identity, explained = new_host(parents.project), DISABLED | REASON
    return Case(identity, DISABLED, explained, DISABLED, explained, f"{PATH}?host={identity['host']}", {}, diff=REASON)


@resource.story
def its_reason(parents):
    identity = new_host(parents.project)
    steps = [
        Step(DISABLED | REASON, "update", DISABLED | REASON),
        Step(DISABLED, "none", REASON),
        Step({"host": identity["host"][:-1], **DISABLED}, "refused: was found on the host"),
        Step(REASON, "refused: disabled_reason needs status"),
        Step({"status": "enabled", **REASON}, "update", {"status": "enabled", "disabled_reason": None}),
        Step({"host": "sandbox", "binary": "nova-scheduler", **DISABLED}, "refused: only nova-compute"),
    ]
    return Story(lambda api: api.list(f"{PATH}?host={identity['host']}")[0], identity, steps)
