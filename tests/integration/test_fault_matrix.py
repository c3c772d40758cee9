"""Each fault at each request of each module's create, change and delete, and a kill after each write.

A seeded sample runs by default. `make faults` sets FAULTS_REPORT, runs all of it and counts the outcomes there.
"""

import itertools
import os
import random

import pytest
from support import proxy as rules
from support.cases import CASES, Parents
from support.direct import Direct
from support.faults import FAULTS, killed_after_a_write
from support.proxy import Proxy

from plugins.module_utils._engine import creating

REPORT = os.environ.get("FAULTS_REPORT")
A_PAGE = "404 as an HTML page"


def sample():
    """For each module, a lost reply to its first write, and another fault at one of its first requests."""
    chance = random.Random(5)
    others = itertools.cycle(chance.sample(sorted(set(FAULTS) - {"lost reply"}), len(FAULTS) - 1))
    for module in CASES:
        yield module, "lost reply", ["write"]
        yield module, next(others), [chance.randrange(4), 0]  # the second is for a task with fewer requests


TRIALS = [(module, fault, range(1000)) for fault in FAULTS for module in CASES] if REPORT else list(sample())


@pytest.fixture(scope="module")
def parents(sandbox):
    return Parents(sandbox.new_project())


@pytest.fixture(autouse=True)
def short_grace(monkeypatch):
    """A creation that never reached the server would otherwise be looked for during ten seconds, each time."""
    monkeypatch.setattr(creating, "ADOPTION_SECONDS", 1.0)


def at(position, fault):
    """The rule for the request with this number, or for the first write."""
    numbers = itertools.count()

    def is_due(exchange):
        return exchange.is_write if position == "write" else next(numbers) == position

    return rules.when(is_due, FAULTS[fault], times=1) if FAULTS[fault] else rules.revoke(is_due)


def is_part_of_a_login(exchange):
    return exchange.is_login or (exchange.service == "keystone" and exchange.is_discovery)


def log_in(direct, case):
    """Faults in the login have a test of their own."""
    if case.resource.delete:
        assert not direct.run(case.task("delete"))["changed"]
    else:
        assert direct.dry().run(case.task("create"))["changed"]


def assert_converged(case, stage, direct):
    case.assert_reached(stage)
    again = direct.run(case.task(stage))
    assert (again["failed"], again["changed"]) == (False, False), again


def count(*words):
    if REPORT:
        with open(REPORT, "a") as report:
            print(*words, sep="\t", file=report)


@pytest.mark.parametrize(
    ("module", "fault", "positions"), TRIALS, ids=[f"{m}-{fault}" for m, fault, _positions in TRIALS]
)
def test_a_fault_loses_and_doubles_nothing(parents, module, fault, positions):
    project, case = parents.project, CASES[module](parents)
    injected = 0
    with Proxy(project.sandbox) as proxy:
        direct = Direct(proxy.cloud(case.cloud))
        log_in(direct, case)
        for position in positions:
            before = injected
            for stage in case.resource.stages:
                rule = at(position, fault)
                proxy.rules, proxy.exchanges = [rule], []
                result = direct.run(case.task(stage))
                proxy.rules = []
                where = (stage, position, [(e.method, e.path, e.status) for e in proxy.exchanges], result.get("msg"))
                if result["failed"]:
                    # What cannot be told from outside: whether a creation is still on its way, and whether a page in
                    # answer to a login is a passing fault or a wrong auth_url. A project's deletion logs in midway.
                    is_login = fault == A_PAGE and any(map(is_part_of_a_login, rule.hits))
                    assert ("Could not log in" if is_login else "A rerun is safe") in result["msg"], where
                    written = [e.method for e in proxy.exchanges if e.is_write and e.reached_the_server]
                    assert written == (["DELETE"] if case.resource.stages[stage] == "replace" else []), where
                    result = direct.run(case.task(stage))
                    outcome = "failed, and the rerun converged"
                else:
                    outcome = "succeeded"
                assert (result["failed"], result["changed"]) == (False, True), where
                assert_converged(case, stage, direct)
                if rule.hits:
                    injected += 1
                    count(fault, outcome)
            if (injected == before) if REPORT else injected:
                break
            if case.resource.lives_once or not case.resource.delete:
                case = CASES[module](parents)
    assert injected


@pytest.mark.parametrize("module", CASES if REPORT or os.environ.get("RESOURCE") else list(CASES)[::3])
def test_runs_that_are_each_killed_after_a_write_still_converge(parents, module):
    project, case = parents.project, CASES[module](parents)
    with Proxy(project.sandbox) as proxy:
        direct = Direct(proxy.cloud(case.cloud))
        log_in(direct, case)
        for stage in case.resource.stages:
            kills = 0
            while killed_after_a_write(direct, proxy, case.task(stage)):
                kills += 1
                assert kills < 10, "each run makes the same write again"
                count("kill after a write", "failed, and the rerun converged")
            assert kills
            assert_converged(case, stage, direct)
