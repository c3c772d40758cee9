"""Separate runs that make the same object at the same moment leave one. Each `Direct` is a run of its own."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import pytest
from support.cases import Parents
from support.direct import Direct
from support.playbooks import task
from support.proxy import Proxy, answer, cap, edit, when
from support.sandbox import unique

from plugins.module_utils._engine import twins

ROUNDS = 20
PATHS = {
    "network": "neutron/networks",
    "router": "neutron/routers",
    "security_group": "neutron/security-groups",
    "port": "neutron/ports",
    "volume": "cinder/volumes/detail",
    "server_group": "nova/os-server-groups",
}


def six_objects(name):
    rule = {"protocol": "tcp", "port_range_min": 22, "port_range_max": 22, "remote_ip_prefix": "198.51.100.0/24"}
    return {
        "network": {"name": name},
        "router": {"name": name},
        "security_group": {"name": name, "security_group_rules": [rule]},
        "port": {"name": name, "network": name, "security_groups": [name]},
        "volume": {"name": name, "size": 1},
        "server_group": {"name": name, "policy": "soft-affinity"},
    }


def as_tasks(run, name):
    return {module: run.ok(module, **options)["resource"]["id"] for module, options in six_objects(name).items()}


def as_a_set(run, name):
    resources = {module: [{**options, "register": module}] for module, options in six_objects(name).items()}
    registered = run.ok("apply", name=name, resources=resources)["registered"]
    return {module: result["resource"]["id"] for module, result in registered.items()}


def together(*works):
    start = threading.Barrier(len(works))

    def begin(work):
        start.wait()
        return work()

    with ThreadPoolExecutor(len(works)) as pool:
        return list(pool.map(begin, works))


def ids_named(project, path, name):
    return [obj["id"] for obj in project.api.list(path) if obj["name"] == name]


@pytest.mark.parametrize("build", [as_tasks, as_a_set])
def test_two_runs_that_start_together_leave_one_object_of_each_name(sandbox, build):
    def one_round(_number):
        project, name = sandbox.new_project(), unique()
        runs = [Direct(project.cloud, timeout=300) for _each in range(2)]
        first, second = together(*(lambda run=run: build(run, name) for run in runs))
        assert first == second
        assert {module: ids_named(project, PATHS[module], name) for module in first} == {
            module: [one] for module, one in first.items()
        }

    with ThreadPoolExecutor(4) as pool:
        assert len(list(pool.map(one_round, range(ROUNDS)))) == ROUNDS


def is_a_creation(exchange):
    return exchange.method == "POST" and not exchange.is_login


def overtaken(proxy, stranger, *, is_first=True):
    """Someone else makes the object just before the task's own request arrives, or just after."""
    made = []

    def rule(_exchange, forward):
        if not is_first:
            forward()
        made.append(stranger())
        if is_first:
            forward()

    proxy.rules = [when(is_a_creation, rule, times=1)]
    return made


@pytest.fixture
def proxy(sandbox, monkeypatch):
    monkeypatch.setattr(twins, "LONGEST_TWIN_SECONDS", 0.5)
    with Proxy(sandbox) as running:
        yield running


@pytest.fixture
def direct(project, proxy):
    return Direct(proxy.cloud(project.cloud))


@pytest.mark.parametrize("is_first", [True, False])
def test_a_task_takes_a_twin_that_stays_and_finishes_it(project, proxy, direct, is_first):
    made = overtaken(proxy, lambda: project.security_group("g"), is_first=is_first)
    result = direct.ok("security_group", name="g", tags=["a"], security_group_rules=[{"protocol": "icmp"}])
    (group,) = project.api.list("neutron/security-groups", name="g")
    assert (group["id"], result["security_group"]["id"], group["tags"]) == (made[0]["id"], made[0]["id"], ["a"])
    assert [rule["protocol"] for rule in group["security_group_rules"]] == ["icmp"]


@pytest.mark.parametrize("asked", [{"size": 2}, {"size": 1, "availability_zone": "nova", "allow_replace": True}])
def test_a_twin_that_was_made_otherwise_stays_as_it_is(project, proxy, direct, asked):
    made = overtaken(proxy, lambda: project.volume("v", availability_zone="az2"))
    assert "is not as this task asks" in direct.run(task("volume", name="v", **asked))["msg"]
    assert [(one["id"], one["size"]) for one in project.api.list(PATHS["volume"])] == [(made[0]["id"], 1)]


@pytest.mark.parametrize("in_a_set", [False, True])
def test_nothing_is_taken_from_a_strangers_twin(project, proxy, direct, in_a_set):
    def stranger():
        rule = {"security_group_id": project.security_group("g")["id"], "direction": "ingress", "protocol": "udp"}
        return project.api.create("neutron/security-group-rules", "security_group_rule", **rule)

    made, group = overtaken(proxy, stranger), {"name": "g", "security_group_rules": [{"protocol": "icmp"}]}
    a_task = (
        task("apply", name="s", resources={"security_group": [group]}) if in_a_set else task("security_group", **group)
    )
    assert ("does not adopt" if in_a_set else "is not as this task asks") in direct.run(a_task)["msg"]
    (live,) = project.api.list("neutron/security-groups", name="g")
    assert (live["tags"], made[0]["id"] in [rule["id"] for rule in live["security_group_rules"]]) == ([], True)


def test_a_creation_that_the_twin_gets_refused_takes_that(project, proxy, direct):
    network = project.network()
    made = overtaken(proxy, lambda: project.subnet(network, "s"))
    assert direct.ok("subnet", name="s", network="net", cidr="192.0.2.0/24", description="ours")["action"] == "update"
    (live,) = project.api.list("neutron/subnets", network_id=network["id"])
    assert (live["id"], live["description"]) == (made[0]["id"], "ours")


