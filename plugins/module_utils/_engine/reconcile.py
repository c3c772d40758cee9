"""The one way through a task: find the object, plan, apply, wait, and tell what came of it."""

from __future__ import annotations

import contextlib
import dataclasses

from .._cloud.errors import Failure
from .._schema.fallout import Subject
from .._schema.graph import Graph
from .._schema.plan import Action, Plan, plan_for
from .._schema.resource import Machine, Resource
from .._services.kind import Obj, Phase
from .._store.live import sentence
from .._store.unknown import NotKnownYet, is_unknown
from . import refusals, twins
from .creating import checked_creation, create
from .deleting import make_absent
from .describing import outdated_as_json
from .doubting import doubtful_outcome, is_only_a_doubt
from .finding import check_parents
from .outcome import ChangeRecord, Outcome
from .permissions import explained, warn_of_lacking_role
from .progress import Progress
from .replacing import can_replace, clear_predecessors, replace, retire_predecessors
from .supervisor import Supervisor
from .updating import update


def reconcile(resource: Resource, graph: Graph, supervisor: Supervisor) -> Outcome:
    """Make the object as the task states it. A `Failure` is returned in the outcome, and not raised."""
    store, progress = resource.store, Progress(resource, graph, supervisor)
    try:
        refusals.refuse_ambiguous_none(resource)
        progress.found = found = progress.take(supervisor.find(resource))
        if unknown := resource.task.unknown_options:
            raise NotKnownYet(f"Only the real run will know {' and '.join(unknown)}.")
        if resource.is_absent:
            make_absent(progress)
        else:
            clear_predecessors(progress)
            _make_present(progress)
            retire_predecessors(progress)
            if progress.live:
                progress.live = {**progress.live, **store.details(resource.kind, progress.live)}
        outcome = _outcome(progress)
    except Failure as error:
        if is_only_a_doubt(progress, error):
            return doubtful_outcome(progress, error)
        return _failed(progress, explained(resource, error))
    if resource.is_absent and not found:
        warn_of_lacking_role(resource, "it may not see what it is to delete")
    elif store.is_only_planning and outcome.change.is_a_change:
        warn_of_lacking_role(resource, "the real run may be refused")
    if outcome.change.is_a_change and (subject := progress.found or progress.live):
        store.outdate_notes(resource.kind, subject)
    return outcome


def _make_present(progress: Progress) -> None:
    resource, kind, live = progress.resource, progress.kind, progress.live
    if live and _must_settle(progress, live) and progress.settle() is None and resource.given_id:
        raise Failure(sentence(f"{kind.describe(live)} was being deleted, and is gone."))
    progress.found = live = progress.live
    if live is None:
        wanted = resource.resolve(None)
        progress.intended = plan_for(resource.fields, wanted, None)
        try:
            creation = checked_creation(resource, wanted)
        except Failure:  # what is in the way may be the very object, as with a listener's port
            if not (twin := twins.found_meanwhile(progress)):
                raise
            return twins.take_over(progress, twin)
        progress.begin(creation)
        return create(progress, creation, wanted)
    if kind.phase(live) is Phase.FAILED:
        _refuse_unless_repairable(progress, live)
    progress.intended = plan = progress.compare(live)
    outdated = resource.outdated(live) if isinstance(resource, Machine) else []
    refusals.refuse_clearing_by_accident(resource, plan, live)
    if plan.changes:
        check_parents(resource, live)
    sure = plan.without_doubtful_replacement()
    if sure.action is not plan.action and not can_replace(progress, plan, live):
        options = " and ".join(change.field.name for change in plan.changes if change not in sure.changes)
        resource.warn(f"The real run fails unless {options} turns out as the task says: it cannot change in place.")
        progress.store.operation.gaps.append(
            f'{kind.label} "{resource.title(live)}" may need another {options}, which fails the run'
        )
        plan = sure
    if plan.action is Action.REPLACE:  # the new object is made from the task, and so is up to date
        return replace(progress, dataclasses.replace(plan, changes=(*plan.changes, *outdated)), live)
    wanted, progress.outdated = resource.resolve(live), outdated
    refusals.check_update(resource, plan, wanted, live)
    progress.begin(plan)
    return update(progress, wanted)


def _refuse_unless_repairable(progress: Progress, live: Obj) -> None:
    resource, kind, advice = progress.resource, progress.kind, ""
    if isinstance(resource, Machine) and resource.has_never_run(live):
        resource.allow_replace |= progress.supervisor.owns(live)
        if resource.allow_replace:
            return
        advice = " It has never run. Set allow_replace: true to make it again."
    elif kind.updates_repair or isinstance(resource, Machine):
        action = progress.compare(live).action
        if action is Action.REBUILD or (action is Action.UPDATE and kind.updates_repair):
            return
    raise Failure(f"{progress.store.failure(kind, live, f'is in state {kind.state(live)}')}{advice}")


def _must_settle(progress: Progress, live: Obj) -> bool:
    phase = progress.kind.phase(live)
    if phase is not Phase.BUSY:
        return phase is Phase.DELETING
    awaits_readiness = progress.resource.waits and not progress.kind.is_busy_but_whole(live)
    return awaits_readiness or bool(progress.compare(live).changes)


def _outcome(progress: Progress) -> Outcome:
    live, change = progress.live, progress.as_record()
    whole, connection = {**(live or {}), **progress.shown_once}, progress.store.operation.connection
    for secret in (whole.get(key) for key in progress.kind.secret_keys if not is_unknown(whole.get(key))):
        connection.secrets.add(secret)
        connection.secrets_in_results.add(secret)
    results = progress.resource.results(whole) if live else {}
    if isinstance(progress.resource, Machine):
        results["outdated"] = outdated_as_json(change)
    return Outcome(change, results, progress.found, live)


def _failed(progress: Progress, error: Failure) -> Outcome:
    resource, intended = progress.resource, None
    if progress.store.is_only_planning and progress.intended:
        progress.plan = progress.intended
        with contextlib.suppress(Failure):
            intended = progress.as_record()
    if not progress.store.operation.written:
        progress.plan, progress.description = Plan(Action.NONE), {}
    if progress.live:
        latest = progress.store.last_seen.get((progress.kind, progress.live["id"]), progress.live)
        progress.live = latest and {**progress.live, **latest}
    subject = Subject(resource.module, resource.typed_name, None)
    outcome = Outcome(
        ChangeRecord(progress.plan.action, subject, removed=tuple(resource.removed)), found=progress.found
    )
    with contextlib.suppress(Failure):  # the first failure matters more than the trouble of describing the object
        outcome = _outcome(progress)
    return dataclasses.replace(
        outcome, change=dataclasses.replace(outcome.change, has_failed=True), error=error, intended=intended
    )
