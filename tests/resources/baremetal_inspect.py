from support.contract import Case, Resource, Sample
from support.stories import Step, Story

from resources.baremetal_node import PATH, listing, mac, node, provision

resource = Resource("ironic", admin=True, system=True, create="update", change=None, delete=None, info=False)
MANAGEABLE = {"provision_state": "manageable"}


@resource.case
def case(parents):
    made = node(parents.project)

    def listed(api):
        return [
            {**one, "is_inspected": bool(one["inspection_finished_at"])} for one in listing(f"{PATH}/{made['id']}")(api)
        ]

    return Case({"name": made["name"]}, {"only_once": True}, {}, {**MANAGEABLE, "is_inspected": True}, {}, listed, {})


@resource.story
def of_an_available_node(parents):
    api, made, address = parents.project.system, node(parents.project, "available"), mac()
    api.call("POST", "ironic/ports", {"node_uuid": made["id"], "address": address})
    back = {"provision_state": "available"}
    steps = [
        Step({"mac": mac()}, "refused: has the MAC address"),
        Step({"only_once": True}, "refused: Set provision_state to available"),
        Step({"only_once": True, **back}, "rebuild", {**back, "inspection_finished_at": bool}),
        Step({"only_once": True}, "none", back),
        Step(back, "refused: Cannot inspect .* it is active", before=lambda path: provision(api, path, "active")),
    ]
    return Story(PATH, {"mac": address.upper()}, steps, id=made["id"])


@resource.sample
def sample(parents):
    """On an available node, so that a task without `only_once` is refused, and does not inspect it on each run."""
    made = node(parents.project, "available")
    identity = {"name": made["name"], "only_once": True}
    return Sample(listing(f"{PATH}/{made['id']}"), identity, {"provision_state": "available"})


@resource.story
def one_that_fails(parents):
    made = node(parents.project, "manageable", driver_info={"sandbox_fails": "inspect"})
    steps = [Step({}, "failed: is inspect failed.*The hardware fails at inspect")]
    return Story(PATH, {"name": made["name"]}, steps, id=made["id"])
