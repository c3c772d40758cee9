"""Many forks or threads of one run."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from support.cases import CASES, CORE, Parents
from support.direct import Direct
from support.playbooks import task
from support.proxy import Proxy

FORKS = 20
EVERY_HOST = {"hosts": "all"}


@pytest.fixture(scope="module")
def parents(sandbox):
    return Parents(sandbox.new_project())


@pytest.mark.parametrize("module", CASES)
def test_tasks_that_ask_for_the_same_thing_at_once_do_it_once(case, module):
    direct = Direct(case.cloud)
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(direct.run, [case.task("create")] * 3))
    assert sorted((result["failed"], result["changed"]) for result in results) == [(False, False)] * 2 + [(False, True)]
    case.assert_reached("create")


def test_forks_that_ask_for_the_same_object_make_one_with_one_login(project, ansible):
    parents = Parents(project)
    cases = [CASES[module](parents) for module in CORE]
    with Proxy(project.sandbox) as proxy:
        cloud = proxy.cloud(project.cloud)
        for stage, action, left in (("create", "create", 1), ("delete", "delete", 0)):
            proxy.exchanges = []
            tasks = [case.task(stage, cloud=cloud) for case in cases]
            run = ansible.play(*tasks, play=EVERY_HOST, args=ansible.hosts(FORKS))
            for number, case in enumerate(cases):
                actions = run.actions[number * FORKS : (number + 1) * FORKS]
                assert sorted(actions) == [action] + ["none"] * (FORKS - 1), case.module
                assert len(case.objects(project.api)) == left
            assert sum(exchange.is_login for exchange in proxy.exchanges) == 1


def test_forks_take_turns_as_ordinary_modules_too_however_they_spell_the_name(project, ansible):
    name = "{{ 'v' if inventory_hostname == 'h1' else ' v ' }}"
    run = ansible.play(task("volume", name=name, size=1), play=EVERY_HOST, args=ansible.hosts(5), in_process=False)
    assert sorted(run.actions) == ["create", *["none"] * 4]
    assert len(project.api.list("cinder/volumes")) == 1


def test_forks_take_turns_however_they_reach_the_project(project, ansible):
    url = project.cloud["auth"]["auth_url"].removesuffix("/v3")
    ways = {
        "h1": {"cloud": "test"},
        "h2": {"cloud": {"auth": {**project.cloud["auth"], "auth_url": url}}},
        "h3": {"cloud": {"auth": project.application_credential()}},
        "h4": {"cloud": "test"},
        "h5": {"cloud": "test"},
    }
    options = {"cloud": "{{ ways[inventory_hostname].cloud }}", "api_timeout": "6{{ inventory_hostname[1:] }}"}
    # Under become, h5's module cannot reach the run's folder. h4's can.
    ansible.write("host_vars/h5.yml", {"ansible_become": True, **ansible.become_variables()})
    ansible.write("host_vars/h4.yml", {"converge_in_process": False})
    play = {**EVERY_HOST, "vars": {"ways": ways}}
    run = ansible.play(task("volume", name="v", size=1, **options), play=play, args=ansible.hosts(len(ways)))
    assert sorted(run.actions) == ["create", *["none"] * 4]
    assert len(project.api.list("cinder/volumes")) == 1


@pytest.mark.parametrize("module", ["lb_member", "share_access_rule"])
def test_forks_that_each_add_a_child_to_one_parent_all_succeed(project, ansible, module):
    address = "192.0.2.{{ inventory_hostname[1:] }}"
    if module == "lb_member":
        path, key = f"octavia/pools/{project.pool()['id']}/members", "address"
        options = {"pool": "pool", "address": address, "protocol_port": 80}
    else:
        path, key = f"manila/share-access-rules?share_id={project.share()['id']}", "access_to"
        options = {"share": "share", "access_type": "ip", "access_to": address}
    run = ansible.play(task(module, **options), play=EVERY_HOST, args=ansible.hosts(FORKS))
    assert run.actions == ["create"] * FORKS
    children = project.api.list(path)
    assert sorted(child[key] for child in children) == sorted(f"192.0.2.{number + 1}" for number in range(FORKS))
    assert {child.get("state") or child["provisioning_status"] for child in children} <= {"active", "ACTIVE"}


def test_forks_remove_members_and_a_monitor_from_a_busy_load_balancer(project, ansible):
    pool = project.pool()
    member = {"pool": "pool", "address": "192.0.2.{{ inventory_hostname[1:] }}", "protocol_port": 80}
    monitor = {"pool": "pool", "type": "TCP", "delay": 5, "health_monitor_timeout": 3, "max_retries": 3}
    tasks = [
        task(module, state=state, **options)
        for state in ("present", "absent")
        for module, options in (("lb_member", member), ("lb_health_monitor", monitor))
    ]
    run = ansible.play(*tasks, play=EVERY_HOST, args=ansible.hosts(5))
    assert (run.actions.count("create"), run.actions.count("delete")) == (6, 6)
    left = project.api.get(f"octavia/pools/{pool['id']}")
    assert (left["members"], left.get("healthmonitor_id"), left["provisioning_status"]) == ([], None, "ACTIVE")
