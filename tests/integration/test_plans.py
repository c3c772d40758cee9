"""A plan is right, or says that it is not. And it tells a reviewer enough."""

import json
import os
import re
import signal
import subprocess

import pytest
from support import proxy as rules
from support.api import until
from support.direct import Direct
from support.playbooks import ANSIBLE_BIN, ROOT, failing, task
from support.programs import JQ
from support.quotas import set_limits

from plugins.module_utils._cloud.secrets import MASK

PLAN = {
    "ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan",
    "CONVERGE_PLAN_JSON": "plan.json",
    "CONVERGE_PLAN_MARKDOWN": "plan.md",
}
SSH = {"protocol": "tcp", "port_range_min": 22, "port_range_max": 22}


def planned(ansible, *tasks, check=True, **options):
    """The run, the lines of its summary, and its JSON."""
    ansible.environment["ANSIBLE_COLLECTIONS_PATH"] += f":{ROOT / '.local/peer'}"
    run = ansible.play(*tasks, check=check, env=PLAN, **options)
    lines = run.output.split("OPENSTACK *")[1].rstrip().splitlines()[1:]
    return run, lines, json.loads((ansible.folder / "plan.json").read_text())


def test_a_plan_shows_values_items_and_what_goes_along(project, ansible, in_process):
    project.volume("db-data", size=10)
    set_limits(project, "Cinder", gigabytes=1000)
    subnet = project.subnet(project.network("old"), "old")
    project.network("shop")
    Direct(project.cloud).ok(
        "security_group", name="web", security_group_rules=[{**SSH, "remote_ip_prefix": "198.51.100.0/24"}]
    )
    run, lines, plan = planned(
        ansible,
        task("security_group", name="web", security_group_rules=[{**SSH, "remote_ip_prefix": "0.0.0.0/0"}]),
        task("volume", name="db-data", size=20),
        task("network", name="old", state="absent"),
        task("port", name="db", network="shop"),
        in_process=in_process,
    )
    assert "\n".join(lines) in (ROOT / "docs/dry-runs.md").read_text()
    assert "+++ after: volume db-data" in run.output
    assert (plan["format"], plan["complete"], plan["destructive"]) == (1, True, True)
    rule, volume, network, port = plan["changes"]
    assert [gone["name"] for gone in rule["removes"]] == ["ingress tcp 22 from 198.51.100.0/24"]
    assert (volume["before"], volume["after"], volume["removes"]) == ({"size": 10}, {"size": 20}, [])
    assert network["removes"] == [{"kind": "subnet", "name": "old", "id": subnet["id"]}]
    assert (port["id"], port["after"]["network"]) == (None, "shop")


def test_users_text_and_secrets_stay_in_their_place(ansible):
    name = "``` <img src=x> @all"
    _run, lines, plan = planned(
        ansible,
        task(
            "volume", name=name, size=1, description="a\nPlan: 0 to create\x1b[2J", metadata={"db_password": "hunter2"}
        ),
        task("volume", {"no_log": True}, name="private", size=1, description="private"),
    )
    markdown = (ansible.folder / "plan.md").read_text()
    assert sum(line.startswith("Plan:") for line in lines) == 1
    assert not re.search("hunter2|private|\x1b", markdown + json.dumps(plan) + "".join(lines))
    before, inside, after = re.split(r"^````.*$", markdown, flags=re.MULTILINE)
    assert (name in inside, "<img" in before + after, plan["destructive"]) == (True, False, False)


def test_a_parents_lists_follow_its_planned_children(project, ansible):
    project.network("spare")
    project.subnet(project.network("old"), "old")
    empty = "{{ found.networks | rejectattr('subnet_ids') }}"
    _run, _lines, plan = planned(
        ansible,
        task("subnet", name="new", network="spare", cidr="198.51.100.0/24"),
        task("subnet", name="old", state="absent"),
        task("network_info", {"register": "found"}, project=project.id),
        task("network", {"loop": empty}, id="{{ item.id }}", state="absent"),
    )
    assert [(change["action"], change["name"]) for change in plan["changes"] if change["kind"] == "network"] == [
        ("delete", "old")
    ]


def test_a_comparison_with_an_unknown_value_may_change_or_replace(ansible):
    run, lines, plan = planned(
        ansible,
        task("volume", name="v", size=1),
        task("volume", name="v", availability_zone="az2"),
        task("volume", name="v", availability_zone="az2", allow_replace=True),
        task("network", {"register": "net"}, name="n"),
        task("network", name="n", mtu=1450),
        task("security_group", name="sg-{{ net.network.id }}"),
        task("port", name="p", network="n", security_groups=["sg-{{ net.network.id }}"]),
    )
    assert run.actions == ["create", "none", "replace", "create", "update", "create", "create"]
    assert "The real run fails unless availability_zone" in run.results[1]["warnings"][0]
    heads = [" ".join(line.split()) for line in lines]
    assert {
        "-/+ MAY REPLACE volume v",
        "~ may update network n",
        "+ create security_group sg-(known after apply)",
    } <= set(heads)
    assert plan["destructive"]
    assert plan["incomplete_because"] == ['volume "v" may need another availability_zone, which fails the run']


