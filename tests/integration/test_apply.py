"""`apply`: a whole set in one task."""

import json

import pytest
import yaml
from support import proxy as rules
from support.direct import Direct
from support.playbooks import task
from support.proxy import Proxy
from support.sandbox import unique
from support.sets import MARK, NETWORK, names, ports


@pytest.fixture
def direct(project):
    return Direct(project.cloud)


def shop(run, resources, **options):
    return run.ok("apply", name="shop", resources=resources, **options)


def refused(run, resources, **options):
    return run.refused("apply", name="shop", resources=resources, **options)


def done(result):
    return sorted(f"{change['action']} {change['kind']} {change['name']}" for change in result["changes"])


def environment(zone, hosts):
    """Children come before their parents here, and the two groups name each other."""
    address = {host: {"ref": f"{host}.port.all_fixed_ips[0]"} for host in hosts}
    return {
        "recordset": [{"zone": zone, "name": host, "type": "A", "records": [address[host]]} for host in hosts],
        "lb_member": [{"name": host, "pool": "web", "address": address[host], "protocol_port": 80} for host in hosts],
        "lb_health_monitor": [{"pool": "web", "delay": 5, "health_monitor_timeout": 3, "max_retries": 3}],
        "lb_pool": [{"name": "web", "listener": "http"}],
        "lb_listener": [{"name": "http", "load_balancer": "lb", "protocol_port": 80}],
        "loadbalancer": [{"name": "lb", "vip_subnet": "sub"}],
        "port": [{"name": host, "network": "net", "security_groups": ["web"], "register": host} for host in hosts],
        "security_group": [
            {"name": name, "security_group_rules": [{"remote_group": other}]}
            for name, other in (["web", "db"], ["db", "web"])
        ],
        "share_access_rule": [{"share": "files", "access_type": "ip", "access_to": address[host]} for host in hosts],
        "share": [{"name": "files", "size": 1, "share_protocol": "NFS"}],
        "volume_snapshot": [{"name": "snap", "volume": "data"}],
        "volume": [{"name": "data", "size": 1, "metadata": {"a": "1"}}],
        "dns_zone": [{"name": zone, "email": "a@example.org", "description": "ours"}],
        **NETWORK,
    }


def test_a_set_is_planned_built_rerun_shrunk_and_destroyed(project, api, direct):
    zone = f"{unique()}.example."
    whole, smaller = environment(zone, ["a", "b"]), environment(zone, ["a"])
    plan = shop(direct.dry(), whole)
    assert project.everything() == {}
    built = shop(direct, whole, approved=plan["plan_id"])
    assert [(change["action"], change["kind"]) for change in built["changes"]] == [
        ("create", change["kind"]) for change in plan["changes"]
    ]
    assert len(built["changes"]) == sum(map(len, whole.values()))
    assert (built["leftovers"], built["unprunable"], built.get("warnings")) == ([], [], None)
    (port,) = api.list("neutron/ports", name="b")
    assert (port["tags"], port["id"]) == ([MARK], built["registered"]["b"]["port"]["id"])
    (volume,), (found,) = api.list("cinder/volumes/detail"), api.list("designate/zones")
    assert volume["metadata"] == {"a": "1", "converge.openstack": f"{MARK}:{volume['id']}"}
    assert found["description"] == f"ours [{MARK}]"
    (record,) = api.list(f"designate/zones/{found['id']}/recordsets", name=f"b.{zone}")
    assert record["records"] == [port["fixed_ips"][0]["ip_address"]]

    position = project.sandbox.log_position()
    assert not shop(direct, whole, prune=True)["changed"]
    kept = shop(direct, smaller)
    assert sorted(one["kind"] for one in kept["leftovers"]) == ["lb_member", "port", "recordset", "share_access_rule"]
    assert "prune: true" in kept["warnings"][0]
    shrinking = done(shop(direct.dry(), smaller, prune=True))
    assert {r.is_write for r in project.sandbox.requests_since(position) if r.project == project.id} == {False}
    assert done(shop(direct, smaller, prune=True)) == shrinking
    assert [line.split()[0] for line in shrinking] == ["delete"] * 4
    assert api.get(f"neutron/ports/{port['id']}") is None

    message = direct.refused("apply", name="shop", state="absent", allow_data_loss=["volume"])
    assert all(f"add {kind}/" in message for kind in ("share", "dns_zone", "volume_snapshot"))
    direct.ok("apply", name="shop", state="absent", allow_data_loss="volume,share,dns_zone,volume_snapshot")
    assert project.everything() == {}


