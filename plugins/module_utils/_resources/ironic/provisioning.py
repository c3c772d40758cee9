"""Takes a node through Ironic's states. `provide` cleans its disks, as `deleted` does, and `active` overwrites them."""

from __future__ import annotations

from ..._cloud.errors import Failure
from ..._schema.resource import Resource
from ..._services import ironic
from ..._services.kind import Obj
from ..._store.unknown import UNKNOWN

ENROLL, MANAGEABLE, AVAILABLE, ACTIVE = "enroll", "manageable", "available", "active"
DEPLOY_FAILED = "deploy failed"
_LEADS_TO = {"manage": MANAGEABLE, "inspect": MANAGEABLE, "provide": AVAILABLE, "active": ACTIVE, "deleted": AVAILABLE}
_ALSO_SETS: dict[str, Obj] = {
    "active": {"power_state": UNKNOWN, "instance_info": UNKNOWN},
    "deleted": {"power_state": UNKNOWN, "instance_uuid": None, "instance_info": {}},
}
_WIPING = {"provide", "active", "deleted"}


def route(node: Obj, goal: str) -> list[str]:
    """The requests that take a node which is not deployed to `MANAGEABLE`, `AVAILABLE` or `ACTIVE`."""
    state = node["provision_state"]
    if state == goal:
        return []
    if goal == ACTIVE:
        return [*([] if state == DEPLOY_FAILED else route(node, AVAILABLE)), "active"]
    return [*route(node, MANAGEABLE), "provide"] if goal == AVAILABLE else ["manage"]


def refuse_wiping(node: Obj, verbs: list[str], *, in_maintenance: bool) -> None:
    if not _WIPING.intersection(verbs):
        return
    holds = {"in maintenance": in_maintenance, "protected": node.get("protected")}
    holds["retired"] = node.get("retired") and "provide" in verbs
    # An allocation claims a node for whoever deploys it next.
    is_for_this = node["instance_uuid"] == node.get("allocation_uuid") and "active" in verbs
    holds[f"claimed by {node['instance_uuid']}"] = node["instance_uuid"] and not (is_for_this or "deleted" in verbs)
    for hold in (words for words, does_hold in holds.items() if does_hold):
        raise Failure(f"Cannot clean or deploy {ironic.NODE.describe(node)}: it is {hold}.")


def follow(resource: Resource, node: Obj, verbs: list[str], with_the_last: Obj | None = None) -> Obj:
    """It waits between the requests, and returns the node as a dry run expects it after the last."""
    store = resource.store
    for number, verb in enumerate(verbs):
        node = arrived(resource, node, verbs[number - 1]) if number else node
        body = {"target": verb, **(with_the_last or {} if number == len(verbs) - 1 else {})}
        store.call(ironic.NODE, node, "PUT", "/states/provision", body, repeatable=False)
        node = store.expect(ironic.NODE, node, {"provision_state": _LEADS_TO[verb], **_ALSO_SETS.get(verb, {})})
    return node


def arrived(resource: Resource, node: Obj, verb: str) -> Obj:
    node = resource.store.await_outcome(ironic.NODE, node, is_current=False)
    if node["provision_state"] != _LEADS_TO[verb]:
        raise resource.store.failure(ironic.NODE, node, f"is {node['provision_state']} after the step {verb}")
    return node
