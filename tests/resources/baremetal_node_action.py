from support.contract import Case, Resource
from support.stories import Step, Story

from resources.baremetal_node import IMAGE, PATH, listing, node

resource = Resource("ironic", admin=True, system=True, create="rebuild", delete="rebuild", info=False, lives_once=True)
ACTIVE, AVAILABLE = ({"provision_state": state} for state in ("active", "available"))


@resource.case
def case(parents):
    made = node(parents.project, "available")
    return Case(
        {"name": made["name"]},
        {"instance_info": IMAGE},
        {"power": "off"},
        ACTIVE,
        {**ACTIVE, "power_state": "power off"},
        listing(f"{PATH}/{made['id']}"),
        {},
        deleted=AVAILABLE,
    )


def story(made, *steps):
    return Story(PATH, {"uuid": made["id"]}, list(steps), id=made["id"])


@resource.story
def a_deployed_node_stays_deployed(parents):
    def protect(path):
        parents.project.system.call("PATCH", path, [{"op": "add", "path": "/protected", "value": True}])

    return story(
        node(parents.project, "active"),
        Step(
            {"instance_info": {"image_source": "http://127.0.0.1:9/new"}}, "none", ACTIVE, warns="another image_source"
        ),
        Step({"state": "off"}, "update", {**ACTIVE, "power_state": "power off"}),
        Step({"instance_info": IMAGE}, "none", {"power_state": "power off"}),
        Step(
            {"state": "maintenance", "maintenance_reason": "Fans"}, "update", {**ACTIVE, "maintenance_reason": "Fans"}
        ),
        Step({"deploy": False}, "update", {"power_state": "power on", "maintenance": True}),
        Step({"state": "absent"}, "refused: it is in maintenance"),
        Step({"state": "absent", "deploy": False, "maintenance": False}, "update", {**ACTIVE, "maintenance": False}),
        Step({"state": "absent"}, "refused: it is protected", before=protect),
    )


@resource.story
def only_instance_info_deploys(parents):
    enrolled = {"provision_state": "enroll"}
    deployed = {**ACTIVE, "instance_info": lambda info: info.items() >= {**IMAGE, "configdrive": "******"}.items()}
    return story(
        node(parents.project),
        Step({}, "refused: give instance_info"),
        Step({"instance_info": {}}, "refused: give instance_info"),
        Step({"state": "on"}, "update", {**enrolled, "power_state": "power on"}),
        Step({"state": "absent"}, "none", enrolled),
        Step({"state": "on", "power": "off"}, "refused: contradict"),
        Step({"instance_info": IMAGE, "power": "off"}, "refused: Set deploy: false"),
        Step(
            {"instance_info": IMAGE, "maintenance": True, "deploy": False}, "update", {**enrolled, "maintenance": True}
        ),
        Step({"instance_info": IMAGE}, "refused: it is in maintenance"),
        Step(
            {"instance_info": IMAGE, "config_drive": {"user_data": "s3cr3t!"}, "maintenance": False},
            "rebuild",
            deployed,
        ),
        Step({"state": "absent", "power": "on"}, "rebuild", {**AVAILABLE, "power_state": "power on"}),
    )


@resource.story
def a_deployment_that_fails(parents):
    def mend(path):
        parents.project.system.call("PATCH", path, [{"op": "remove", "path": "/driver_info/sandbox_fails"}])

    return story(
        node(parents.project, "available", driver_info={"sandbox_fails": "deploy"}),
        Step({"instance_info": IMAGE}, "failed: is deploy failed.*The hardware fails at deploy"),
        Step({"instance_info": IMAGE}, "rebuild", ACTIVE, before=mend),
    )
