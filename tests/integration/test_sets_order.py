"""The run of `apply` is its plan: in the same order, with no other write, and under an id that covers all of it."""

import json
import os
import signal
import subprocess
import time

import pytest
from support import proxy as rules
from support.api import until
from support.direct import Direct
from support.playbooks import ANSIBLE_BIN, task
from support.proxy import Proxy
from support.sets import NETWORK, ROUTED, SERVER, Set, at, names, one, ports, words

PLAN = {"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan", "CONVERGE_PLAN_JSON": "plan.json"}
SSH = {"protocol": "tcp", "port_range_min": 22, "port_range_max": 22}


def plan_of(ansible):
    return json.loads((ansible.folder / "plan.json").read_text())


def volumes(*listed, **options):
    return {"volume": [{"name": name, "size": 1, **options} for name in listed]}


def before_the_first_write(meddle):
    """A proxy's rule: somebody else acts between the plan and the rest of the run."""
    return rules.when(lambda exchange: exchange.is_write, lambda _exchange, forward: (meddle(), forward()), times=1)


def test_an_absent_port_frees_its_address_first(shop):
    shop.apply(ports("old", **at("192.0.2.9")))
    entries = [{"name": "new", "network": "net", **at("192.0.2.9")}, {"name": "old", "state": "absent"}]
    assert shop.as_planned({**NETWORK, "port": entries}) == ["delete port old", "create port new"]


def test_an_address_passes_along_a_chain_and_a_swap_is_refused(shop):
    def holding(**hosts):
        return {**NETWORK, "port": [{"name": name, "network": "net", **at(f"192.0.2.{hosts[name]}")} for name in hosts]}

    shop.apply(holding(a=11, b=12, c=13))
    assert shop.as_planned(holding(a=12, b=13), prune=True) == ["delete port c", "update port b", "update port a"]
    assert "Make the change in two runs" in shop.refused(holding(a=13, b=12))


@pytest.mark.parametrize("absent", [True, False])
def test_a_cname_goes_before_an_a_record_comes(project, shop, absent):
    where = {"zone": project.zone()["name"], "name": "www"}
    shop.apply({"recordset": [{**where, "type": "CNAME", "records": ["example.org."]}]})
    old = [{**where, "type": "CNAME", "state": "absent"}] * absent
    changes = shop.as_planned({"recordset": [{**where, "type": "A", "records": ["192.0.2.1"]}, *old]}, prune=not absent)
    assert [line.split()[::3] for line in changes] == [["delete", "CNAME"], ["create", "A"]]


@pytest.mark.parametrize("absent", [True, False])
def test_a_volume_is_detached_before_it_is_attached_elsewhere(api, shop, absent):
    base = {**volumes("data"), "server": [{"name": name, "nics": ["none"], **SERVER} for name in "ab"]}
    shop.apply({**base, "server_volume": [{"server": "a", "volume": "data"}]})
    entries = [{"server": "b", "volume": "data"}, *[{"server": "a", "volume": "data", "state": "absent"}] * absent]
    changes = shop.as_planned({**base, "server_volume": entries}, prune=not absent)
    assert changes == ["delete server_volume data on a", "create server_volume data on b"]
    (attachment,) = one(api, "cinder/volumes/detail")["attachments"]
    assert attachment["server_id"] == one(api, "nova/servers", name="b")["id"]


def test_a_leftover_frees_an_overlapping_range_and_a_listeners_port(project, api, shop):
    balancer = project.load_balancer(project.subnet(project.network("base")))["id"]

    def listed(name, cidr):
        return {
            "network": [{"name": "net"}],
            "subnet": [{"name": name, "network": "net", "cidr": cidr}],
            "lb_listener": [{"name": name, "load_balancer": balancer, "protocol_port": 80}],
            "lb_pool": [{"name": "pool", "listener": name}],
        }

    shop.apply(listed("old", "10.0.0.0/24"))
    pool = one(api, "octavia/pools")
    assert len(shop.as_planned(listed("new", "10.0.0.0/23"), prune=True)) == 5
    assert one(api, "octavia/listeners")["default_pool_id"] == pool["id"]