@pytest.mark.parametrize("is_refused", [False, True])
def test_a_namesake_that_was_there_before_a_replacement_is_no_twin(project, proxy, direct, is_refused):
    data = {"name": "data", "size": 1, "availability_zone": "nova"}
    direct.ok("apply", name="s", resources={"volume": [data]})
    strangers = project.volume("data", availability_zone="az2")
    proxy.rules = [when(is_a_creation, answer(400))] if is_refused else []
    moved = {**data, "size": 2, "availability_zone": "az2", "allow_replace": True}
    assert direct.run(task("apply", name="s", resources={"volume": [moved]}))["failed"] == is_refused
    volumes = {one["id"]: (one["size"], bool(one["metadata"])) for one in project.api.list(PATHS["volume"])}
    assert volumes.pop(strangers["id"]) == (1, False)
    assert list(volumes.values()) == ([] if is_refused else [(2, True)])


def test_a_task_fails_if_no_twin_survives(project, proxy, direct):
    made = overtaken(proxy, lambda: project.network("n"))

    def delete_the_twin_too(_exchange, forward):
        project.api.call("DELETE", f"neutron/networks/{made[0]['id']}")
        forward()

    proxy.rules.append(when(lambda exchange: exchange.method == "DELETE", delete_the_twin_too))
    assert "is gone. Run the task again" in direct.run(task("network", name="n"))["msg"]


def test_a_set_does_not_take_the_twin_of_another_set(project, proxy, direct):
    resources = {"network": [{"name": "n"}]}
    overtaken(proxy, lambda: Direct(project.cloud).ok("apply", name="theirs", resources=resources))
    result = direct.run(task("apply", name="ours", resources=resources))
    assert 'belongs to set "theirs"' in result["msg"]
    assert len(ids_named(project, PATHS["network"], "n")) == 1
    assert not Direct(project.cloud).ok("apply", name="theirs", resources=resources)["changed"]


def test_a_server_that_yields_takes_along_only_the_volume_that_it_made(project, proxy, direct):
    boot = {"flavor": "tiny", "nics": ["none"], "auto_ip": False}
    made = overtaken(proxy, lambda: project.server("a"))
    direct.ok("server", name="a", image="blank", boot_from_volume=True, volume_size=1, **boot)
    assert ids_named(project, "nova/servers/detail", "a") == [made[0]["id"]]
    assert [one for one in project.api.list(PATHS["volume"]) if one["status"] != "deleting"] == []

    disk = direct.ok("volume", name="disk", size=1, image="blank")["volume"]
    boot |= {"boot_volume": "disk", "terminate_volume": True}
    made = overtaken(proxy, lambda: project.server("b"))
    direct.ok("server", name="b", **boot)
    assert ids_named(project, "nova/servers/detail", "b") == [made[0]["id"]]

    with Proxy(project.sandbox) as older:  # there the volume goes with the server from its creation on
        overtaken(older, lambda: project.server("c"))
        older.rules.append(cap("nova", "2.84"))
        result = Direct(older.cloud(project.cloud)).run(task("server", name="c", **boot))
    assert disk["id"] in result["msg"]
    assert project.api.get(f"cinder/volumes/{disk['id']}")["status"] == "in-use"


def is_a_search_for_networks(exchange):
    return "/networks?" in exchange.path


def stamped(twin, own, seconds_later):
    """A service stamps an object before it shows it, so the one that appears second may have the earlier time."""
    time = datetime.fromisoformat(own["created_at"][:19]) + timedelta(seconds=seconds_later)

    def change(data):
        for network in data["networks"]:
            if network["id"] == twin["id"]:
                network["created_at"] = f"{time.isoformat()}Z"

    return edit(is_a_search_for_networks, change)


@pytest.mark.parametrize("seconds_later", [-2, 0, 2])
def test_a_reference_waits_for_the_twin_of_what_this_run_has_made(project, proxy, direct, seconds_later):
    own, twin = direct.ok("network", name="n")["network"], project.network("n")

    def then_delete_the_twin(_exchange, forward):
        forward()
        project.api.call("DELETE", f"neutron/networks/{twin['id']}")

    proxy.rules = [stamped(twin, own, seconds_later), when(is_a_search_for_networks, then_delete_the_twin, times=1)]
    assert direct.ok("port", name="p", network="n")["port"]["network_id"] == own["id"]


def test_a_reference_does_not_wait_for_an_older_namesake(project, proxy, direct):
    own, namesake = direct.ok("network", name="n")["network"], project.network("n")
    proxy.rules = [stamped(namesake, own, -3600)]
    proxy.exchanges.clear()
    assert "2 networks match" in direct.run(task("port", name="p", network="n"))["msg"]
    assert len(list(filter(is_a_search_for_networks, proxy.exchanges))) == 1


def test_runs_that_reuse_floating_ips_at_once_get_distinct_ones(project):
    network_id = Parents(project).routed["network_id"]
    ports = [project.port(network_id, f"p{number}")["id"] for number in range(8)]
    (public,) = project.api.list("neutron/networks", name="public")
    for _spare in ports:
        project.api.create("neutron/floatingips", "floatingip", floating_network_id=public["id"])
    runs = {port: Direct(project.cloud) for port in ports}
    results = together(
        *(lambda port=port: runs[port].ok("floating_ip", port=port, network="public", reuse=True) for port in ports)
    )
    live = project.api.list("neutron/floatingips")
    assert {one["port_id"]: one["id"] for one in live if one["port_id"]} == {
        port: result["floating_ip"]["id"] for port, result in zip(ports, results, strict=True)
    }
    assert [tag for one in live for tag in one["tags"]] == []
