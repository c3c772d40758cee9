"""What servers promise beyond the tests that every resource has."""

import base64
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from resources.server import BOOT, floating_ip
from support import proxy as rules
from support.cases import Parents
from support.direct import Direct
from support.playbooks import task
from support.proxy import Proxy
from support.sandbox import unique

USER_DATA = "#cloud-config\nruncmd: [echo grüße-7f3a]\n"


@pytest.fixture(scope="module")
def parents(sandbox):
    return Parents(sandbox.new_project())


@pytest.fixture(scope="module")
def direct(parents):
    return Direct(parents.project.cloud)


def logged_actions(api, server):
    return sorted(one["action"] for one in api.list(f"nova/servers/{server['id']}/os-instance-actions"))


def test_bad_input_gets_one_sentence_before_any_write(parents, direct):
    project = parents.project
    port = project.port(parents.server_network["id"], "taken", device_id="another")
    project.volume("empty")
    expected = {
        'No flavor "typo" was found, for the option flavor.': {"flavor": "typo"},
        'No key pair "typo" was found, for the option key_name.': {"key_name": "typo"},
        "No flavor has at least 9999999 MB of RAM.": {"flavor": None, "flavor_ram": 9999999},
        "To create the server, give image or boot_volume.": {"image": None},
        "The option boot_from_volume needs volume_size.": {"boot_from_volume": True},
        "takes 65536 bytes in Base64, and Nova's limit is 65535.": {"userdata": "x" * 49152},
        f'The port "taken" ({port["id"]}) is in use by device another.': {"nics": [{"port-name": "taken"}]},
        'has the key "nett"': {"nics": [{"nett": "servers"}]},
        "each item needs either a port, or a network": {"nics": [{"net-name": ""}]},
        "is not bootable.": {"image": None, "boot_volume": "empty"},
        "The project has no floating IP 192.0.2.1": {"floating_ips": ["192.0.2.1"]},
        "has a comma, a slash": {"tags": ["a/b"]},
    }
    for message, options in expected.items():
        assert message in direct.refused("server", **{"name": "bad", **BOOT, "nics": "none", **options})
    assert project.api.list("nova/servers", name="^bad$") == []


def test_user_data_is_encoded_once_and_shown_nowhere(parents, tmp_path):
    """Nova shows it to an administrator."""
    log, encoded = tmp_path / "log", base64.b64encode(USER_DATA.encode()).decode()
    admin = Direct(parents.project.admin_cloud, sdk_log_path=str(log), sdk_log_level="DEBUG")
    options, dry = {"name": "told", **BOOT, "nics": "none", "userdata": USER_DATA}, admin.dry()
    results = [dry.ok("server", **options), admin.ok("server", **options), admin.ok("server_info", name="told")]
    stored = parents.project.sandbox.admin.get(f"nova/servers/{results[1]['server']['id']}")
    assert stored["OS-EXT-SRV-ATTR:user_data"] == encoded
    results.append(admin.ok("server", name="told", state="absent"))
    shown = json.dumps(results) + log.read_text()
    assert "user_data" in log.read_text()
    assert "7f3a" not in shown and encoded not in shown


def test_a_plan_follows_ports_and_volumes_in_and_out(parents, direct):
    project, network = parents.project, parents.routed_network
    own, kept = project.port(network["id"], unique()), project.volume(unique())
    options = {"name": "loaded", **BOOT, "boot_from_volume": True, "volume_size": 1, "terminate_volume": True}
    options |= {"nics": [{"network": network["name"]}, {"port": own["name"]}], "volumes": [kept["name"]]}

    def seen_by(run, server_id):
        ports = run.ok("port_info", filters={"device_id": server_id})["ports"]
        volumes = run.ok("volume_info")["volumes"]
        attached = [one for one in volumes if server_id in [item["server_id"] for item in one["attachments"]]]
        return [sorted(one["name"] for one in objects) for objects in (ports, attached)]

    for run in (direct.dry(), direct):
        server = run.ok("server", **options)["server"]
        assert seen_by(run, server["id"]) == [["", own["name"]], ["", kept["name"]]]
        kinds = sorted(one["OS-EXT-IPS:type"] for one in server["addresses"][network["name"]])
        assert kinds == ["fixed", "fixed", "floating"]
        assert not run.ok("server", **options)["changed"]

    removed = []
    for run in (direct.dry(), direct):
        removed.append(run.ok("server", name="loaded", state="absent", delete_ips=True)["removes"])
        assert run.ok("port_info", filters={"device_id": server["id"]})["ports"] == []
        assert run.ok("volume", name=kept["name"])["volume"]["attachments"] == []
    assert removed[0] == removed[1]
    assert [gone["kind"] for gone in removed[0]] == ["floating_ip", "volume", "port"]
    for path, gone in zip(("neutron/floatingips", "cinder/volumes", "neutron/ports"), removed[0], strict=True):
        assert (project.api.get(f"{path}/{gone['id']}") or {"status": "deleting"})["status"] == "deleting"
    assert project.api.get(f"neutron/ports/{own['id']}")["device_id"] == ""