def test_an_entry_takes_the_name_that_another_gives_up(api, shop):
    shop.apply(volumes("data"))
    old = one(api, "cinder/volumes")
    entries = [{"name": "data", "size": 2}, {"id": old["id"], "name": "archive"}]
    changes = shop.as_planned({"volume": entries, "volume_snapshot": [{"name": "first", "volume": "data"}]})
    assert changes == ["update volume archive", "create volume data", "create volume_snapshot first"]
    assert {volume["name"]: volume["size"] for volume in api.list("cinder/volumes/detail")} == {"archive": 1, "data": 2}
    assert one(api, "cinder/snapshots/detail")["volume_id"] != old["id"]


def test_a_dry_run_prunes_what_an_earlier_task_or_host_has_planned(ansible):
    options = {"name": "shop", "prune": True, "allow_data_loss": ["volume"]}
    ansible.play(*(task("apply", resources=volumes(name), **options) for name in "ab"), check=True, env=PLAN)
    assert (plan_of(ansible)["totals"]["delete"], plan_of(ansible)["destructive"]) == (1, True)
    each = task("apply", resources=volumes("{{ inventory_hostname }}"), **options)
    ansible.play(each, play={"hosts": "all"}, args=ansible.hosts(3), check=True, env=PLAN)
    assert (plan_of(ansible)["totals"]["delete"], plan_of(ansible)["destructive"]) == (2, True)


def test_a_kind_under_both_its_names_shows_every_change(project, shop):
    project.network("old")
    resources = {"network": [{"name": "old", "state": "absent"}], "converge.openstack.network": [{"name": "new"}]}
    assert shop.as_planned(resources) == ["delete network old", "create network new"]


def test_a_ref_to_an_address_that_changes_is_planned_or_makes_the_plan_incomplete(project, api, ansible, shop):
    pool = project.pool()["id"]

    def listed(name, **options):
        member = {"name": "web", "pool": pool, "protocol_port": 80, "address": {"ref": "nic.port.all_fixed_ips[0]"}}
        return {"port": [{"name": name, "network": "net", "register": "nic"}], "lb_member": [member | options]}

    shop.apply(listed("old"))
    ansible.play(task("apply", **shop.options, prune=True, resources=listed("new")), check=True, env=PLAN)
    (reason,) = plan_of(ansible)["incomplete_because"]
    assert (reason.startswith('member "web"'), "another address" in reason) == (True, True)
    changes = shop.as_planned(listed("new", allow_replace=True), prune=True)
    assert changes == ["create port new", "replace lb_member web", "delete port old"]


def test_a_leftover_that_an_entry_turns_out_to_be_is_spared(project, api, shop):
    project.subnet(allocation_pools=[{"start": "192.0.2.9", "end": "192.0.2.9"}])
    rule = {"security_group": "web", **SSH}
    group = {"security_group": [{"name": "web"}]}
    shop.apply({**group, "security_group_rule": [{**rule, "remote_ip_prefix": "192.0.2.9"}]})
    before = one(api, "neutron/security-group-rules", protocol="tcp")
    resources = {
        **group,
        "port": [{"name": "admin", "network": "net", "register": "admin"}],
        "security_group_rule": [{**rule, "remote_ip_prefix": {"ref": "admin.port.all_fixed_ips[0]"}}],
    }
    plan = shop.plan(resources, prune=True)
    assert [(change["action"], change["certain"]) for change in plan["changes"][1:]] == [
        ("create", False),
        ("delete", False),
    ]
    assert words(shop.apply(resources, prune=True, approved=plan["plan_id"])) == ["create port admin"]
    assert one(api, "neutron/security-group-rules", protocol="tcp")["id"] == before["id"]


def without_cinder(data):
    data["token"]["catalog"] = [entry for entry in data["token"]["catalog"] if "cinder" not in entry["name"]]


