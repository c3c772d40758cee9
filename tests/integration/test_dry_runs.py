"""A dry run says what the real run will do."""

import json
import random

import pytest
from support.direct import Direct
from support.playbooks import failing, task
from support.sandbox import unique
from support.seeds import seeds

from plugins.module_utils._engine import deleting
from plugins.module_utils._store import live

SEEDS = seeds("DRY_RUN_SEEDS", 1)


def outcome(result):
    return "failed" if result["failed"] else (result["action"], result["changed_options"])


def network_tasks(pick):
    net, name = pick(["a", "b"]), pick(["x", "y"])
    return [
        (
            "network",
            {"name": net},
            {"mtu": pick([1300, 1400]), "tags": pick([[], ["t"]]), "port_security_enabled": True},
        ),
        (
            "subnet",
            {"name": net, "network": net},
            {"cidr": pick(["10.0.0.0/24", "10.0.1.0/24"]), "dns_nameservers": pick([[], ["10.9.9.9"]])},
        ),
        (
            "security_group",
            {"name": name},
            {"security_group_rules": pick([[], [{"protocol": "tcp"}], [{"remote_group": "x"}]])},
        ),
        (
            "security_group_rule",
            {"security_group": name, "protocol": pick(["tcp", "udp"])},
            {"description": pick(["d", "e"])},
        ),
        (
            "port",
            {"name": name, "network": net},
            {
                "security_groups": pick([[], ["x"], ["y"]]),
                "mac_address": f"02:00:00:00:{pick(['01', '02'])}:0{name == 'x':d}",
            },
        ),
    ]


def storage_tasks(pick):
    name = pick(["a", "b"])
    return [
        (
            "volume",
            {"name": name},
            {
                "size": pick([1, 2]),
                "volume_type": pick(["fast", "multiattach"]),
                "availability_zone": pick(["nova", "az2"]),
            },
        ),
        ("volume_snapshot", {"name": "s", "volume": name}, {"metadata": {pick("kl"): pick("12")}}),
        ("server_volume", {"server": "server", "volume": name}, {"delete_on_termination": pick([True, False])}),
        ("share", {"name": name}, {"size": pick([1, 2]), "share_protocol": pick(["NFS", "CIFS"])}),
        ("share_snapshot", {"name": "s", "share": name}, {"description": pick("de")}),
        (
            "share_access_rule",
            {"share": name, "access_type": "ip", "access_to": "10.0.0.1"},
            {"access_level": pick(["ro", "rw"])},
        ),
    ]


def balancer_tasks(pick):
    name = pick(["a", "b"])
    timing = {"delay": pick([5, 6]), "health_monitor_timeout": 3, "max_retries": 3}
    return [
        ("loadbalancer", {"name": "lb"}, {"vip_subnet": "subnet", "description": pick("de")}),
        (
            "lb_listener",
            {"name": name, "load_balancer": "lb"},
            {"protocol_port": pick([80, 81]), "connection_limit": pick([5, -1])},
        ),
        (
            "lb_pool",
            {"name": name, "load_balancer": "lb"},
            {"listener": pick(["a", "b", None]), "protocol": pick(["HTTP", "PROXY"])},
        ),
        (
            "lb_member",
            {"name": "m", "pool": name},
            {"address": "192.0.2.9", "protocol_port": pick([80, 81]), "weight": pick([1, 2])},
        ),
        ("lb_health_monitor", {"pool": name}, {"type": pick(["HTTP", "TCP"]), **timing}),
    ]


def dns_tasks(pick):
    return [
        (
            "dns_zone",
            {"name": "ZONE"},
            {"email": "a@example.org", "ttl": pick([60, 3600]), "attributes": pick([None, {"a": "b"}])},
        ),
        (
            "recordset",
            {"zone": "ZONE", "name": pick(["a", "b"]), "type": "A"},
            {"records": pick([["10.0.0.1"], ["10.0.0.2", "10.0.0.1"]]), "ttl": pick([None, 60])},
        ),
    ]


def random_play(chance, family, zone):
    """Two sweeps from parents to children, so that most tasks find their parent, and then some in any order."""
    size = len(family(chance.choice))
    tasks = []
    for index in [*range(size), *range(size), *(chance.randrange(size) for _each in range(size))]:
        module, identity, options = family(chance.choice)[index]
        options = {"state": "absent"} if chance.random() < 0.2 else {**options, "allow_replace": chance.random() < 0.7}
        tasks.append(json.loads(json.dumps(task(module, **identity, **options)).replace("ZONE", zone)))
    return tasks


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("family", [network_tasks, storage_tasks, balancer_tasks, dns_tasks])
def test_random_plays(project, family, seed, monkeypatch):
    """The second play starts from whatever the first has left."""
    for module in (live, deleting):
        monkeypatch.setattr(module, "IN_USE_SECONDS", 0.3)
    {storage_tasks: project.server, balancer_tasks: project.subnet}.get(family, dict)()
    chance, zone = random.Random(seed), f"{unique()}.example"
    real = Direct(project.cloud)
    changes = 0
    for _play in range(2):
        tasks, dry = random_play(chance, family, zone), Direct(project.cloud, check=True)
        dry.cache = real.cache
        planned = [dry.run(one) for one in tasks]
        for one, predicted in zip(tasks, planned, strict=True):
            result = real.run(one)
            assert outcome(predicted) == outcome(result), (one, predicted.get("msg"), result.get("msg"))
            changes += result["changed"]
    assert changes