def test_it_works_from_ansible_and_its_changes_are_in_the_plan(project, ansible, in_process):
    env = {"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan", "CONVERGE_PLAN_JSON": "plan.json"}
    tasks = [task("apply", name="shop", resources=ports("a")), task("port", name="later", network="net")]
    dry = ansible.play(*tasks, check=True, in_process=in_process, env=env)
    assert dry.writes == []
    assert "Plan: 4 to create" in dry.output
    assert "+++ after: port a" in dry.output
    changes = json.loads((ansible.folder / "plan.json").read_text())["changes"]
    assert [(change["kind"], change["name"]) for change in changes] == [
        ("network", "net"),
        ("subnet", "sub"),
        ("port", "a"),
        ("port", "later"),
    ]
    arguments = json.dumps({"name": "shop", "resources": ports("a")})
    path = ["-e", f"converge_in_process={in_process}"]
    real = ansible.command("ansible", "localhost", "-m", "converge.openstack.apply", "-a", arguments, *path, env=env)
    assert "Applied: 3 created" in real.output
    assert names(project.api, "neutron/ports") == ["a"]


def test_all_errors_come_together_and_nothing_is_written(project, direct):
    resources = {
        "network": [{"name": "net"}, {"name": "net"}],
        "port": [{"name": "a", "network": "net"}, {"name": "b", "network": "typo"}, {"name": "c", "netwrok": "net"}],
        "volume": [{"name": "v"}],
    }
    lines = refused(direct, resources).splitlines()[1:]
    assert sorted(line.partition(":")[0] for line in lines) == [
        'network 2 ("net")',
        'port 2 ("b")',
        'port 3 ("c")',
        'volume 1 ("v")',
    ]
    assert project.everything() == {}


@pytest.mark.parametrize(
    ("resources", "options", "message"),
    [
        ({}, {"prune": True}, "lists nothing"),
        ({"port": []}, {"prune": True}, "lists nothing"),
        ({**NETWORK, "port": None}, {"prune": True}, "port must be a list"),
        ({**NETWORK, "port": ""}, {"prune": True}, "port must be a list"),
        ({"netwerk": [{}]}, {}, '"netwerk" is none of the kinds'),
        ({"identity_user": [{"name": "u"}]}, {}, "is none of the kinds"),
        ({"network": ["net"]}, {}, "network 1: An entry must be a dictionary"),
        ({"network": [{"name": "n", "project": "other"}]}, {}, "project belongs to the task"),
        ({"network": [{"name": {"ref": "a.id"}}]}, {}, "no entry has register: a"),
        ({"network": [{"name": "a", "register": "a"}, {"name": {"ref": "a.netwrok"}}]}, {}, "leads nowhere"),
        (
            {"network": [{"name": {"ref": f"{b}.id"}, "register": a} for a, b in ("ab", "ba")]},
            {},
            "in a circle: network",
        ),
        ({"network": [{}] * 20_001}, {}, "20001 entries"),
        (NETWORK, {"approved": "0123"}, "not the approved 0123"),
        (NETWORK, {"approved": ""}, "approved is empty"),
        (NETWORK, {"allow_data_loss": ["volumes"]}, "Invalid allow_data_loss"),
    ],
)
def test_bad_input(direct, resources, options, message):
    assert message in refused(direct, resources, **options)


