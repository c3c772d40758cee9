"""Ordinary input for a server neither opens its ports nor loses its disk."""

import base64
import json

import pytest
from resources.keypair import create as create_keypair
from resources.keypair import public_key, saved
from resources.server import BOOT, VOLUMES, network_with
from support import proxy as rules
from support.direct import Direct
from support.playbooks import task
from support.proxy import Proxy
from support.sandbox import unique
from support.sets import SERVER, Set

ON_A_VOLUME = {**SERVER, "nics": "none", "boot_from_volume": True, "volume_size": 1}


@pytest.fixture(scope="module")
def project(sandbox):
    return sandbox.new_project()


@pytest.fixture(scope="module")
def direct(project):
    return Direct(project.cloud)


@pytest.fixture(scope="module")
def network(project):
    return network_with(project, "net", "10.30.0.0/24")


@pytest.fixture(scope="module")
def groups(project):
    return {name: project.security_group(name)["id"] for name in "abc"}


def groups_by_port(api, server, groups):
    """For each port its name, or "" for one of Nova's, and its groups as letters. "?" is any other group."""
    names = {group_id: name for name, group_id in groups.items()}
    ports = api.list("neutron/ports", device_id=server["id"])
    return sorted((one["name"], "".join(sorted(names.get(g, "?") for g in one["security_groups"]))) for one in ports)


def fates(api, server):
    return {one["id"]: one["delete_on_termination"] for one in api.get(f"nova/servers/{server['id']}")[VOLUMES]}


def test_each_port_keeps_its_own_groups(project, direct, network, groups):
    ports = [project.port(network["id"], f"to-{name}", security_groups=[groups[name]]) for name in "ab"]
    server = project.server("two-faced", [{"port": port["id"]} for port in ports])
    assert not direct.ok("server", name="two-faced", security_groups=["a", "b"])["changed"]
    planned, real = (run.ok("server", name="two-faced", security_groups=["a", "c"]) for run in (direct.dry(), direct))
    assert groups_by_port(project.api, server, groups) == [("to-a", "ac"), ("to-b", "c")]
    assert planned["diff"] == real["diff"]
    after = real["diff"]["after"]["security_groups"]
    assert {title.split()[1]: names for title, names in after.items()} == {"to-a": ["a", "c"], "to-b": ["c"]}
    assert not direct.ok("server", name="two-faced", security_groups=["a", "c"])["changed"]


def test_in_a_set_groups_go_to_the_ports_that_can_have_them(project, network, groups):
    bare = project.network("bare", port_security_enabled=False)
    project.subnet(bare, "bare", "10.31.0.0/24")
    shop, server = Set(project, "mixed"), {"name": "mixed", **SERVER, "security_groups": ["a"]}
    assert "would filter nothing" in shop.refused({"server": [{**server, "network": "bare"}]})
    nics = [{"network": "bare"}, {"network": "net"}]
    shop.as_planned({"server": [{**server, "nics": nics}]}, wait=False)
    (made,) = project.api.list("nova/servers", name="^mixed$")
    assert groups_by_port(project.api, made, groups) == [("", ""), ("", "a")]
    project.port(network["id"], "own")
    shop.as_planned({"server": [{**server, "nics": [*nics, {"network": "net"}, {"port": "own"}]}]})
    assert groups_by_port(project.api, made, groups) == [("", ""), ("", "a"), ("", "a"), ("own", "a")]


def test_terminate_volume_changes_in_place_and_before_a_deletion(project, direct):
    api, data, name = project.api, project.volume(unique()), {"name": "disked"}
    server = direct.ok("server", **name, **ON_A_VOLUME, terminate_volume=True, volumes=[data["id"]])["server"]
    (root,) = fates(api, server).keys() - {data["id"]}
    for wanted in (False, True):
        for run in (direct.dry(), direct):
            assert [run.ok("server", **name, terminate_volume=wanted)["changed"] for _twice in "12"] == [True, False]
        assert fates(api, server) == {root: wanted, data["id"]: False}
    keeping = {**name, "terminate_volume": False}
    replacing = direct.dry().ok("server", **keeping, config_drive=True, userdata="", allow_replace=True)
    assert (replacing["action"], replacing.get("removes")) == ("replace", None)
    with Proxy(project.sandbox, rules.cap("nova", "2.84")) as proxy:
        old = Direct(proxy.cloud(project.cloud))
        for state in ("present", "absent"):
            assert "needs Nova API version 2.85" in old.refused("server", **keeping, state=state)
    direct.ok("server", **name, power_state="shelved")  # Cinder then no longer tells which is the boot volume
    for run in (direct.dry(), direct):
        assert "removes" not in run.ok("server", **keeping, state="absent")
    assert api.settled(f"cinder/volumes/{root}")["status"] == "available"