def test_references_across_loops_hosts_and_plays(project, ansible, in_process):
    first = [
        task("network", {"loop": ["a", "b"], "register": "nets"}, name="{{ item }}"),
        task("subnet", {"loop": "{{ nets.results }}"}, name="s", network="{{ item.id }}", cidr="10.0.0.0/24"),
        task("network", id="{{ nets.results[1].id }}", name="renamed"),
    ]
    second = [
        task("security_group", name="shared-by-all"),
        task("port", name="{{ inventory_hostname }}", network="renamed", security_groups=["shared-by-all"]),
        task("port", name="{{ inventory_hostname }}", network="{{ hostvars.localhost.nets.results[0].id }}"),
        failing("port", name="p", network="b"),
        failing("port", name="p", network="renamde"),
    ]
    plays = [
        {"hosts": hosts, "gather_facts": False, "tasks": tasks}
        for hosts, tasks in (("localhost", first), ("all", second))
    ]
    playbook = ansible.write("site.yml", plays)
    dry = ansible.playbook(playbook, *ansible.hosts(2), check=True, in_process=in_process)
    assert dry.writes == []
    assert not any("known" in request.path for request in dry.requests)
    real = ansible.playbook(playbook, *ansible.hosts(2))
    for run in (dry, real):
        assert run.actions[:5] + sorted(run.actions[5:7]) == [*["create"] * 4, "update", "create", "none"]
        assert run.actions[7:] == ["create"] * 4 + ["failed"] * 4
    assert dry.results[-1]["msg"] == 'No network "renamde" was found, for the option network.'


def test_what_is_planned_in_one_project_is_not_seen_in_another(sandbox, project):
    dry, other = Direct(project.cloud, check=True), sandbox.new_project()
    dry.ok("network", name="planned")
    assert [network["name"] for network in dry.ok("network_info", name="planned")["networks"]] == ["planned"]
    assert 'No network "planned"' in dry.refused("port", name="p", network="planned", cloud=other.cloud)


def test_a_planned_value_never_reaches_a_server(ansible):
    run = ansible.play(
        task("network", {"check_mode": True, "register": "net"}, name="planned"),
        failing("network", name="real", description="next to {{ net.id }}"),
    )
    assert "only planned" in run.results[1]["msg"]
    assert run.writes == []


def test_the_plan_marks_replacements_and_says_when_it_is_incomplete(project, ansible):
    project.volume("v")
    run = ansible.play(
        task("volume", {"changed_when": False}, name="v", availability_zone="az2", allow_replace=True),
        task("network", {"no_log": True}, name="private"),
        failing("port", name="p", network="typo"),
        check=True,
        env={"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan", "CONVERGE_PLAN_JSON": "plan.json"},
    )
    lines = [" ".join(line.split()) for line in run.output.split("OPENSTACK *")[1].strip().splitlines()[1:]]
    assert [line.partition(" was found")[0] for line in lines if not line.startswith("Quota:")] == [
        "-/+ REPLACE volume v",
        "availability_zone nova -> az2",
        "+ create network (no_log)",
        "x REFUSED port p",
        'No network "typo"',
        "Plan: 1 to create, 0 to update, 1 to replace, 0 to delete.",
        "Incomplete: 1 failed.",
    ]
    text = (ansible.folder / "plan.json").read_text()
    plan = json.loads(text)
    assert (plan["complete"], plan["totals"]) == (
        False,
        {"create": 1, "update": 0, "rebuild": 0, "replace": 1, "delete": 0},
    )
    assert "private" not in text + run.output.split("OPENSTACK *")[1]


def test_what_really_happened_outdates_what_was_only_planned(ansible, in_process):
    dry = {"check_mode": True}
    run = ansible.play(
        task("network", dry, name="n"),
        task("network", name="n"),
        task("network", dry, name="n", description="x"),
        task("network", name="n", description="y"),
        task("network", dry, name="n", description="x"),
        in_process=in_process,
    )
    assert run.actions == ["create", "create", "update", "update", "update"]


LATER = {"async": 60, "poll": 0, "register": "job"}
FETCH = {"ansible.builtin.async_status": {"jid": "{{ job.ansible_job_id }}"}, "retries": 60, "delay": 1}


@pytest.mark.parametrize(
    ("check", "tasks", "last_line"),
    [
        (True, [task("port", {"failed_when": False}, name="p", network="typo")], "Incomplete: 1 failed."),
        (True, [task("network", {"when": False}, name="n")], "Incomplete: no task of converge.openstack ran."),
        (
            True,
            [task("network", LATER, name="n"), task("port", {**LATER, "poll": 1}, name="p", network="n")],
            "Plan: 2",
        ),
        (False, [task("network", LATER, name="n")], "Incomplete: the result of 1 async"),
        (False, [task("network", LATER, name="n"), {**FETCH, "register": "it", "until": "it.finished"}], "Applied: 1"),
    ],
    ids=["failed_when", "nothing ran", "async in a dry run", "async not fetched", "async fetched"],
)
def test_the_plan_is_complete_only_if_it_has_seen_every_outcome(ansible, check, tasks, last_line):
    env = {"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan", "CONVERGE_PLAN_JSON": "plan.json"}
    run = ansible.play(*tasks, check=check, env=env)
    assert run.output.strip().splitlines()[-1].startswith(last_line)
    assert json.loads((ansible.folder / "plan.json").read_text())["complete"] == ("Incomplete" not in last_line)
