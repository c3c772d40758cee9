"""The example stack from an empty project to an empty project, each playbook as a dry run, for real and again."""

import json
import re
from types import SimpleNamespace

import pytest
import yaml
from support.playbooks import ROOT, Ansible, task
from support.sandbox import unique

PLAN = {"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan", "CONVERGE_PLAN_JSON": "plan.json"}


@pytest.fixture(scope="module")
def story(sandbox, tmp_path_factory):
    project, second = sandbox.new_project(), sandbox.new_project()
    ansible, zone = Ansible(project, tmp_path_factory.mktemp("stack")), f"{unique()}.example"
    seen = SimpleNamespace(zone=zone, runs={}, plans={}, objects={})

    def run(playbook, *names):
        for name in names:
            options = {"check": name.startswith("dry"), "in_process": name != "dry as modules", "env": PLAN}
            seen.runs[playbook, name] = ansible.playbook(
                ROOT / f"examples/{playbook}.yml", "-e", f"zone={zone}", **options
            )
            seen.plans[playbook, name] = json.loads((ansible.folder / "plan.json").read_text())
            seen.objects[playbook, name] = project.everything()

    run("stack", "dry", "dry as modules", "real", "again")
    rebuilder = Ansible(second, tmp_path_factory.mktemp("rebuilt"))
    kinds = sorted({c["kind"] for c in seen.plans["stack", "real"]["changes"]} - {"dns_zone", "recordset"})
    ansible.play(task("export", dest="site.yml", kinds=kinds))
    seen.export = (ansible.folder / "site.yml").read_text()
    seen.rebuilt = rebuilder.playbook(ansible.folder / "site.yml")
    rebuilder.play(task("export", dest="site.yml"))
    seen.second_export = (rebuilder.folder / "site.yml").read_text()
    for playbook in ("day2", "teardown"):
        run(playbook, "dry", "dry as modules", "real", "again")
    return seen


def summary(run):
    lines = run.output.split("OPENSTACK *")[1].splitlines()[1:]
    return [" ".join(line.split()) for line in lines if line and not line.startswith("Quota:")]


@pytest.mark.parametrize("dry", ["dry", "dry as modules"])
@pytest.mark.parametrize("playbook", ["stack", "day2", "teardown"])
def test_the_dry_run_predicts_the_real_one_and_writes_nothing(story, playbook, dry):
    planned, applied = (
        [(change["action"], change["kind"], change["name"], change["options"]) for change in plan["changes"]]
        for plan in (story.plans[playbook, dry], story.plans[playbook, "real"])
    )
    assert planned == applied != []
    assert story.runs[playbook, dry].writes == []
    assert story.runs[playbook, dry].output.count("+++ after") == len(planned)
    assert (story.plans[playbook, dry]["dry_run"], story.plans[playbook, "real"]["dry_run"]) == (True, False)


@pytest.mark.parametrize("playbook", ["stack", "day2", "teardown"])
def test_a_second_run_changes_nothing(story, playbook):
    again = story.runs[playbook, "again"]
    assert (set(again.actions), again.writes) == ({"none"}, [])
    assert summary(again) == ["Applied: 0 created, 0 updated, 0 replaced, 0 deleted."]


def test_an_empty_project_gets_a_whole_plan(story):
    dry = story.runs["stack", "dry"]
    assert story.objects["stack", "dry"] == {}
    assert summary(dry)[0] == "+ create network shop"
    assert summary(dry)[-1] == "Plan: 18 to create, 0 to update, 0 to replace, 0 to delete."
    assert re.search(r'"records": \[\s*\+\s*"\(known after apply', dry.output)
    assert {change["id"] for change in story.plans["stack", "dry"]["changes"]} == {None}


def test_the_stack_is_built_and_wired(story):
    objects = story.objects["stack", "real"]
    (balancer,), (pool,) = objects["octavia/loadbalancers"], objects["octavia/pools"]
    (vip,) = [port for port in objects["neutron/ports"] if port["name"] == "shop-vip"]
    assert balancer["vip_port_id"] == vip["id"]
    assert (len(pool["members"]), pool["healthmonitor_id"]) == (2, objects["octavia/healthmonitors"][0]["id"])
    assert story.runs["stack", "real"].results[-2]["recordset"]["records"] == [balancer["vip_address"]]
    assert objects["cinder/snapshots/detail"][0]["volume_id"] == objects["cinder/volumes/detail"][0]["id"]
    assert objects["manila/shares/detail"][0]["access_rules_status"] == "active"
    assert summary(story.runs["stack", "real"])[-1] == "Applied: 18 created, 0 updated, 0 replaced, 0 deleted."


def test_day_two_changes_exactly_what_it_names(story):
    assert summary(story.runs["day2", "dry"]) == [
        *("~ update volume db-data", "size 10 -> 20"),
        *("~ update share uploads", "size 5 -> 8"),
        *("~ update network shop", "+ tags production"),
        *("~ update subnet shop", 'dns_nameservers ["192.0.2.53", "192.0.2.54"] -> ["192.0.2.54", "192.0.2.53"]'),
        *("+ create lb_member web-3", "pool web; address 192.0.2.23; protocol_port 8080"),
        "- DELETE lb_member web-1",
        "Plan: 1 to create, 4 to update, 0 to replace, 1 to delete.",
    ]
    assert len(story.runs["day2", "real"].writes) == 6
    before, after = story.objects["stack", "again"], story.objects["day2", "real"]
    differing = {
        f"{path} {key}"
        for path in before
        for old, new in zip(before[path], after[path], strict=True)
        for key in old.keys() - {"updated_at", "revision_number", "serial", "version"}
        if old[key] != new[key]
    }
    assert differing == {
        *("cinder/volumes/detail size", "manila/shares/detail size", "neutron/networks tags"),
        *("neutron/subnets dns_nameservers", "octavia/pools members"),
    }


def test_the_teardown_leaves_nothing(story):
    assert story.objects["teardown", "real"] == {}


def test_the_export_rebuilds_the_stack_in_another_project(story):
    assert not re.search(r"[0-9a-f]{8}-[0-9a-f]{4}|password", story.export)
    assert story.rebuilt.actions == ["create"] * len(yaml.safe_load(story.export)[0]["tasks"]) == ["create"] * 14
    assert story.second_export == story.export