def test_an_absent_entry_saves_the_boot_volume(project):
    shop = Set(project, "saving")
    shop.apply({"server": [{"name": "saving", **ON_A_VOLUME, "terminate_volume": True}]})
    (root,) = fates(project.api, project.api.list("nova/servers", name="^saving$")[0])
    shop.as_planned({"server": [{"name": "saving", "state": "absent", "terminate_volume": False}]})
    assert project.api.settled(f"cinder/volumes/{root}")["status"] == "available"


@pytest.mark.parametrize("more", [{}, {"state": "absent"}, {"flavor": "gone"}, {"description": "in error"}], ids=str)
def test_a_teardown_saves_the_boot_volume_that_an_entry_keeps(project, more):
    name = unique()
    shop = Set(project, name)
    shop.apply({"server": [{"name": name, **ON_A_VOLUME, "terminate_volume": True}]})
    (server,) = project.api.list("nova/servers", name=name)
    (root,) = fates(project.api, server)
    if "description" in more:
        project.sandbox.admin.call("POST", f"nova/servers/{server['id']}/action", {"os-resetState": {"state": "error"}})
    keeping = {"server": [{"name": name, "terminate_volume": False, **more}]}
    shop.as_planned(keeping, state="absent", allow_data_loss=["server"])
    assert project.api.get(f"nova/servers/{server['id']}") is None
    assert project.api.settled(f"cinder/volumes/{root}")["status"] == "available"


def test_the_plan_names_the_groups_of_a_port_that_joins_or_stays(project, direct):
    name, network_id = unique(), project.subnet(project.network(unique()), unique())["network_id"]
    web, db = (project.security_group(unique()) for _each in range(2))
    own = project.port(network_id, unique(), security_groups=[db["id"]])
    server = {"name": name, "security_groups": [web["id"]]}
    project.server(name)
    direct.ok("server", **server, network=network_id, wait=False)
    (first,) = (port for port in project.api.list("neutron/ports", network_id=network_id) if port["device_id"])
    assert first["security_groups"] == [web["id"]]
    for run in (direct.dry(), direct):
        result = run.ok("server", **server, nics=[{"port": own["id"]}])
        assert result["changed_options"] == ["nics", "security_groups"]
        assert [groups for port, groups in result["diff"]["after"]["security_groups"].items() if own["id"] in port] == [
            []
        ]
    for run in (direct.dry(), direct):
        result = run.ok("server", **server, nics=[{"port": own["id"]}], purge_nics=True)
        assert result["changed_options"] == ["nics", "security_groups"]
    assert project.api.get(f"neutron/ports/{own['id']}")["security_groups"] == [web["id"]]


def test_a_volume_size_is_not_dropped(direct):
    assert "needs boot_from_volume" in direct.refused("server", name="sized", **BOOT, nics="none", volume_size=5)


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ({"ignition": {"on": True, "key": "grüße-7f3a"}}, '{"ignition": {"on": true, "key": "grüße-7f3a"}}'.encode()),
        (b"\x1f\x8b\x08\x00\xff7f3a\n", b"\x1f\x8b\x08\x00\xff7f3a\n"),
    ],
    ids=["dictionary", "bytes"],
)
def test_user_data_that_is_no_text(project, given, sent):
    shop, entry = Set(project, unique()), {"name": unique(), **SERVER, "nics": "none"}
    plan, other = (shop.plan({"server": [{**entry, "userdata": one}]}) for one in (given, {"ignition": "other"}))
    result = shop.apply({"server": [{**entry, "userdata": given}]}, approved=plan["plan_id"], wait=False)
    stored = project.sandbox.admin.get(f"nova/servers/{result['changes'][0]['id']}")["OS-EXT-SRV-ATTR:user_data"]
    assert base64.b64decode(stored) == sent
    assert plan["plan_id"] != other["plan_id"]
    assert "7f3a" not in json.dumps([plan, result], default=str)


