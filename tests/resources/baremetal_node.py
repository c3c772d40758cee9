import os

from support.api import until
from support.contract import Case, Resource, Sample, Switch
from support.sandbox import unique
from support.stories import Step, Story

PATH = "ironic/nodes"
DRIVER = {"driver": "fake-hardware"}
IMAGE = {"image_source": "http://127.0.0.1:9/debian.qcow2"}  # the fake hardware fetches nothing
_VERBS = {"enroll": [], "manageable": ["manage"], "available": ["manage", "provide"]}
_VERBS["active"] = [*_VERBS["available"], "active"]
OPTIONAL_INTERFACES = {
    f"{one}_interface": f"no-{one}" for one in ("bios", "console", "inspect", "raid", "rescue", "vendor")
}
OTHER_INTERFACES = {f"{one}_interface": "fake" for one in ("boot", "deploy", "management", "power")}
OTHER_INTERFACES |= {"network_interface": "noop", "storage_interface": "noop"}

# The extra request lists its ports, for `nics`.
resource = Resource("ironic", admin=True, system=True, extra_requests=(1, 1), holds_data=True)


def mac():
    return "52:" + os.urandom(5).hex(":")


def settled(api, path):
    def read():
        node = api.get(path)
        is_busy = node["reservation"] or node["provision_state"].endswith(("ing", "wait", "call-back"))
        return not is_busy and node

    return until(read, f"{path} to settle")


def provision(api, path, *verbs):
    for verb in verbs:
        api.call("PUT", f"{path}/states/provision", {"target": verb})
        settled(api, path)


def node(project, state="enroll", name=None, **fields):
    api = project.system
    path = f"{PATH}/{api.call('POST', PATH, {'name': name or unique('node'), **DRIVER, **fields})['id']}"
    provision(api, path, *_VERBS[state][:2])
    if state == "active":
        api.call("PATCH", path, [{"op": "add", "path": "/instance_info", "value": IMAGE}])
        provision(api, path, "active")
    return api.get(path)


def listing(path):
    return lambda api: list(filter(None, [api.get(path)]))


@resource.parent
def metal(parents):
    return node(parents.project)


@resource.case
def case(parents):
    name, own_class = unique("node"), unique("class")
    create = {
        **DRIVER,
        "resource_class": own_class,
        "driver_info": {"user": "a", "ipmi_password": "s3cr3t!"},
        "nics": [{"mac": mac()}],
    }
    change = {"properties": {"cpus": "4"}, "provision_state": "manageable"}
    created = {"driver_info": {"user": "a", "ipmi_password": "******"}, "provision_state": "enroll"}
    return Case(
        {"name": name}, create, change, created, change, f"{PATH}/detail?resource_class={own_class}", {"name": name}
    )


@resource.story
def from_enrolment_to_deletion(parents):
    api, first, second, taken = parents.project.system, mac(), mac(), mac()
    api.call("POST", "ironic/ports", {"node_uuid": parents.metal["id"], "address": taken})
    chassis = api.call("POST", "ironic/chassis", {})["id"]
    hints = {"root_device": {"size": ">= 100"}, "capabilities": "boot_mode:uefi"}
    info = {"ipmi_port": 623, "ipmi_password": "******"}

    def inspect_and_deploy(path):
        api.call("PATCH", path, [{"op": "add", "path": "/properties/vendor", "value": "acme"}])
        provision(api, path, "active")

    steps = [
        Step({"nics": [{"mac": taken}]}, f"refused: of node {parents.metal['name']} already has the address"),
        Step({"driver_info": {"ipmi_password": ""}}, "refused: ipmi_password is empty"),
        Step({"driver_info": {"ipmi_password": "******"}}, "refused: is the mask"),
        Step(
            {
                "nics": [{"mac": first.upper()}],
                "driver_info": {"power": {"ipmi_port": 623, "ipmi_password": "s3cr3t!"}},
            },
            "create",
            {"driver_info": info, "properties": {}, "provision_state": "enroll"},
        ),
        Step({"driver_info": {"ipmi_port": "623", "ipmi_password": "s3cr3t!"}}, "none"),
        Step({"driver_info": {"user": "a"}}, "update", {"driver_info": {**info, "user": "a"}}),
        Step({"driver_info": {"user": "a"}, "purge_driver_info": True}, "update", {"driver_info": {"user": "a"}}),
        Step({"properties": {"ram": 64, **hints}}, "update", {"properties": {"memory_mb": "64", **hints}}),
        Step({"chassis_uuid": chassis, "resource_class": "gold"}, "update", {"chassis_uuid": chassis}),
        Step(OPTIONAL_INTERFACES, "update", OPTIONAL_INTERFACES),
        Step({"nics": [{"mac": second}], "provision_state": "available"}, "rebuild", {"provision_state": "available"}),
        Step(
            {"provision_state": "available", "nics": [{"mac": first}], "properties": {"cpus": 2}},
            "update",
            {"provision_state": "active", "properties": {"memory_mb": "64", "cpus": "2", "vendor": "acme", **hints}},
            before=inspect_and_deploy,
        ),
        Step({"provision_state": "manageable"}, "none", {"provision_state": "active"}),
        Step({"raid_interface": "fake"}, "refused: is active: put it in maintenance first"),
        Step({"resource_class": "silver"}, "refused: Cannot change resource_class"),
        Step({"state": "absent"}, "refused: it is active"),
        Step(
            {"state": "absent"}, "refused: it is active", before=lambda path: api.call("PUT", f"{path}/maintenance", {})
        ),
        Step(
            {"state": "absent", "force": True}, "delete", before=lambda path: api.call("DELETE", f"{path}/maintenance")
        ),
    ]
    return Story(PATH, {"name": unique("node"), **DRIVER}, steps)


@resource.story
def a_controller_that_does_not_answer(parents):
    steps = [
        Step({"driver_info": {"sandbox_fails": "power"}, **OTHER_INTERFACES}, "create"),
        Step({"provision_state": "available"}, "failed: enroll after the step manage.*The hardware fails at power"),
        Step({"driver_info": {"sandbox_fails": "no"}, "provision_state": "manageable"}, "update", {"last_error": None}),
    ]
    return Story(PATH, {"name": unique("node"), **DRIVER}, steps)


@resource.switch
def update_password(parents):
    made = node(parents.project, driver_info={"ipmi_password": "old"})
    return Switch({"name": made["name"], "driver_info": {"ipmi_password": "s3cr3t!"}, "update_password": "always"})


@resource.switch
def skip_update_of_masked_password(parents):
    options = update_password(parents).options
    return Switch({**options, "update_password": None, "skip_update_of_masked_password": False})


@resource.sample
def sample(parents):
    name = unique("node")
    options = {**DRIVER, "driver_info": {"user": "a"}, "properties": {"cpus": "4"}, "resource_class": "gold"}
    options |= {"nics": [{"mac": mac()}], "provision_state": "manageable"}
    others = {"name": parents.metal["name"]}
    return Sample(listing(f"{PATH}/{name}"), {"name": name}, options, others, result_keys={"nics": None})
