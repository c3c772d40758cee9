"""Runs one task, the same way in Ansible's worker and in an ordinary module."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, dataclass

from .._cloud.connection import Connection
from .._cloud.errors import Failure
from .._cloud.operation import Operation
from .._cloud.run_folder import Cache, RunFolder
from .._cloud.waiting import Deadline
from .._modules.module import Mode, Module
from .._schema.container_fields import refuse_oversized
from .._schema.options import Params
from .._services.keystone import enter_project
from .._store.live import LiveStore
from .._store.notes import Note, Notes
from .._store.planned import PlannedStore
from .options import argument_rules, connection_options, secrets_of
from .turns import place_of, turn

NOTES = "notes"  # the file in the run's folder that holds what dry runs have planned


@dataclass
class TaskResult:
    result: Params
    new_notes: list[Params]  # as JSON


def run_task(
    task: Module, params: Params, mode: Mode, cache: Cache, deadline: Deadline, notes: list[Params]
) -> TaskResult:
    """If `cache` is the run's folder, the notes are read and added there. Otherwise the caller keeps them."""
    outcome = TaskResult({"changed": False}, [])
    secrets = secrets_of(params, argument_rules(task)["argument_spec"])
    if report := deadline.report:
        deadline.report = lambda line: report(secrets.mask(line))
    operation = None
    try:
        identity = prepare(task, params)
        operation = Operation.start(Connection(connection_options(task, params), cache, deadline, secrets), deadline)
        enter_project(operation, task.project(params), needs_project=task.needs_project)
        with turn(cache, identity, place_of(operation), deadline):
            if isinstance(cache, RunFolder):
                notes = cache.entries(NOTES)
            planned = Notes(Note(**note) for note in notes if mode.check)
            store = PlannedStore(operation, planned) if mode.check else LiveStore(operation)
            task.run(store, params, outcome.result, mode)
            if mode.check or notes:
                outcome.new_notes = list(map(asdict, store.new_notes))
            if isinstance(cache, RunFolder):
                cache.append(NOTES, outcome.new_notes)
    except Exception as error:
        outcome.result.update(failure(error, secrets.mask), changed=bool(operation and operation.written))
    if warnings := operation and operation.warnings:
        outcome.result["warnings"] = [secrets.mask(warning) for warning in dict.fromkeys(warnings)]
    return outcome


def prepare(task: Module, params: Params) -> object:
    refuse_oversized(params)
    for option in ("timeout", "api_timeout"):
        if params[option] is not None and params[option] < 1:
            raise Failure(f"Invalid {option}: it must be at least 1 second, not {params[option]}.")
    return task.prepare(params)


def failure(error: Exception, mask: Callable[[str], str]) -> Params:
    if isinstance(error, Failure):
        return {"failed": True, "msg": mask(str(error))}
    import traceback

    # A bug is reported as a result too, so that the result still says whether anything was written.
    return {
        "failed": True,
        "msg": mask(f"converge.openstack met something it did not expect: {type(error).__name__}: {error}"),
        "exception": mask("".join(traceback.format_exception(error))),
    }