def test_binary_user_data_in_a_playbook(project, ansible, in_process):
    data, options = b"\x1f\x8b\x08\x00\xff\xc3\xa4\n", {"name": unique(), **SERVER, "nics": "none", "wait": False}
    (result,) = ansible.play(task("server", **options, userdata=data), in_process=in_process)
    stored = project.sandbox.admin.get(f"nova/servers/{result['server']['id']}")["OS-EXT-SRV-ATTR:user_data"]
    assert base64.b64decode(stored) == data


def test_public_keys_from_windows(project, direct):
    key, name = public_key(3), unique("key")
    direct.ok("keypair", name=name, public_key=f"\ufeff{key}\r\n")
    assert project.api.get(f"nova/os-keypairs/{name}")["public_key"] == key
    wide = f"{key}\r\n".encode("utf-16")
    assert not direct.ok("keypair", name=name, public_key_file=saved(wide))["changed"]
    advice = {
        "iconv -f UTF-16": wide.decode(errors="replace"),
        "ssh-keygen -i -f": f"---- BEGIN SSH2 PUBLIC KEY ----\n{key.split()[1]}\n---- END SSH2 PUBLIC KEY ----",
        "puttygen -L": "PuTTY-User-Key-File-3: ssh-ed25519\nPrivate-Lines: 1\nc2VjcmV0",
    }
    for command, text in advice.items():
        message = direct.refused("keypair", name=name, public_key=text)
        assert command in message and "c2VjcmV0" not in message


def test_a_lost_private_key_fails_the_task(project):
    with Proxy(project.sandbox, rules.when(lambda exchange: exchange.is_write, rules.lose_reply)) as proxy:
        result = Direct(proxy.cloud(project.cloud)).run(task("keypair", name=unique("key")))
    assert result["failed"] and "Nova keeps no copy" in result["msg"]


def test_a_replacement_keeps_hints_and_tags_or_is_refused_first(project, direct, network, groups):
    api, key = project.api, create_keypair(project.api, unique("key"))["name"]
    hints = {"build_near_host_ip": "192.0.2.1", "cidr": "/24", "racks": ["1", "2"]}
    options = {"name": "hinted", **SERVER, "key_name": key, "scheduler_hints": hints, "security_groups": ["a"]}
    old = direct.ok("server", **options, nics=[{"network": "net", "tag": "front"}, {"network": "net"}])["server"]
    replace = {"name": "hinted", "config_drive": True, "allow_replace": True, "userdata": ""}
    port = f"neutron/ports/{api.list('neutron/ports', device_id=old['id'])[0]['id']}"

    api.call("PUT", port, {"port": {"security_groups": [groups["b"]]}})
    assert "different security groups" in direct.refused("server", **replace, security_groups=["a", "b"])
    api.call("PUT", port, {"port": {"security_groups": [], "port_security_enabled": False}})
    assert "is not that of its network" in direct.refused("server", **replace)
    api.call("PUT", port, {"port": {"security_groups": [groups["a"]], "port_security_enabled": True}})
    assert "takes the role admin" in direct.refused("server", **replace, nics=[{"network": "public"}])
    project.network("empty")
    assert "has no subnet" in direct.refused("server", **replace, network="empty")
    api.call("DELETE", f"nova/os-keypairs/{key}")
    assert "no longer exists" in direct.refused("server", **replace)
    create_keypair(api, key)

    plans = [Set(project, "hints").plan({"server": [{**replace, "userdata": text}]}) for text in "ab"]
    assert plans[0]["plan_id"] != plans[1]["plan_id"]
    new = direct.ok("server", **replace)["server"]
    assert new["id"] != old["id"]
    assert {one["tag"] for one in api.list(f"nova/servers/{new['id']}/os-interface")} == {"front", None}
    if not project.sandbox.is_older:
        shown = api.call("GET", f"nova/servers/{new['id']}", headers={"X-OpenStack-Nova-API-Version": "2.100"})
        assert shown["scheduler_hints"] == {"build_near_host_ip": ["192.0.2.1"], "cidr": ["/24"], "racks": ["1", "2"]}
