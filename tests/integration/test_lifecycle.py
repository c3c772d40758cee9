"""Every module's life: each stage as a dry run, for real, and again.

All modules go through a stage in one playbook, because starting Ansible costs more than most tasks.
"""

import os
from collections import defaultdict, namedtuple

import pytest
from support.cases import CASES, CORE, Parents
from support.playbooks import Ansible

from plugins.module_utils._resources.catalog import RESOURCES

# Which modules run in Ansible's worker, and which as ordinary modules, where a task costs ten times as much.
IN_WORKER, AS_MODULE = {
    "core": (CORE, ()),
    "usual": (tuple(CASES), CORE),
    "all": (tuple(CASES), tuple(CASES)),
}[os.environ.get("LIFECYCLE", "usual")]
PATHS = {"in_worker": IN_WORKER, "as_module": AS_MODULE}
RESULT_KEYS = {resource.module: resource.result_keys for resource in RESOURCES}
STAGES = ("create", "change", "delete")

Step = namedtuple("Step", "result objects writes")


@pytest.fixture(scope="module")
def in_worker(sandbox, tmp_path_factory):
    return live(sandbox, tmp_path_factory.mktemp("lifecycle"), "in_worker")


@pytest.fixture(scope="module")
def as_module(sandbox, tmp_path_factory):
    return live(sandbox, tmp_path_factory.mktemp("lifecycle"), "as_module")


@pytest.fixture(params=[f"{path}-{module}" for path, modules in PATHS.items() for module in modules])
def life(request):
    path, module = request.param.split("-")
    return request.getfixturevalue(path)[module]


def live(sandbox, folder, path):
    """{module: its case, and what each (stage, run) returned and left in the API}."""
    project = sandbox.new_project()
    ansible, parents = Ansible(project, folder), Parents(project)
    cases = [CASES[module](parents) for module in PATHS[path]]
    steps = defaultdict(dict)
    for stage in STAGES:
        tasks = [case.task(stage, {"ignore_errors": True}) for case in cases]
        for name in ("dry", "real", "rerun"):
            run = ansible.play(*tasks, check=name == "dry", in_process=path == "in_worker")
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


def test_create(life):
    case, steps = life
    dry, real, rerun = check_stage(steps, "create", "create", [])
    assert_shows(real.objects, case.created)
    assert real.result["diff"]["before"] == {}
    assert set(case.create) <= set(real.result["diff"]["after"])
    for key in RESULT_KEYS[case.module]:
        assert real.result[key]["id"] == rerun.result[key]["id"] == real.objects[0]["id"]
        assert real.result[key]["region"] == "RegionOne"
        assert "known after apply" in dry.result[key]["id"] or case.module == "server_volume"


def test_change(life):
    case, steps = life
    action = "replace" if case.module == "security_group_rule" else "update"
    before = steps["create", "rerun"].objects
    dry, real, _rerun = check_stage(steps, "change", action, before)
    assert_shows(dry.objects, case.created)
    assert_shows(real.objects, case.changed)
    assert (real.objects[0]["id"] == before[0]["id"]) == (action == "update")
    diff = real.result["diff"]
    assert diff["after"] == case.change
    assert sorted(diff["before"]) == sorted(real.result["changed_options"]) == sorted(case.change)
    assert all(diff["before"][option] != value for option, value in case.change.items())


def test_delete(life):
    case, steps = life
    _dry, real, _rerun = check_stage(steps, "delete", "delete", steps["change", "rerun"].objects)
    assert real.objects == []
    assert real.result["diff"]["before"]
    assert real.result["diff"]["after"] == {}
    assert not set(RESULT_KEYS[case.module]) & set(real.result)
