"""Whatever sets follow each other and whatever goes wrong, a set ends as listed and nothing else is touched."""

import itertools
import os
import random
import signal
import subprocess

import pytest
from support import proxy as rules
from support.api import until
from support.direct import Direct
from support.faults import FAULTS, killed_after_a_write
from support.playbooks import ANSIBLE_BIN, task
from support.proxy import Proxy
from support.seeds import seeds

from plugins.module_utils._engine import creating

SEEDS = seeds("APPLY_SEEDS", 1)
LISTS = {
    "network": "neutron/networks",
    "subnet": "neutron/subnets",
    "port": "neutron/ports",
    "security_group": "neutron/security-groups",
    "volume": "cinder/volumes/detail",
}


def random_set(chance, prefix):
    def some(names):
        return [prefix + name for name in names if chance.random() < 0.6]

    networks, groups = some("mn") or [f"{prefix}m"], some("gh")
    cidrs = {network: f"10.{ord(network[-1])}.0.0/24" for network in networks}
    hosts = iter(chance.sample(range(10, 14), 3))
    return {
        "network": [{"name": name, "tags": some("st")} for name in networks],
        "subnet": [
            {"name": name, "network": name, "cidr": cidr, "allocation_pools": []} for name, cidr in cidrs.items()
        ],
        "security_group": [
            {"name": name, "security_group_rules": [{"remote_group": chance.choice(groups)}]} for name in groups
        ],
        "port": [
            {
                "name": name + str(host := next(hosts)),  # so a new name often wants the address of an old one
                "network": (network := chance.choice(networks)),
                "fixed_ips": [{"ip_address": cidrs[network].replace("0/24", str(host))}],
                "security_groups": chance.sample(groups, chance.randint(0, len(groups))),
            }
            for name in some("pqr")
        ],
        "volume": [{"name": name, "size": 1, "metadata": {"k": chance.choice("12")}} for name in some("vw")],
    }


def applying(name, resources):
    return task("apply", name=name, resources=resources, prune=True, allow_data_loss=["volume"])


def objects(project):
    found = {}
    for kind, path in LISTS.items():
        query = {"project_id": project.id} if path.startswith("neutron") else {}
        found |= {obj["id"]: (kind, obj) for obj in project.api.list(path, **query) if obj["name"] != "default"}
    return found


def assert_is_exactly(project, resources, bystanders):
    now = objects(project)
    assert {key: now.get(key) for key in bystanders} == bystanders
    own = [pair for key, pair in now.items() if key not in bystanders]
    assert sorted((kind, obj["name"]) for kind, obj in own) == sorted(
        (kind, entry["name"]) for kind, entries in resources.items() for entry in entries
    )
    assert all("converge.openstack:1:shop" in str(obj.get("tags") or obj["metadata"]) for _kind, obj in own)


def with_bystanders(project, chance):
    """A second set, and objects of no set."""
    project.port(project.subnet()["network_id"])
    project.volume()
    assert not Direct(project.cloud).run(applying("other", random_set(chance, "other-")))["failed"]
    return objects(project)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_sequences_of_sets(project, seed):
    chance = random.Random(seed)
    bystanders = with_bystanders(project, chance)
    with Proxy(project.sandbox) as proxy:
        direct = Direct(proxy.cloud(project.cloud))
        for _each in range(5):
            resources = random_set(chance, "")
            planned, result = (run.run(applying("shop", resources)) for run in (direct.dry(), direct))
            assert not result["failed"], result["msg"]
            assert planned["plan_id"] == result["plan_id"]
            assert_is_exactly(project, resources, bystanders)
            assert not direct.run(applying("shop", resources))["changed"]
        direct.ok("apply", name="shop", state="absent", allow_data_loss=["volume"])
        assert_is_exactly(project, {}, bystanders)
    assert not [e.path for e in proxy.exchanges if e.is_write and any(key in e.path for key in bystanders)]


def two_sets():
    network = {"network": [{"name": "n"}], "subnet": [{"name": "s", "network": "n", "cidr": "10.0.0.0/24"}]}
    port = {"network": "n", "fixed_ips": [{"ip_address": "10.0.0.9"}]}
    return [
        {**network, "port": [{"name": "old", **port}], "volume": [{"name": "v", "size": 1}]},
        {**network, "port": [{"name": "new", **port}]},
    ]


def test_runs_that_are_each_killed_after_a_write_converge(project):
    project.security_group("bystander")
    bystanders = objects(project)
    with Proxy(project.sandbox) as proxy:
        direct = Direct(proxy.cloud(project.cloud))
        for resources in two_sets():
            one_at_a_time = task("apply", **applying("shop", resources)["converge.openstack.apply"], parallelism=1)
            kills = next(
                n for n in itertools.count() if n > 20 or not killed_after_a_write(direct, proxy, one_at_a_time)
            )
            assert 3 < kills <= 20
            assert_is_exactly(project, resources, bystanders)


@pytest.mark.parametrize("fault", FAULTS if os.environ.get("FAULTS_REPORT") else ["lost reply", "503"])
def test_after_faults_the_next_run_converges(project, fault, monkeypatch):
    """Every third request meets the fault. `make faults` tries all of them."""
    monkeypatch.setattr(creating, "ADOPTION_SECONDS", 1.0)
    project.security_group("bystander")
    bystanders, numbers = objects(project), itertools.count()
    with Proxy(project.sandbox) as proxy:
        direct = Direct(proxy.cloud(project.cloud))
        for resources in two_sets():

            def is_due(exchange):
                return not exchange.is_discovery and exchange.service != "keystone" and next(numbers) % 3 == 2

            proxy.rules = [rule := rules.when(is_due, FAULTS[fault]) if FAULTS[fault] else rules.revoke(is_due)]
            direct.run(applying("shop", resources))
            proxy.rules = []
            assert rule.hits
            assert not (result := direct.run(applying("shop", resources)))["failed"], result["msg"]
            assert_is_exactly(project, resources, bystanders)


def test_ctrl_c_stops_new_work_and_says_what_was_done(project, ansible):
    resources = {"network": [{"name": f"n{number}"} for number in range(60)]}
    tasks = [task("apply", name="shop", resources=resources, parallelism=1)]
    playbook = ansible.write("site.yml", [{"hosts": "localhost", "gather_facts": False, "tasks": tasks}])
    log = ansible.folder / "output"
    with log.open("w") as output:
        process = subprocess.Popen(
            [ANSIBLE_BIN / "ansible-playbook", playbook],
            env=ansible.environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        )
    until(lambda: "Done: create network" in log.read_text(), "the first network")
    os.killpg(process.pid, signal.SIGINT)  # as a terminal does
    assert process.wait(60) != 0
    made = {obj["name"] for _kind, obj in objects(project).values()}
    reported = {line.split()[-1] for line in log.read_text().splitlines() if line.startswith("Done: create network")}
    assert reported <= made
    assert len(made - reported) <= 2 < 60 - len(made)
