"""Every module's life: each stage as a dry run, for real, and again.

A batch of modules goes through a stage in one playbook, because starting Ansible costs more than most tasks.
"""

import functools
import os
from collections import defaultdict, namedtuple

import pytest
from support import declarations
from support.cases import CASES, CORE, RESOURCES, Parents, batch_of, selected
from support.playbooks import Ansible

# Which modules run in Ansible's worker, and which as ordinary modules, where a task costs ten times as much.
IN_WORKER, AS_MODULE = {
    "core": (CORE, ()),
    "usual": (tuple(CASES), CORE),
    "all": (tuple(CASES), tuple(CASES)),
}[os.environ.get("LIFECYCLE", "usual")]
PATHS = {"in_worker": IN_WORKER, "as_module": AS_MODULE}
STAGES = ("create", "change", "delete")

Step = namedtuple("Step", "result objects writes before")


def batch(life):
    path, module = life
    return path, batch_of(module) if len(PATHS[path]) > len(CORE) else "core"


def having(stage):
    pairs = [(path, module) for path in PATHS for module in PATHS[path] if stage in RESOURCES[module].stages]
    params = [pytest.param(p, p[1], id="-".join(p), marks=pytest.mark.xdist_group("-".join(batch(p)))) for p in pairs]
    return pytest.mark.parametrize(("life", "module"), params)


@pytest.fixture(scope="module")
def lives(request, sandbox, tmp_path_factory):
    """Gives, for a (path, module), its case and what each (stage, run) returned and left in the API."""

    @functools.cache
    def lived(one_batch):
        modules = [life[1] for life in selected(request, "life") if batch(life) == one_batch]
        try:
            return live(sandbox, tmp_path_factory.mktemp("lifecycle"), one_batch[0], modules)
        except Exception as error:  # kept, or each test would run the batch again
            return error

    def life_of(life):
        if isinstance(outcome := lived(batch(life)), Exception):
            raise outcome
        return outcome[life]

    return life_of


def live(sandbox, folder, path, modules):
    project = sandbox.new_project()
    ansible, parents = Ansible(project, folder), Parents(project)
    cases = [CASES[module](parents) for module in modules]
    steps = defaultdict(dict)
    for stage in STAGES:
        due = [case for case in cases if stage in case.resource.stages]
        tasks = [
            case.task(stage, {"ignore_errors": True}, **({"cloud": case.cloud} if case.resource.admin else {}))
            for case in due
        ]
        before = [case.objects() for case in due]
        for name in ("dry", "real", "rerun") if due else ():
            run = ansible.play(*tasks, check=name == "dry", in_process=path == "in_worker")
            assert run.requests, "the request log shows nothing of this run"
            for case, result, objects in zip(due, run.results, before, strict=True):
                steps[case.module][stage, name] = Step(result, case.objects(), run.writes, objects)
    return {(path, case.module): (case, steps[case.module]) for case in cases}


def check_stage(case, steps, stage):
    dry, real, rerun = (steps[stage, name] for name in ("dry", "real", "rerun"))
    for step in (dry, real, rerun):
        assert not step.result["failed"], step.result["msg"]
        assert step.result["warnings"] == []
    assert (dry.writes, rerun.writes) == ([], [])
    assert case.resource.keys_of(dry.objects) == case.resource.keys_of(dry.before)
    assert (dry.result["action"], dry.result["changed"]) == (case.resource.stages[stage], True)
    for key in ("action", "changed", "changed_options", "diff"):
        assert real.result[key] == dry.result[key]
    assert (rerun.result["action"], rerun.result["changed"]) == ("none", False)
    assert not rerun.result.get("diff")
    case.assert_reached(stage, real.objects)
    return dry, real, rerun


@having("create")
def test_create(lives, life, module):
    case, steps = lives(life)
    resource = case.resource
    dry, real, rerun = check_stage(case, steps, "create")
    if resource.create == "create":
        assert (dry.objects, real.result["diff"]["before"]) == ([], {})
        assert case.create.keys() - set(case.hidden) <= set(real.result["diff"]["after"])
    gets_an_id = resource.create == "create" and "id" in declarations.options(module).keys() - case.create.keys()
    for key in resource.keys_in_result():
        returned = [real.result[key], rerun.result[key]]
        assert resource.keys_of(returned) == resource.keys_of(real.objects) * 2
        assert real.result[key].get("region") == (None if resource.service == "keystone" else "RegionOne")
        assert not gets_an_id or "known after apply" in dry.result[key]["id"]


@having("change")
def test_change(lives, life, module):
    case, steps = lives(life)
    dry, real, _rerun = check_stage(case, steps, "change")
    case.assert_reached("create", dry.objects)
    if case.resource.key == "id":
        assert (real.objects[0]["id"] == real.before[0]["id"]) == (case.resource.change == "update")
    diff = real.result["diff"]
    shown = case.diff or {option: value for option, value in case.change.items() if option not in case.hidden}
    assert diff["after"] == shown
    assert sorted(diff["before"]) == sorted(set(real.result["changed_options"]) - set(case.hidden)) == sorted(shown)
    assert all(diff["before"][option] != value for option, value in shown.items())


@having("delete")
def test_delete(lives, life, module):
    case, steps = lives(life)
    _dry, real, _rerun = check_stage(case, steps, "delete")
    assert real.result["diff"]["before"]
    if case.deleted is None:
        assert real.result["diff"]["after"] == {}
        assert not set(case.resource.keys_in_result()) & set(real.result)