@pytest.mark.parametrize(
    "rule",
    [
        lambda: rules.edit(lambda exchange: exchange.is_login, without_cinder),
        lambda: rules.when(
            lambda exchange: exchange.service == "cinder" and not exchange.is_discovery, rules.answer(403)
        ),
    ],
    ids=["missing", "forbidden"],
)
def test_a_service_that_cannot_be_read_makes_the_plan_incomplete(project, ansible, shop, rule, in_process):
    shop.apply(volumes("data"))
    with Proxy(project.sandbox, rule()) as proxy:
        cloud = proxy.cloud(project.cloud)
        ansible.play(
            task("apply", **shop.options, state="absent", cloud=cloud), check=True, env=PLAN, in_process=in_process
        )
        assert [reason.split()[0] for reason in plan_of(ansible)["incomplete_because"]] == ["Cinder"]
        blind = Set(project, cloud=cloud)
        assert blind.apply(state="absent")["incomplete_because"]
        assert "Cinder" in blind.refused(state="absent", allow_data_loss=["volume"])
        assert "Cinder" in blind.refused({**NETWORK, "volume": []}, prune=True)
        skipped = ["cinder", *shop.options["skip_services"]]
        assert blind.plan(state="absent", skip_services=skipped)["incomplete_because"] == []


def test_the_plan_id_covers_all_that_would_be_sent(project, shop, tmp_path):
    disk = tmp_path / "disk"

    def plan_id(userdata="a", data=b"a", register="ab", uri="http://127.0.0.1:1/disk?signature=a", applied_by=shop):
        disk.write_bytes(data)
        resources = {
            **NETWORK,
            "port": [
                {"name": name, "network": "net", "register": one} for name, one in zip("pq", register, strict=True)
            ],
            "address_group": [{"name": "group", "addresses": {"ref": "a.port.all_fixed_ips"}}],
            "server": [{"name": "web", "network": "net", "userdata": userdata, **SERVER}],
            "image": [{"name": "file", "filename": str(disk)}, {"name": "fetched", "uri": uri}],
        }
        return applied_by.plan(resources)["plan_id"]

    def in_another_region(data):
        for endpoint in (endpoint for entry in data["token"]["catalog"] for endpoint in entry["endpoints"]):
            endpoint.update(region="Elsewhere", region_id="Elsewhere")

    with Proxy(project.sandbox, rules.edit(lambda exchange: exchange.is_login, in_another_region)) as proxy:
        elsewhere = plan_id(applied_by=Set(project, cloud={**proxy.cloud(project.cloud), "region_name": "Elsewhere"}))
    others = [
        plan_id(userdata="b"),
        plan_id(data=b"b"),
        plan_id(register="ba"),
        plan_id(uri="http://127.0.0.1:1/disk?b"),
    ]
    assert plan_id() == plan_id()
    assert len({plan_id(), elsewhere, *others}) == 6
    assert "approved is empty" in shop.refused(NETWORK, approved=None)


def test_an_approval_holds_although_an_earlier_task_makes_what_the_set_refers_to(project):
    def play(run, **options):
        run.ok("network", name="net")
        return run.ok("apply", name="shop", resources={"port": [{"name": "a", "network": "net"}]}, **options)

    approved = play(Direct(project.cloud, check=True))["plan_id"]
    assert words(play(Direct(project.cloud), approved=approved)) == ["create port a"]


@pytest.mark.parametrize("check", [True, False])
def test_a_task_that_plans_and_one_that_applies_count_once(ansible, check):
    options = {"name": "shop", "resources": NETWORK}
    planning = task("apply", {"check_mode": True, "register": "plan"}, **options)
    ansible.play(planning, task("apply", **options, approved="{{ plan.plan_id }}"), check=check, env=PLAN)
    assert (plan_of(ansible)["totals"]["create"], plan_of(ansible)["complete"]) == (2, True)


def test_waiting_for_a_server_does_not_give_it_a_floating_ip(api, shop):
    shop.apply({**ROUTED, "security_group": [{"name": "leftover"}]})
    server = {"server": [{"name": "web", "flavor": "tiny", "image": "blank", "network": "net"}]}
    assert len(shop.as_planned({**ROUTED, **server}, prune=True, wait=False)) == 2
    assert api.list("neutron/floatingips") == []


