"""Random plays over every resource: the plan is what the run then does, or it says that it does not know."""

import json
import os
import random
import re

import pytest
from support import declarations
from support.cases import CASES, RESOURCES, Parents
from support.playbooks import Ansible, task
from support.sandbox import unique
from support.seeds import SEED

# The resources take turns, so that enough plays cover all. The default ones are spread over the services.
COUNT = int(os.environ.get("PLAN_SEEDS", 0))
PLAYS = [
    (sorted(CASES)[(n + SEED) % len(CASES)], n // len(CASES) + SEED) for n in (range(COUNT) or range(1, len(CASES), 11))
]
UNKNOWN = "(known after apply"


@pytest.fixture(scope="module")
def parents(sandbox):
    return Parents(sandbox.new_project())


def using(chance, variable, key):
    """A task that uses a registered result in a name, a number, a condition or a loop. Some rest on unknown values."""
    name, exists = unique("n"), f"{variable}.{key} is defined"
    keywords, options = chance.choice(
        [
            ({"when": f"{variable} is changed"}, {"name": name}),
            ({"when": f"{variable}.resource.id is string"}, {"name": f"{name}-{{{{ {variable}.resource.id }}}}"}),
            (
                {"when": f"{variable}.action is defined"},
                {"name": name, "mtu": f"{{{{ 1300 + {variable}.changed_options | length }}}}"},
            ),
            ({"loop": f"{{{{ ({variable}.changed_options | default([]))[:2] }}}}"}, {"name": f"{name}-{{{{ item }}}}"}),
            (
                {"when": exists},
                {"name": name, "description": f"since {{{{ {variable}.{key}.created_at | default('') }}}}"},
            ),
            ({"when": [exists, f"{variable}.{key}.created_at | default('') is match('2')"]}, {"name": name}),
            (
                {"when": exists},
                {"name": name, "mtu": f"{{{{ 1300 + {variable}.{key}.revision_number | default(0) | int }}}}"},
            ),
        ]
    )
    return task("network", keywords, **options)


def random_play(chance, case):
    resource, module = case.resource, case.module
    stages = [
        "create",
        *(chance.choice(list(resource.stages)) for _each in range(2)),
        *(["delete"] if resource.delete else []),
    ]
    tasks, exists = [], False
    for number, stage in enumerate(stages):
        if stage == "change" and not exists:
            stage = "create"
        exists = stage != "delete"
        tasks.append(case.task(stage, {"register": f"r{number}", "ignore_errors": True}, cloud=case.cloud))
        if resource.info and chance.random() < 0.5:
            options = declarations.options(f"{module}_info")
            tasks.append(
                task(f"{module}_info", cloud=case.cloud, **{k: v for k, v in case.identity.items() if k in options})
            )
        if chance.random() < 0.4:
            tasks.append(using(chance, f"r{number}", declarations.result_key(module) or "resource"))
    return tasks


def differences(planned, real, path=""):
    """Where the first is neither the second nor unknown. A key that only one of them has is no prediction."""
    if isinstance(planned, str) and UNKNOWN in planned:
        parts = re.split(r"\(known after apply[^)]*\)", planned)
        if any(parts) and not re.fullmatch(".*".join(map(re.escape, parts)), str(real)):
            yield f"{path}: {planned!r} cannot become {real!r}"
    elif isinstance(planned, dict) and isinstance(real, dict):
        for key in planned.keys() & real.keys():
            yield from differences(planned[key], real[key], f"{path}.{key}")
    elif isinstance(planned, list) and isinstance(real, list) and _may_grow_into(planned, real, path):
        for item in planned:
            yield from min((list(differences(item, other, f"{path}[]")) for other in real), key=len)
    elif planned != real:
        yield f"{path}: planned {planned!r}, but got {real!r}"


def _may_grow_into(planned, real, path):
    """A planned share has one export location, so that a later task can use the first. The back end may make more."""
    return len(planned) == len(real) or (path.endswith(".export_locations") and len(planned) < len(real))


def test_differences_are_seen():
    planned = {"a": f"x-{UNKNOWN})", "b": [1, f"{UNKNOWN})"], "c": [{"d": 1}], "e": [], "f": f"{UNKNOWN})"}
    real = {"a": "y-1", "b": [2, 1], "c": [{"d": 2}], "e": [1], "f": [3]}
    assert sorted(text.split(":")[0] for text in differences(planned, real)) == [".a", ".c[].d", ".e"]


@pytest.mark.parametrize(("module", "seed"), PLAYS)
def test_a_plan_is_right_or_says_that_it_is_not(parents, tmp_path, case, module, seed):
    tasks = random_play(random.Random(f"{module} {seed}"), case)
    ansible, seen = Ansible(parents.project, tmp_path), []
    for check in (True, False):
        env = {"ANSIBLE_CALLBACKS_ENABLED": "converge.openstack.plan", "CONVERGE_PLAN_JSON": "plan.json"}
        seen.append((ansible.play(*tasks, check=check, env=env), json.loads((tmp_path / "plan.json").read_text())))
    (dry, plan), (real, applied) = seen

    def own(run):
        """The results of the resource's own tasks, which use no template and so are always foreseen."""
        results = (result for result in run.results if "results" not in result)
        return [r for r in results if not (r.get("resource", {}).get("name") or "").startswith("n-")]

    keys = {
        "failed",
        *declarations.returns(module),
        *(declarations.returns(f"{module}_info") if RESOURCES[module].info else ()),
    }
    problems = [
        f"task {number}{text}"
        for number, (first, second) in enumerate(zip(own(dry), own(real), strict=True))
        for text in differences(*({key: result.get(key) for key in keys} for result in (first, second)))
    ]
    if plan["complete"]:
        actual = [{**change, "id": None, "dry_run": True, "certain": True} for change in applied["changes"]]
        for change in plan["changes"]:
            stated = {**change, "id": None, "certain": True, "removes": [gone["kind"] for gone in change["removes"]]}
            following = actual and {**actual[0], "removes": [gone["kind"] for gone in actual[0]["removes"]]}
            if not (found := list(differences(stated, following, "change"))):
                del actual[0]
            elif change["certain"]:
                problems += found
        problems += [f"not planned: {change}" for change in actual]
    assert applied["changes"]
    assert not problems, "\n".join([module, *problems])