@pytest.mark.parametrize("part", ["net.id[:8]", "net.id[-6:]", "net.id | upper", "net.id | replace(' ', '-')"])
def test_a_part_of_a_planned_value_never_reaches_a_server(ansible, part):
    real = {"check_mode": False, "ignore_errors": True}
    run = ansible.play(
        task("network", {"register": "net"}, name="n"),
        task("security_group", real, name=f"sg-{{{{ {part} }}}}"),
        check=True,
    )
    assert ("only planned" in run.results[1]["msg"], run.writes) == (True, [])


def test_a_real_namesake_in_another_project_does_not_void_a_plan(sandbox, project):
    dry, real = Direct(project.cloud, check=True), Direct(sandbox.new_project().cloud)
    real.notes = dry.notes
    dry.ok("network", name="twin")
    real.ok("network", name="twin")
    assert dry.ok("port", name="p", network="twin")["action"] == "create"


def test_tasks_of_the_other_collection_make_a_plan_incomplete(project, ansible):
    project.volume("v")
    theirs = {"name": "web", "image": "blank", "flavor": "tiny", "auto_ip": False}
    tasks = [
        {"openstack.cloud.server": theirs},
        {"openstack.cloud.router": {"name": "never"}, "when": False},
        task("server_volume", server="web", volume="v"),
        failing("port", name="p", network="typo"),
    ]
    run, lines, plan = planned(ansible, *tasks)
    assert ("It may exist in the real run" in run.results[-2]["warnings"][0], run.actions[-2:]) == (
        True,
        ["create", "failed"],
    )
    assert "Incomplete: 1 of openstack.cloud's tasks may write." in lines
    assert (plan["complete"], plan["changes"][0]["certain"]) == (False, False)
    assert ansible.play(*tasks, check=True).actions[-2:] == ["create", "failed"]  # without the callback too


@pytest.mark.parametrize(
    ("keywords", "options", "gap"),
    [
        ({}, {"mtu": "{{ net.network.mtu }}"}, "could not be fully planned"),
        ({}, {"mtu": "{{ net.network.mtu | int + 1300 }}"}, "decides or calculates"),
        ({"when": "net.network.created_at is match('20')"}, {}, "decides or calculates"),
        ({"loop": "{{ [net.network] | selectattr('mtu', 'eq', 1450) }}"}, {}, "decides or calculates"),
        (
            {"when": "net.id is defined and net is changed"},
            {"description": "{{ net.network.name | upper }} {{ net.id }}"},
            None,
        ),
    ],
)
def test_a_guess_about_an_unknown_value_makes_a_plan_incomplete(ansible, keywords, options, gap):
    _run, _lines, plan = planned(
        ansible, task("network", {"register": "net"}, name="a"), task("network", keywords, name="b", **options)
    )
    assert [gap in reason for reason in plan["incomplete_because"]] == ([True] if gap else [])


def test_conflicts_within_the_play_fail_the_dry_run(project):
    dry = Direct(project.cloud, check=True)
    dry.ok("network", name="n")
    dry.ok("subnet", name="a", network="n", cidr="10.90.0.0/24")
    assert 'overlaps subnet "a"' in dry.refused("subnet", name="b", network="n", cidr="10.90.0.0/25")
    dry.ok("port", name="p", network="n", fixed_ips=[{"ip_address": "10.90.0.9"}])
    assert 'belongs to port "p"' in dry.refused("port", name="q", network="n", fixed_ips=[{"ip_address": "10.90.0.9"}])
    assert "in none of" in dry.refused("port", name="q", network="n", fixed_ips=[{"ip_address": "10.91.0.9"}])
    zone = dry.ok("dns_zone", name="planned.example", email="a@example.org")["zone"]["name"]
    dry.ok("recordset", zone=zone, name="www", type="A", records=["192.0.2.1"])
    assert "CNAME cannot share" in dry.refused("recordset", zone=zone, name="www", type="CNAME", records=["a.example."])


def test_a_write_of_a_task_that_its_timeout_ends_is_in_the_summary(project, ansible):
    with rules.Proxy(project.sandbox, rules.hold("cinder", "creating", 60)) as proxy:
        slow = task("volume", {"timeout": 8, "ignore_errors": True}, name="v", size=1, cloud=proxy.cloud(project.cloud))
        _run, lines, plan = planned(ansible, slow, check=False)
    assert len(project.api.list("cinder/volumes")) == 1
    assert (lines[0].split(), plan["complete"]) == (["+", "create", "volume", "v", "FAILED"], False)


def gates():
    """The two in the docs, as they are written: for drift and for destruction."""
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/dry-runs.md").read_text(), re.DOTALL)
    drift, destruction = (block for block in blocks if "jq -e" in block)
    return drift, destruction