@pytest.mark.parametrize(
    "resources",
    [
        {
            **ports("nic", security_groups=["a"]),
            "security_group": [{"name": "a"}, {"name": "b"}],
            "server": [{"name": "web", "nics": [{"port": "nic"}], "security_groups": ["b"], **SERVER}],
        },
        {
            "security_group": [{"name": "web", "security_group_rules": []}],
            "security_group_rule": [{"security_group": "web", **SSH}],
        },
        {
            **NETWORK,
            "router": [{"name": "router", "interfaces": []}],
            "router_interface": [{"router": "router", "subnet": "sub"}],
        },
        {
            "server": [{"name": "web", "nics": ["none"], "metadata": {"a": "1"}, **SERVER}],
            "server_metadata": [{"name": "web", "metadata": {"a": "2"}}],
        },
    ],
    ids=["groups", "rules", "interfaces", "metadata"],
)
def test_entries_that_undo_each_other_are_refused(shop, resources):
    assert "would undo what it states in" in shop.refused(resources)


def test_an_entry_that_is_both_present_and_absent_is_refused(shop):
    shop.apply(volumes("data"))
    assert "volume 2" in shop.refused({"volume": [{"name": "data", "size": 1}, {"name": "data", "state": "absent"}]})


def test_a_value_that_leaves_no_room_for_the_mark_is_refused_in_the_plan(project, shop):
    record = {"zone": project.zone()["name"], "name": "www", "type": "A", "records": ["192.0.2.1"]}
    assert "leaves room for 132 of 160" in shop.refused({"recordset": [{**record, "description": "x" * 150}]})
    assert "room for 49 of 50" in shop.refused({"network": [{"name": "net", "tags": list(map(str, range(50)))}]})
    fitting = {
        "recordset": [{**record, "description": "x" * 132}],
        "network": [{"name": "n", "description": "x" * 255}],
    }
    assert len(shop.as_planned(fitting)) == 2


@pytest.mark.parametrize(
    "meddling", ["another option", "another action", "another object", "a new dependent", "no mark"]
)
def test_a_write_that_the_plan_lacks_is_refused(project, api, shop, meddling):
    def listed(text):
        subnet = {"name": "sub", "network": "first", "cidr": "192.0.2.0/24", "description": text, "enable_dhcp": True}
        group = {"name": "web", "description": {"ref": "first.network.description"}}
        is_old = text == "old"
        return {
            "network": [{"name": "first", "description": text, "register": "first"}, *[{"name": "leftover"}] * is_old],
            "subnet": [subnet],
            "security_group": [{**group, "security_group_rules": [SSH] * is_old}],
        }

    shop.apply(listed("old"))
    subnet, group = one(api, "neutron/subnets"), one(api, "neutron/security-groups", name="web")
    leftover, rule = (
        one(api, "neutron/networks", name="leftover"),
        {"security_group_id": group["id"], "direction": "egress"},
    )
    meddle, message = {
        "another option": (
            lambda: api.call("PUT", f"neutron/subnets/{subnet['id']}", {"subnet": {"enable_dhcp": False}}),
            "does not change is_dhcp_enabled of subnet",
        ),
        "another action": (lambda: api.delete(f"neutron/subnets/{subnet['id']}"), "does not create a subnet"),
        "another object": (
            lambda: api.create("neutron/security-group-rules", "security_group_rule", **rule),
            "does not delete security group rule",
        ),
        "a new dependent": (lambda: project.subnet(leftover, "his"), 'subnet "his"'),
        "no mark": (lambda: api.call("PUT", f"neutron/networks/{leftover['id']}/tags", {"tags": []}), "lacks the mark"),
    }[meddling]
    with Proxy(project.sandbox, before_the_first_write(meddle)) as proxy:
        result = Direct(proxy.cloud(project.cloud)).run(task("apply", name="shop", prune=True, resources=listed("new")))
    assert message in result.get("msg", "")
    assert names(api, "neutron/networks") == ["first", "leftover"]