def test_two_servers_at_once_never_share_the_one_free_floating_ip(parents, direct):
    project = parents.project
    free, reserved = floating_ip(project), floating_ip(project, description="reserved")
    servers = [project.server(unique(), [{"uuid": parents.routed_network["id"]}]) for _each in range(2)]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda one: direct.ok("server", id=one["id"], floating_ip_pools="public"), servers))
    ports = [project.api.list("neutron/ports", device_id=server["id"])[0]["id"] for server in servers]
    ids = [ip["id"] for port in ports for ip in project.api.list("neutron/floatingips", port_id=port)]
    assert len(ids) == 2 and free["id"] in ids and reserved["id"] not in ids
    taken = [free["floating_ip_address"]]
    assert "is in use by port" in direct.refused("server", name=unique(), **BOOT, floating_ips=taken)


def test_a_resize_without_room_fails_and_one_that_was_cut_off_is_confirmed(parents, direct):
    api, server = parents.project.api, parents.project.server(unique())
    failed = direct.run(task("server", name=server["name"], flavor="huge", allow_restart=True))
    assert 'did not change flavor from "tiny" to "huge"' in failed["msg"] and "action resize" in failed["msg"]
    resize = task("server", name=server["name"], flavor="small", allow_restart=True)
    refuse = rules.when(lambda exchange: b"confirmResize" in (exchange.body or b""), rules.answer(403))
    with Proxy(parents.project.sandbox, refuse) as proxy:
        assert Direct(proxy.cloud(parents.project.cloud)).run(resize)["failed"]
    assert api.get(f"nova/servers/{server['id']}")["status"] == "VERIFY_RESIZE"
    assert [direct.run(resize).get("action") for _twice in range(2)] == ["update", "none"]
    assert api.get(f"nova/servers/{server['id']}")["status"] == "ACTIVE"
    assert "cannot shrink" in direct.refused("server", name=server["name"], flavor="tiny", allow_restart=True)


def test_a_lost_reply_repeats_no_reboot_rebuild_or_interface(parents):
    project = parents.project
    server, image = project.server(unique()), project.image(unique())
    tasks = [
        task("server_action", name=server["name"], action="reboot_soft"),
        task("server_action", name=server["name"], action="rebuild", image=image["name"]),
        task("server", name=server["name"], network=parents.server_network["name"]),
    ]
    with Proxy(project.sandbox, rules.when(lambda exchange: exchange.is_write, rules.lose_reply)) as proxy:
        results = list(map(Direct(proxy.cloud(project.cloud)).run, tasks))
    assert [(result.get("msg"), result["changed"]) for result in results] == [(None, True)] * 3
    assert logged_actions(project.api, server) == ["attach_interface", "create", "reboot", "rebuild"]
    assert project.api.get(f"nova/servers/{server['id']}")["image"]["id"] == image["id"]
    assert len(project.api.list("neutron/ports", device_id=server["id"])) == 1


def test_a_deletion_lasts_until_nova_no_longer_shows_the_server(parents):
    """Nova shows it as DELETED for a moment, which only a busy one makes long enough to meet."""
    project = parents.project
    server = project.server(unique())
    path = f"/servers/{server['id']}"
    last_sights = [{**server, "status": "DELETED"}] * 2

    def linger(exchange, forward):
        forward()
        if exchange.status == 404 and last_sights:
            exchange.status, exchange.reply = 200, json.dumps({"server": last_sights.pop()}).encode()

    with Proxy(project.sandbox, rules.when(lambda exchange: exchange.path.endswith(path), linger)) as proxy:
        assert Direct(proxy.cloud(project.cloud)).ok("server", name=server["name"], state="absent")["changed"]
    assert [exchange.status for exchange in proxy.exchanges if exchange.path.endswith(path)][-3:] == [200, 200, 404]
    assert project.api.get(f"nova{path}") is None


def test_without_waiting_it_returns_a_server_that_is_being_built(parents, direct):
    options = {"name": "a (b) | c.d", **BOOT, "network": parents.server_network["name"]}
    started = direct.ok("server", **options, wait=False)["server"]
    assert (started["status"], started["flavor"]["name"]) == ("BUILD", "tiny")
    done = direct.ok("server", **options)
    assert (done["changed"], done["server"]["id"], done["server"]["status"]) == (False, started["id"], "ACTIVE")


def test_a_group_on_a_cloud_from_before_rules(parents):
    with Proxy(parents.project.sandbox, rules.cap("nova", "2.60")) as proxy:
        old, options = Direct(proxy.cloud(parents.project.cloud)), {"name": "old", "policy": "soft-anti-affinity"}
        first, second = (old.ok("server_group", **options) for _twice in range(2))
        ruled = {"policy": "anti-affinity", "rules": {"max_server_per_host": 2}}
        assert "needs Nova API version 2.64" in old.refused("server_group", name="ruled", **ruled)
    assert (first["action"], second["action"]) == ("create", "none")
    assert parents.project.api.get(f"nova/os-server-groups/{first['resource']['id']}")["policy"] == options["policy"]