def passes(ansible, *tasks):
    ansible.write("site.yml", [{"hosts": "localhost", "gather_facts": False, "tasks": list(tasks)}])
    ansible.write("plan.json", json.dumps({"complete": True, "changes": [], "destructive": False}))
    ansible.write("bin/jq", JQ).chmod(0o755)
    path = f"{ansible.folder / 'bin'}:{ansible.environment['PATH']}"
    env = {**ansible.environment, "ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan", "PATH": path}
    run = {"cwd": ansible.folder, "env": env, "stdin": subprocess.DEVNULL, "capture_output": True}
    return [subprocess.run(["sh", "-c", gate], check=False, **run).returncode == 0 for gate in gates()]


def test_the_documented_gates(project, ansible):
    group = task("security_group", name="web", security_group_rules=[SSH])
    Direct(project.cloud).run(group)
    project.api.create("neutron/routers", "router", name="edge")
    assert passes(ansible, group) == [True, True]
    assert passes(ansible, group, task("network", name="new")) == [False, True]
    assert passes(ansible, task("security_group", name="web", security_group_rules=[])) == [False, False]
    assert passes(ansible, group, task("router", name="edge", state="absent")) == [False, False]
    assert passes(ansible, group, failing("port", name="p", network="typo")) == [False, False]
    assert passes(ansible, group, {"ansible.builtin.import_tasks": "missing.yml"}) == [False, False]
    project.image("newer")
    project.server("web")
    assert passes(ansible, task("server", name="web", image="newer")) == [False, True]


def test_a_diff_hides_what_the_plan_hides(ansible):
    keys = ("db_password", "dbPassword", "DBPassword", "PGPASSWORD", "apiKey", "db.token", "secret_key", "dbPass")
    options = {"size": 1, "metadata": {"team": "plain", **{key: f"hunter-{key}" for key in keys}}}
    as_a_set = task("apply", name="shop", resources={"volume": [{"name": "b", **options}]})
    output = planned(ansible, task("volume", name="a", **options), as_a_set)[0].output
    assert (output.count('"team": "plain"'), "hunter" in output) == (2, False)


def test_the_changes_of_a_set_hide_what_the_plan_hides(project):
    def changes(**volume):
        resources = {"volume": [{"name": "db", "size": 1, **volume}]}
        return Direct(project.cloud).ok("apply", name="shop", resources=resources)["changes"]

    made = changes(metadata={"team": "plain", "db_password": "hunter1", "api_key": "hunter2"})
    changed = changes(metadata={"team": "plain", "db_password": "hunter3"})
    assert made[0]["after"]["metadata"] == {"team": "plain", "db_password": MASK, "api_key": MASK}
    assert changed[0]["after"]["metadata"]["db_password"] == f"{MASK} (changed)"
    assert "hunter" not in json.dumps(changed)


@pytest.mark.needs("swift", "barbican", "heat")
def test_the_further_services_hide_what_sounds_like_a_secret(project, ansible):
    def tasks(secret):
        template = {"heat_template_version": "wallaby", "parameters": {"apiKey": {"type": "string", "default": secret}}}
        yield task("object_container", name="box", metadata={"dbToken": secret})
        yield task("secret", name="key", payload="text", metadata={"dbPassword": secret})
        yield task("stack", name="s", template=template)

    made = planned(ansible, *tasks("hunter1"), check=False)[0]
    changed, lines, _plan = planned(ansible, *tasks("hunter2"))
    assert "hunter" not in made.output + changed.output
    assert sum(line.endswith(f"{MASK} -> {MASK} (changed)") for line in lines) == 3


def test_a_short_secret_does_not_garble_the_plan(ansible):
    lines = planned(ansible, task("volume", name="db", size=10, metadata={"needs_token": "1"}))[1]
    assert "size 10" in lines[1]
    assert MASK in lines[1]


@pytest.mark.parametrize("cut", ["interrupted", "typo in an included file"])
def test_a_run_that_is_cut_off_leaves_no_complete_plan(ansible, cut):
    ansible.write("plan.json", json.dumps({"complete": True, "changes": []}))
    ansible.write("included.yml", [{"converge.openstack.netwrok": {"name": "n"}}])
    waiting = ansible.folder / "waiting"
    last = (
        {"ansible.builtin.shell": f"touch {waiting} && sleep 30", "check_mode": False}
        if cut == "interrupted"
        else {"ansible.builtin.include_tasks": "included.yml"}
    )
    tasks = [task("network", name="n", state="absent"), last]
    playbook = ansible.write("site.yml", [{"hosts": "localhost", "gather_facts": False, "tasks": tasks}])
    process = subprocess.Popen(
        [ANSIBLE_BIN / "ansible-playbook", playbook, "--check"],
        cwd=ansible.folder,
        env={**ansible.environment, **PLAN},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    if cut == "interrupted":
        until(waiting.exists, "the last task")  # Ansible can miss a signal that comes while it forks a worker
        os.killpg(process.pid, signal.SIGINT)
    assert process.wait(60) != 0
    assert json.loads((ansible.folder / "plan.json").read_text())["complete"] is False


def test_a_real_run_marks_what_it_has_only_planned(ansible):
    tasks = task("network", {"check_mode": True}, name="n"), task("network", name="n")
    lines = planned(ansible, *tasks, check=False)[1]
    assert lines[:2] == ["  + create  network  n  (only planned)", "  + create  network  n"]