def test_adoption_is_visible_and_other_modules_leave_the_mark_alone(project, api, direct, tmp_path):
    network, volume, zone = project.network(), project.volume(availability_zone="nova"), project.zone()
    resources = {"network": [{"name": "net"}], "volume": [{"name": "volume"}], "dns_zone": [{"name": zone["name"]}]}
    for change in shop(direct, resources)["changes"]:
        assert (change["options"], change["before"], change["after"]) == (["set"], {"set": None}, {"set": "shop"})
    assert direct.ok("network", name="net", tags=["x"])["diff"]["after"] == {"tags": ["x"]}
    direct.ok("network", name="net", tags=[])
    direct.ok("volume", name="volume", metadata={"a": "1"})
    direct.ok("volume", name="volume", metadata={}, purge_metadata=True)
    assert not direct.ok("dns_zone", name=zone["name"], description="")["changed"]
    assert (
        direct.ok("volume", name="volume", availability_zone="az2", allow_replace=True)["resource"]["id"]
        != volume["id"]
    )
    assert (
        direct.ok("network", name="copy", tags=api.get(f"neutron/networks/{network['id']}")["tags"])["network"]["tags"]
        == []
    )
    assert not shop(direct, resources, prune=True)["changed"]
    direct.ok("export", dest=str(tmp_path / "site.yml"))
    assert "shop" not in (tmp_path / "site.yml").read_text()

    assert 'belongs to set "shop"' in direct.refused("apply", name="other", resources={"network": [{"name": "net"}]})
    keep = {kind: [{**entry, "keep": True} for entry in entries] for kind, entries in resources.items()}
    assert not direct.ok("apply", name="shop", state="absent", resources=keep)["changed"]
    assert [change["after"] for change in shop(direct, keep)["changes"]] == [{"set": None}] * 3
    assert not direct.ok("apply", name="shop", state="absent")["changed"]


def test_a_copy_that_inherits_the_mark_is_no_member(project, api, direct):
    original = shop(direct, {"volume": [{"name": "v", "size": 1, "register": "v"}]})["registered"]["v"]["volume"]
    copy = project.volume("copy", metadata=original["metadata"])
    assert done(direct.ok("apply", name="shop", state="absent", allow_data_loss=["volume"])) == ["delete volume v"]
    assert api.get(f"cinder/volumes/{copy['id']}")


def test_what_is_not_pruned_blocks_its_parent_by_name(project, api, direct):
    zone = f"{unique()}.example."
    others = {
        "dns_zone": [{"name": zone, "email": "a@example.org", "register": "z"}],
        "security_group": [{"name": "g", "register": "g"}],
    }
    made = shop(direct, {**ports("a"), **others})["registered"]
    (network,) = api.list("neutron/networks", name="net")
    project.subnet(network, "foreign", "198.51.100.0/24")
    api.create(
        f"designate/zones/{made['z']['zone']['id']}/recordsets", name=f"www.{zone}", type="A", records=["192.0.2.1"]
    )
    rule = {"security_group_id": project.security_group()["id"], "remote_group_id": made["g"]["resource"]["id"]}
    rule = api.create("neutron/security-group-rules", "security_group_rule", direction="ingress", **rule)
    message = direct.refused("apply", name="shop", state="absent", allow_data_loss=["dns_zone"])
    assert all(name in message for name in ('subnet "foreign"', f'"www.{zone}"', rule["id"]))
    without_its_subnet = {
        **others,
        "network": NETWORK["network"],
        "port": [{"name": "a", "fixed_ips": [{"subnet": "sub"}]}],
    }
    assert 'Cannot prune subnet "sub"' in refused(direct, without_its_subnet, prune=True, timeout=10)


def test_a_leftover_goes_first_where_an_entry_needs_its_place(api, direct):
    address = {"fixed_ips": [{"ip_address": "192.0.2.9"}]}
    shop(direct, ports("old", **address))
    assert 'belongs to port "old"' in refused(direct, ports("new", **address))
    both = {**NETWORK, "port": [{"name": "new", "network": "net", **address}, {"name": "old", "network": "net"}]}
    assert 'port "old"' in refused(direct, both, prune=True)
    changes = shop(direct, ports("new", **address), prune=True)["changes"]
    assert [(change["action"], change["name"]) for change in changes] == [("delete", "old"), ("create", "new")]
    assert names(api, "neutron/ports") == ["new"]


def test_a_failure_stops_only_what_depends_on_it_and_all_pruning(api, direct):
    shop(direct, ports("old"))
    failing = {"volume": [{"name": "huge", "size": 20_000}], "volume_snapshot": [{"name": "s", "volume": "huge"}]}
    result = direct.run(task("apply", name="shop", prune=True, resources={**ports("new"), **failing}))
    assert (result["failed"], result["changed"]) == (True, True)
    assert result["msg"].startswith("1 failed. 1 that depend on them were skipped. Pruning stopped")
    assert [(change["name"], change["failed"]) for change in result["changes"] if change["kind"] != "port"] == [
        ("huge", True)
    ]
    assert names(api, "neutron/ports") == ["new", "old"]


