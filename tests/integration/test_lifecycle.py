"""Every module's life, on both execution paths: each stage as a dry run, for real, and again.

All modules go through a stage in one playbook, because starting Ansible costs more than most tasks.
"""

import os
from collections import defaultdict, namedtuple

import pytest
from support.cases import CASES, CORE, Parents
from support.playbooks import Ansible

from plugins.module_utils._resources.catalog import RESOURCES

MODULES = CORE if os.environ.get("LIFECYCLE") == "core" else tuple(CASES)
RESULT_KEYS = {resource.module: resource.result_keys for resource in RESOURCES}
STAGES = ("create", "change", "delete")

Step = namedtuple("Step", "result objects writes")

each_module = pytest.mark.parametrize("module", MODULES)


@pytest.fixture(scope="module", params=[True, False], ids=["in_worker", "as_module"])
def lives(request, sandbox, tmp_path_factory):
    """{module: its case, and what each (stage, run) returned and left in the API}."""
    project = sandbox.new_project()
    ansible, parents = Ansible(project, tmp_path_factory.mktemp("lifecycle")), Parents(project)
    cases = [CASES[module](parents) for module in MODULES]
    steps = defaultdict(dict)
    for stage in STAGES:
        tasks = [case.task(stage, {"ignore_errors": True}) for case in cases]
        for name in ("dry", "real", "rerun"):
            run = ansible.play(*tasks, check=name == "dry", in_process=request.param)
            assert run.requests, "the request log shows nothing of this run"
            for case, result in zip(cases, run.results, strict=True):
                steps[case.module][stage, name] = Step(result, case.objects(project.api), run.writes)
    return {case.module: (case, steps[case.module]) for case in cases}


def check_stage(steps, stage, action, objects_before):
    dry, real, rerun = (steps[stage, name] for name in ("dry", "real", "rerun"))
    for step in (dry, real, rerun):
        assert not step.result["failed"], step.result["msg"]
        assert step.result["warnings"] == []
    assert (dry.writes, rerun.writes) == ([], [])
    assert [obj["id"] for obj in dry.objects] == [obj["id"] for obj in objects_before]
    assert (dry.result["action"], dry.result["changed"]) == (action, True)
    for key in ("action", "changed", "changed_options", "diff"):
        assert real.result[key] == dry.result[key]
    assert (rerun.result["action"], rerun.result["changed"]) == ("none", False)
    assert not rerun.result.get("diff")
    return dry, real, rerun


def assert_shows(objects, fields):
    (obj,) = objects
    assert {key: obj[key] for key in fields} == fields


def test_every_resource_has_a_case():
    assert set(CASES) == set(RESULT_KEYS)


@each_module
def test_create(lives, module):
    case, steps = lives[module]
    dry, real, rerun = check_stage(steps, "create", "create", [])
    assert_shows(real.objects, case.created)
    assert real.result["diff"]["before"] == {}
    assert set(case.create) <= set(real.result["diff"]["after"])
    for key in RESULT_KEYS[module]:
        assert real.result[key]["id"] == rerun.result[key]["id"] == real.objects[0]["id"]
        assert real.result[key]["region"] == "RegionOne"
        assert "known after apply" in dry.result[key]["id"] or module == "server_volume"


@each_module
def test_change(lives, module):
    case, steps = lives[module]
    action = "replace" if module == "security_group_rule" else "update"
    before = steps["create", "rerun"].objects
    dry, real, _rerun = check_stage(steps, "change", action, before)
    assert_shows(dry.objects, case.created)
    assert_shows(real.objects, case.changed)
    assert (real.objects[0]["id"] == before[0]["id"]) == (action == "update")
    diff = real.result["diff"]
    assert diff["after"] == case.change
    assert sorted(diff["before"]) == sorted(real.result["changed_options"]) == sorted(case.change)
    assert all(diff["before"][option] != value for option, value in case.change.items())


@each_module
def test_delete(lives, module):
    _case, steps = lives[module]
    _dry, real, _rerun = check_stage(steps, "delete", "delete", steps["change", "rerun"].objects)
    assert real.objects == []
    assert real.result["diff"]["before"]
    assert real.result["diff"]["after"] == {}
    assert not set(RESULT_KEYS[module]) & set(real.result)
