"""Runs one task, the same way in Ansible's worker and in an ordinary module."""

from __future__ import annotations

import uuid
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, cast

from .._cloud.connection import Connection
from .._cloud.errors import Failure, LoginRefused
from .._cloud.operation import Operation
from .._cloud.run_folder import Cache, RunFolder
from .._cloud.waiting import Deadline
from .._engine.outcome import ChangeRecord
from .._modules.module import Mode, Module
from .._modules.quotas.reporting import without_names
from .._schema.container_fields import refuse_oversized
from .._schema.options import Params
from .._schema.spellings import printable
from .._services.keystone import enter_project
from .._store.live import LiveStore
from .._store.notes import ANY_MODULE, Note, Notes, unseen_write
from .._store.planned import PlannedStore
from .._store.unknown import each_text, is_unknown
from .journal_entries import fit_to_publish, refusal_of_a_task
from .options import argument_rules, connection_options, secrets_of
from .planned_logins import why_it_may_work_later
from .turns import place_of, turn

JOURNAL = "journal"  # the file in the run's folder that the `plan` callback reads
GAPS = "gaps"  # the same for the reasons why the journal may lack changes

FACTS = "facts"  # the same for what is about a whole task, such as its quotas


@dataclass
class TaskResult:
    result: Params
    # For the caller to pass on, where the task could not reach the run's folder:
    new_notes: list[Note] = field(default_factory=list)
    changes: list[Params] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)
    facts: list[Params] = field(default_factory=list)


def run_task(
    task: Module, params: Params, mode: Mode, cache: Cache, deadline: Deadline, notes: Notes, *, no_log: bool = False
) -> TaskResult:
    """`notes` are those of earlier tasks, and this one's are added to them."""
    done, task_id = TaskResult({"changed": False}), uuid.uuid4().hex
    secrets = secrets_of(params, argument_rules(task)["argument_spec"])
    if report := deadline.report:
        deadline.report = lambda line: report(printable(secrets.mask(line)))
    recorded: set[str] = set()
    operation: Operation | None = None

    def shown(message: str) -> str:
        return "\n".join(map(printable, secrets.mask(message).split("\n")))

    def without_copied_secrets(data: Any) -> Any:
        return each_text(data, operation.connection.secrets_in_results.mask) if operation else data

    def record(key: str, change: ChangeRecord) -> None:
        if change.is_a_change or change.outdated or change.refusals or key in recorded:
            recorded.add(key)
            change = replace(change, refusals=tuple(map(shown, change.refusals)))
            entries = [
                {
                    **fit_to_publish(part, no_log=no_log),
                    "dry_run": mode.check or part.is_only_planned,
                    "key": f"{task_id} {key} {number}",
                }
                for number, part in enumerate(change.as_far_as_it_came())
            ]
            entries = without_copied_secrets(entries)
            done.changes += entries
            if isinstance(cache, RunFolder):
                cache.append(JOURNAL, entries)

    def publish(facts: Params) -> None:
        done.facts.append(each_text(without_names(facts) if no_log else facts, secrets.mask))

    parsed, gaps = None, []
    try:
        parsed = prepare(task, params)
        if not (mode.check or notes) and is_unknown(params.get("name")):
            raise Failure(
                f'The name "{params["name"]}" cannot be told from a value that a dry run has only planned. '
                "If an object has that name, give its id."
            )
        operation = Operation.start(Connection(connection_options(task, params), cache, deadline, secrets), deadline)
        store = PlannedStore(operation, notes.branch()) if mode.check else LiveStore(operation)
        project, domain = task.project(params), task.project_domain(params)
        enter_project(operation, project, domain, needs_project=task.needs_project, as_planned=store.embedded)
        with turn(cache, task.identity(parsed), place_of(operation) if task.needs_project else [], deadline):
            task.run(store, parsed, done.result, Mode(mode.check, mode.diff, record, publish))
            if mode.check or notes:
                done.new_notes = store.new_notes
                for note in store.new_notes:
                    notes.add(note)
    except Exception as error:
        is_at_login = mode.check and operation is None and isinstance(error, LoginRefused)
        if reason := is_at_login and why_it_may_work_later(cast(LoginRefused, error), params, notes):
            gaps.append(f"a task {reason}, so it could not be planned")
            done.result.update(
                task.unplanned_result(parsed), warnings=[shown(f"This task {reason}, so it was not planned.")]
            )
            if done.result["changed"]:
                notes.add(unseen := unseen_write(ANY_MODULE))
                done.new_notes = [unseen]
            if "changes" in done.result:
                done.result["incomplete_because"] = gaps
        else:
            done.result.update(failure(error, shown), changed=bool(operation and operation.written))
            if mode.check and not any("refused" in entry for entry in done.changes):
                record("task", refusal_of_a_task(done.result["msg"]))
    done.result.update(
        {key: without_copied_secrets(done.result[key]) for key in ("diff", "changes") if key in done.result}
    )
    if "errors" in done.result:
        done.result["errors"] = list(map(secrets.mask, done.result["errors"]))
    if warnings := operation and operation.warnings:
        done.result["warnings"] = [printable(secrets.mask(warning)) for warning in dict.fromkeys(warnings)]
    if no_log and done.result.get("warnings"):  # Ansible prints them even so
        done.result["warnings"] = ["A task with no_log has a warning. To read it, run the task without that."]
    for gap in dict.fromkeys(operation.gaps if operation else gaps):
        done.gaps.append("a task with no_log could not be fully planned" if no_log else secrets.mask(gap))
    if isinstance(cache, RunFolder):
        cache.append(GAPS, done.gaps)
        cache.append(FACTS, done.facts)
    return done


def prepare(task: Module, params: Params) -> object:
    refuse_oversized(params)
    for option in ("timeout", "api_timeout"):
        if params[option] is not None and params[option] < 1:
            raise Failure(f"Invalid {option}: it must be at least 1 second, not {params[option]}.")
    return task.parse(params)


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
