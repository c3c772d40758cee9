"""Runs one task, the same way in Ansible's worker and in an ordinary module."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from .._cloud.connection import Connection
from .._cloud.errors import Failure
from .._cloud.operation import Operation
from .._cloud.run_folder import Cache, RunFolder
from .._cloud.waiting import Deadline
from .._reconcile.container_fields import refuse_oversized
from .._reconcile.fields import Values
from .._reconcile.live_cloud import LiveCloud, Note
from .._reconcile.planned_cloud import PlannedCloud
from .._reconcile.task import Mode, Task
from .._services.keystone import enter_project
from .options import argument_rules, secrets_of
from .turns import place_of, turn

NOTES = "notes"  # the file in the run's folder that holds what dry runs have planned


@dataclass
class Outcome:
    result: Values
    new_notes: list[Note]


def run_task(task: Task, params: Values, mode: Mode, cache: Cache, deadline: Deadline, notes: list[Note]) -> Outcome:
    """If `cache` is the run's folder, the notes are read and added there. Otherwise the caller keeps them."""
    outcome = Outcome({"changed": False}, [])
    secrets = secrets_of(params, argument_rules(task)["argument_spec"])
    if report := deadline.report:
        deadline.report = lambda line: report(secrets.mask(line))
    operation = None
    try:
        identity = prepare(task, params)
        operation = Operation.start(Connection(params, cache, deadline, secrets), deadline)
        enter_project(operation, task.project(params))
        with turn(cache, identity, place_of(operation), deadline):
            if isinstance(cache, RunFolder):
                notes = cache.entries(NOTES)
            cloud = PlannedCloud(operation, notes) if mode.check else LiveCloud(operation)
            task.run(cloud, params, outcome.result, mode)
            if mode.check or notes:
                outcome.new_notes = cloud.new_notes
            if isinstance(cache, RunFolder):
                cache.append(NOTES, outcome.new_notes)
    except Exception as error:
        outcome.result.update(failure(error, secrets.mask), changed=bool(operation and operation.written))
    if warnings := [*outcome.result.pop("warnings", ()), *(operation.warnings if operation else ())]:
        outcome.result["warnings"] = [secrets.mask(warning) for warning in dict.fromkeys(warnings)]
    return outcome


def prepare(task: Task, params: Values) -> object:
    refuse_oversized(params)
    for option in ("timeout", "api_timeout"):
        if params[option] is not None and params[option] < 1:
            raise Failure(f"Invalid {option}: it must be at least 1 second, not {params[option]}.")
    return task.prepare(params)


def failure(error: Exception, mask: Callable[[str], str]) -> Values:
    if isinstance(error, Failure):
        return {"failed": True, "msg": mask(str(error))}
    import traceback

    # A bug is reported as a result too, so that the result still says whether anything was written.
    return {
        "failed": True,
        "msg": mask(f"converge.openstack met something it did not expect: {type(error).__name__}: {error}"),
        "exception": mask("".join(traceback.format_exception(error))),
    }
