"""What no single task's story shows of Ironic's modules: secrets, whole plays, and requests that must not repeat."""

import json
import sqlite3

import pytest
from resources.baremetal_node import DRIVER, IMAGE, PATH, mac, node, provision
from support import proxy as rules
from support.direct import Direct
from support.faults import FAULTS
from support.playbooks import failing, task
from support.proxy import Proxy
from support.sandbox import unique

pytestmark = pytest.mark.needs("ironic")
PLAN = {"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan", "CONVERGE_PLAN_JSON": "plan.json"}


@pytest.fixture
def direct(project):
    return Direct(project.system_cloud)


def stored_password(sandbox, name):
    """No request shows it."""
    if sandbox.uses_mariadb:
        pytest.skip("it reads Ironic's SQLite file")
    with sqlite3.connect(sandbox.root / "ironic/main.db") as database:
        ((text,),) = database.execute("SELECT driver_info FROM nodes WHERE name = ?", [name])
    return json.loads(text)["ipmi_password"]


def test_a_password_changes_only_when_the_task_means_it(sandbox, direct):
    name = unique("node")

    def stored_after(info, **options):
        direct.ok("baremetal_node", name=name, **DRIVER, driver_info=info, **options)
        return stored_password(sandbox, name)

    assert stored_after({"ipmi_password": "first"}) == "first"
    assert stored_after({"ipmi_password": "second"}) == "first"
    assert stored_after({"ipmi_username": "root"}) == "first"
    assert stored_after({"ipmi_username": "other", "ipmi_password": "******"}, purge_driver_info=True) == "first"
    assert stored_after({"ipmi_username": "admin", "ipmi_password": "third"}) == "third"
    assert stored_after({"ipmi_password": "fourth"}, update_password="always") == "fourth"


def test_no_secret_is_in_any_output(project, ansible, in_process):
    name, log = unique("node"), ansible.folder / "requests.log"
    info = {
        "ipmi_password": "s3cr3t-1",
        "snmp_community": "s3cr3t-2",
        "redfish_address": "https://a:s3cr3t-3@127.0.0.1",
    }
    deployment = {
        "instance_info": {**IMAGE, "image_server_password": "s3cr3t-4"},
        "config_drive": {"user_data": "s3cr3t-5"},
    }
    ansible.write("host_vars/localhost.yml", {"info": info, **deployment})
    common = {"cloud": project.system_cloud, "sdk_log_path": str(log), "sdk_log_level": "DEBUG", "name": name}
    tasks = [
        task("baremetal_node", **common, **DRIVER, driver_info="{{ info }}"),
        task("baremetal_node", **common, driver_info="{{ info | combine({'a': 1}) }}", update_password="always"),
        failing("baremetal_node", **common, driver_info="{{ info | combine({'b': ''}) }}"),
        task("baremetal_node_action", **common, **{key: "{{ " + key + " }}" for key in deployment}),
        task("baremetal_node_info", **common),
        task("baremetal_node", **common, state="absent", force=True),
    ]
    for check in (True, False):
        run = ansible.play(*tasks, check=check, in_process=in_process, args=["-vvv"], env=PLAN)
        assert run.actions == ["create", "update", "failed", "rebuild", None, "delete"]
        texts = [run.output, json.dumps(run.results), log.read_text(), (ansible.folder / "plan.json").read_text()]
        assert ["s3cr3t" in text for text in texts] == [False] * 4