@pytest.mark.parametrize("path", ["networks", "ports"])
@pytest.mark.parametrize("check", [False, True])
def test_a_list_that_comes_back_short_or_fails_makes_nothing_absent_or_left_over(project, direct, path, check):
    resources = {"network": [{"name": "net"}, {"name": "spare"}], "port": ports("a", "b")["port"]}
    shop(direct, resources)

    def is_bulk(exchange):
        return f"/{path}?" in exchange.path and "limit=1000" in exchange.path

    with Proxy(project.sandbox, short := rules.edit(is_bulk, lambda data: data[path].clear())) as proxy:
        behind = Direct(proxy.cloud(project.cloud), check=check)
        assert (shop(behind, resources, prune=True)["changes"], bool(short.hits)) == ([], True)
        proxy.rules = [rules.when(is_bulk, rules.answer(403))]
        assert f"Could not list {path}" in refused(behind, resources, prune=True)
        assert not any(exchange.is_write for exchange in proxy.exchanges)


def test_an_unchanged_set_is_read_in_bulk(project, direct):
    resources = ports(*"abcdef")
    shop(direct, resources)
    with Proxy(project.sandbox) as proxy:
        assert not shop(Direct(proxy.cloud(project.cloud)), resources)["changed"]
    assert len([e.path for e in proxy.exchanges if e.service == "neutron" and not e.is_discovery]) == 3


def test_new_objects_share_the_look_up_of_a_network_that_stays_as_it_is(project, api):
    project.network()
    with Proxy(project.sandbox) as proxy:
        shop(Direct(proxy.cloud(project.cloud)), {"port": [{"name": name, "network": "net"} for name in "abc"]})
    assert sum("/networks?name=net" in exchange.path for exchange in proxy.exchanges) == 1
    assert names(api, "neutron/ports") == ["a", "b", "c"]


def test_a_few_entries_in_a_huge_project_are_read_singly(project, direct):
    shop(direct, ports("a", "old"))
    (network,) = project.api.list("neutron/networks", name="net")
    project.api.call("POST", "neutron/ports", {"ports": [{"network_id": network["id"], "fixed_ips": []}] * 8})

    def small_pages(exchange, forward):
        exchange.path = exchange.path.replace("limit=1000", "limit=1")
        forward()

    with Proxy(project.sandbox, small_pages) as proxy:
        result = shop(Direct(proxy.cloud(project.cloud)), ports("a"))
    assert (result["changed"], [one["name"] for one in result["leftovers"]]) == (False, ["old"])
    assert sum("/ports?" in exchange.path for exchange in proxy.exchanges) == 5


def test_export_writes_one_task_that_only_adopts(project, direct, tmp_path):
    project.port(project.subnet()["network_id"])
    groups = [project.security_group(name) for name in ("a", "b")]
    for group, other in (groups, groups[::-1]):
        rule = {"security_group_id": group["id"], "remote_group_id": other["id"], "direction": "ingress"}
        project.api.create("neutron/security-group-rules", "security_group_rule", **rule)
    direct.ok("export", dest=str(tmp_path / "site.yml"), form="apply", set_name="shop")
    (exported,) = yaml.safe_load((tmp_path / "site.yml").read_text())[0]["tasks"]
    options = exported["converge.openstack.apply"]
    assert [change["options"] for change in direct.ok("apply", **options)["changes"]] == [["set"]] * 5
    assert not direct.ok("apply", **options, prune=True)["changed"]


def test_a_member_gets_its_mark_even_if_the_task_does_not_wait(project, direct):
    resources = {"volume": [{"name": "v", "size": 1}], "share": [{"name": "s", "size": 1, "share_protocol": "NFS"}]}
    assert [shop(direct, resources, wait=False)["changed"] for _twice in range(2)] == [True, False]
    direct.ok("apply", name="shop", state="absent", allow_data_loss=["volume", "share"])
    assert project.everything() == {}
