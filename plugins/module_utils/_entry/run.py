"""Runs one task, the same way in Ansible's worker and in an ordinary module."""

from __future__ import annotations

import uuid
from collections.abc import Callable
from dataclasses import dataclass, field

from .._cloud.connection import Connection
from .._cloud.errors import Failure
from .._cloud.operation import Operation
from .._cloud.run_folder import Cache, RunFolder
from .._cloud.secrets import Secrets
from .._cloud.waiting import Deadline
from .._modules.module import Mode, Module
from .._schema.container_fields import refuse_oversized
from .._schema.options import Params
from .._services.keystone import enter_project
from .._store.live import LiveStore
from .._store.notes import Note, Notes
from .._store.planned import PlannedStore
from .._store.unknown import each_text
from .options import argument_rules, connection_options, secrets_of
from .turns import place_of, turn

JOURNAL = "journal"  # the file in the run's folder that the `plan` callback reads


@dataclass
class TaskResult:
    result: Params
    # For the caller to pass on, where the task could not reach the run's folder:
    new_notes: list[Note] = field(default_factory=list)
    changes: list[Params] = field(default_factory=list)


def run_task(
    task: Module, params: Params, mode: Mode, cache: Cache, deadline: Deadline, notes: Notes, *, no_log: bool = False
) -> TaskResult:
    """`notes` are those of earlier tasks, and this one's are added to them."""
    done, task_id = TaskResult({"changed": False}), uuid.uuid4().hex
    secrets = secrets_of(params, argument_rules(task)["argument_spec"])
    if report := deadline.report:
        deadline.report = lambda line: report(secrets.mask(line))

    def record(key: str, change: Params) -> None:
        if change["action"] != "none" or any(entry["key"] == f"{task_id} {key}" for entry in reversed(done.changes)):
            entry = {**_fit_to_publish(change, no_log=no_log), "dry_run": mode.check, "key": f"{task_id} {key}"}
            done.changes.append(entry)
            if isinstance(cache, RunFolder):
                cache.append(JOURNAL, [entry])

    operation = None
    try:
        identity = prepare(task, params)
        operation = Operation.start(Connection(connection_options(task, params), cache, deadline, secrets), deadline)
        store = PlannedStore(operation, notes.branch()) if mode.check else LiveStore(operation)
        enter_project(operation, task.project(params), needs_project=task.needs_project, as_planned=store.embedded)
        with turn(cache, identity, place_of(operation) if task.needs_project else [], deadline):
            task.run(store, params, done.result, Mode(mode.check, mode.diff, record))
            if mode.check or notes:
                done.new_notes = store.new_notes
                for note in store.new_notes:
                    notes.add(note)
    except Exception as error:
        done.result.update(failure(error, secrets.mask), changed=bool(operation and operation.written))
    if warnings := operation and operation.warnings:
        done.result["warnings"] = [secrets.mask(warning) for warning in dict.fromkeys(warnings)]
    return done


def _fit_to_publish(change: Params, *, no_log: bool) -> Params:
    """A plan is passed around, so it hides even a metadata value whose key sounds like a secret."""
    if no_log:
        removes = [{**gone, "name": None, "id": None} for gone in change["removes"]]
        nothing: Params = {"name": None, "id": None, "options": [], "before": {}, "after": {}, "lines": []}
        return {**change, **nothing, "removes": removes, "hidden": True}
    inside = [value for side in (change["before"], change["after"]) for value in side.values()]
    secrets = Secrets()
    secrets.learn(inside)
    shown = {key: each_text(change[key], secrets.mask) for key in ("before", "after", "lines", "removes")}
    return {**change, **shown, "hidden": False}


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