def test_a_machines_whole_life_is_planned_as_it_runs(project, direct):
    name, first, second = unique("node"), mac(), mac()
    tasks = [
        ("baremetal_node", {"name": name, **DRIVER, "nics": [{"mac": first}]}),
        ("baremetal_port_group", {"name": name, "node": name}),
        ("baremetal_port", {"address": first, "node": name, "port_group": name}),
        ("baremetal_port", {"address": second, "node": name}),
        ("baremetal_node", {"name": name, "nics": [{"mac": second}]}),
        ("baremetal_inspect", {"mac": second}),
        ("baremetal_inspect", {"id": name}),
        ("baremetal_inspect", {"name": name, "only_once": True}),
        ("baremetal_node_action", {"name": name, "instance_info": IMAGE}),
        ("baremetal_node_action", {"name": name, "instance_info": IMAGE}),
        ("baremetal_node", {"name": name, "provision_state": "available"}),
        ("baremetal_node", {"name": name, "state": "absent"}),
        ("baremetal_node_action", {"name": name, "state": "absent"}),
        ("baremetal_node", {"name": name, "state": "absent"}),
    ]
    expected = "create create update create none update update none rebuild none none refused rebuild delete"
    for run in (direct.dry(), direct):
        results = [run.run(task(module, **options)) for module, options in tasks]
        assert " ".join("refused" if one["failed"] else one["action"] for one in results) == expected
        assert sorted(one["name"] for one in results[-1]["removes"]) == sorted([first, second, name])
    assert project.system.list("ironic/ports", address=first) == []


@pytest.mark.parametrize(
    ("module", "options", "verb"),
    [
        ("baremetal_node_action", {"instance_info": IMAGE}, "active"),
        ("baremetal_inspect", {"provision_state": "manageable"}, "inspect"),
    ],
)
def test_a_lost_reply_does_not_repeat_the_work(project, module, options, verb):
    def is_the_step(exchange):
        return exchange.path.endswith("/provision") and verb.encode() in exchange.body

    made = node(project, "available")
    with Proxy(project.sandbox, rules.when(is_the_step, FAULTS["lost reply"], times=1)) as proxy:
        assert Direct(proxy.cloud(project.system_cloud)).ok(module, name=made["name"], **options)["changed"]
    assert sum(map(is_the_step, proxy.exchanges)) == 1


def test_a_node_that_a_server_has_claimed_is_left_alone(project, direct):
    made = node(project, "available", instance_uuid="0" * 8 + "-0000" * 3 + "-" + mac().replace(":", ""))
    name = made["name"]
    assert "it is claimed" in direct.refused("baremetal_node_action", name=name, instance_info=IMAGE)
    assert "it is claimed" in direct.refused("baremetal_inspect", name=name, provision_state="available")
    assert "belongs to" in direct.refused("baremetal_node", name=name, state="absent")
    assert project.system.get(f"{PATH}/{name}") == made
    provision(project.system, f"{PATH}/{name}", "manage")
    assert "it is claimed" in direct.refused("baremetal_node", name=name, provision_state="available")


@pytest.mark.parametrize(
    ("module", "options", "words"),
    [
        ("baremetal_node_action", {"instance_info": {"image_source": ""}}, "image_source is empty"),
        ("baremetal_node_action", {"instance_info": {**IMAGE, "image_checksum": None}}, "image_checksum is empty"),
        ("baremetal_node_action", {"instance_info": {**IMAGE, "image_server_password": "******"}}, "is the mask"),
        ("baremetal_node_action", {"instance_info": IMAGE, "config_drive": {"userdata": "#!sh"}}, "takes only"),
        ("baremetal_node", {"properties": {"root_device": {"serial": ""}}}, "serial is empty"),
        ("baremetal_node", {"driver_info": {"ipmi_password": "******"}, "update_password": "always"}, "needs a pass"),
        ("baremetal_inspect", {"provision_state": "available"}, "is no-inspect"),
    ],
)
def test_bad_input_is_refused_before_any_disk_is_cleaned(project, direct, module, options, words):
    made = node(project, "manageable", inspect_interface="no-inspect")
    assert words in direct.refused(module, name=made["name"], **options)
    assert project.system.get(f"{PATH}/{made['id']}") == made


def test_a_node_is_listed_by_its_mac_and_a_projects_admin_has_its_own(project, direct):
    admin, name, address = Direct(project.admin_cloud), unique("node"), mac()
    admin.ok("baremetal_node", name=name, **DRIVER, nics=[{"mac": address}], provision_state="available")
    node(project)
    assert [one["name"] for one in direct.ok("baremetal_node_info", mac=address.upper())["nodes"]] == [name]
    assert [one["name"] for one in admin.ok("baremetal_node_info")["baremetal_nodes"]] == [name]