def test_a_worker_whose_ansible_was_killed_writes_nothing_more(project, api, ansible, shop, in_process):
    shop.apply({"network": [{"name": "leftover"}]})

    def kill_ansible():
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()

    with Proxy(project.sandbox, killer := before_the_first_write(kill_ansible)) as proxy:
        options = {"name": "shop", "prune": True, "resources": {"network": [{"name": "new"}]}}
        tasks = [task("apply", **options, cloud=proxy.cloud(project.cloud))]
        playbook = ansible.write("site.yml", [{"hosts": "localhost", "gather_facts": False, "tasks": tasks}])
        process = subprocess.Popen(
            [ANSIBLE_BIN / "ansible-playbook", playbook, "-e", f"converge_in_process={in_process}"],
            env=ansible.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        until(lambda: killer.hits and killer.hits[0].status, "the first write")
        time.sleep(3)  # a worker that went on would write again at once
        assert sum(exchange.is_write for exchange in proxy.exchanges) == 1
    assert names(api, "neutron/networks") == ["leftover", "new"]


def test_a_new_server_takes_the_address_of_a_leftover_and_can_leave_a_network(project, api, shop):
    project.router(project.subnet())
    project.subnet(project.network("other"), "other", "198.51.100.0/24")
    address = shop.direct.ok("floating_ip", network="public")["floating_ip"]
    server = {"network": "net", "floating_ips": [address["floating_ip_address"]], **SERVER}
    shop.apply({"server": [{"name": "a", **server}]})
    changes = shop.as_planned({"server": [{"name": "b", **server}]}, prune=True, allow_data_loss=["server"])
    assert changes == ["delete server a", "create server b"]
    api.delete(f"neutron/floatingips/{address['id']}")
    assert shop.as_planned({"server": [{"name": "b", "network": "other", "purge_nics": True}]}) == ["update server b"]


def test_a_volume_is_attached_before_its_server_is_locked(shop):
    base = {**volumes("a", "b"), "server": [{"name": "web", "nics": ["none"], **SERVER}]}
    locking = {"server_action": [{"name": "web", "action": "lock"}], **base}
    shop.as_planned({**locking, "server_volume": [{"server": "web", "volume": "a"}]})
    assert "it is locked" in shop.refused({**locking, "server_volume": [{"server": "web", "volume": "b"}]})


def test_a_dry_run_tears_down_what_it_has_planned(project):
    project.router(project.subnet())
    dry, balancer = (
        Direct(project.cloud, check=True),
        {"name": "lb", "vip_subnet": "subnet", "assign_floating_ip": True},
    )
    dry.ok("apply", name="shop", resources={"loadbalancer": [balancer]})
    first, second = (dry.ok("apply", name="shop", state="absent", allow_data_loss="floating_ip") for _twice in range(2))
    assert ([gone["kind"] for gone in first["changes"][0]["removes"]], second["changes"]) == (["floating_ip"], [])


def test_a_floating_ip_is_planned_for_an_address_that_a_port_is_yet_to_get(api, shop):
    shop.apply({**ROUTED, **ports("a", **at("192.0.2.9"))})
    shop.as_planned({**ROUTED, **ports("a", **at("192.0.2.10")), "floating_ip": [{"port": "a"}]})
    assert one(api, "neutron/floatingips")["fixed_ip_address"] == "192.0.2.10"
    shop.tear_down()


def test_a_move_between_two_objects_of_one_name_shows_in_the_plan(shop):
    def listed(network):
        subnet = {"name": "sub", "network": network, "cidr": "192.0.2.0/24"}
        return {"network": [{"name": network}], "subnet": [subnet], "router": [{"name": "r", "interfaces": ["sub"]}]}

    shop.apply(listed("old"))
    (change,) = (change for change in shop.plan(listed("new"), prune=True)["changes"] if change["kind"] == "router")
    assert [gone["kind"] for gone in change["removes"]] == ["interface"]
    assert len(shop.as_planned(listed("new"), prune=True)) == 5
