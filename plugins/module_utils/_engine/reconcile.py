"""The one way through a task: find the object, plan, apply, wait, and tell what came of it."""

from __future__ import annotations

import contextlib
from collections.abc import Callable

from .._cloud.errors import Failure
from .._schema.graph import Graph
from .._schema.plan import Action, Plan
from .._schema.resource import Resource
from .._services.kind import Obj, Phase
from .._store.live import sentence
from .._store.unknown import NotKnownYet
from . import refusals
from .creating import checked_creation, create
from .deleting import make_absent
from .describing import lines_of
from .doubting import doubtful_outcome, is_only_a_doubt
from .finding import check_parents, find
from .outcome import Outcome, identified
from .permissions import explained, warn_of_lacking_role
from .progress import Progress
from .replacing import can_replace, replace
from .updating import update


def reconcile(
    resource: Resource, graph: Graph, record: Callable[[Outcome], None], vet: Callable[[Obj], None] | None = None
) -> Outcome:
    """Make the object as the task states it. A `Failure` is returned in the outcome, and not raised.

    `record` gets the outcome so far, as a failed one, before the first write: the task may be killed at any moment.
    `vet` sees the object that was found, before any write, and may refuse it.
    """
    store = resource.store
    progress = Progress(resource, graph, lambda begun: None if store.is_only_planning else record(_unfinished(begun)))
    resource.warn_of_risky_values(resource.options)
    try:
        if (found := progress.take(find(resource))) and vet:
            vet(found)
        if resource.unknown_options:
            raise NotKnownYet(f"Only the real run will know {' and '.join(resource.unknown_options)}.")
        if resource.is_absent:
            make_absent(progress)
        else:
            _make_present(progress)
            if progress.live:
                progress.live = {**progress.live, **store.details(resource.kind, progress.live)}
        outcome = _outcome(progress)
    except Failure as error:
        if is_only_a_doubt(progress, error):
            return doubtful_outcome(progress, error)
        return _failed(progress, explained(resource, error))
    if resource.is_absent and not found:
        warn_of_lacking_role(resource, "it may not see what it is to delete")
    elif store.is_only_planning and outcome.action is not Action.NONE:
        warn_of_lacking_role(resource, "the real run may be refused")
    if outcome.action is not Action.NONE and (subject := progress.found or progress.live):
        store.outdate_notes(resource.kind, subject)
    return outcome


def _make_present(progress: Progress) -> None:
    resource, kind, live = progress.resource, progress.kind, progress.live
    if live and _must_settle(progress, live) and progress.settle() is None and resource.given_id:
        raise Failure(sentence(f"{kind.describe(live)} was being deleted, and is gone."))
    progress.found = live = progress.live
    if live is None:
        wanted = resource.resolve(None)
        progress.begin(checked_creation(resource, wanted))
        return create(progress, progress.plan, wanted)
    has_failed = kind.phase(live) is Phase.FAILED
    if has_failed and not (kind.updates_repair and progress.compare(live).action is Action.UPDATE):
        raise progress.store.failure(kind, live, f"is in state {kind.state(live)}")
    plan = progress.compare(live)
    if plan.changes:
        check_parents(resource, live)
    sure = plan.without_doubtful_replacement()
    if sure.action is not plan.action and not can_replace(progress, plan, live):
        options = " and ".join(change.field.name for change in plan.changes if change not in sure.changes)
        resource.warn(f"The real run fails unless {options} turns out as the task says: it cannot change in place.")
        plan = sure
    if plan.action is Action.REPLACE:
        return replace(progress, plan, live)
    wanted = resource.resolve(live)
    refusals.check_update(resource, plan, wanted, live)
    progress.begin(plan)
    return update(progress, wanted)


def _must_settle(progress: Progress, live: Obj) -> bool:
    phase = progress.kind.phase(live)
    if phase is not Phase.BUSY:
        return phase is Phase.DELETING
    awaits_readiness = progress.resource.waits and not progress.kind.is_busy_but_whole(live)
    return awaits_readiness or bool(progress.compare(live).changes)


def _outcome(progress: Progress) -> Outcome:
    resource, live = progress.resource, progress.live
    outcome = _described(progress)
    outcome.results = resource.results({**live, **progress.shown_once}) if live else {}
    return outcome


def _described(progress: Progress) -> Outcome:
    resource, plan, is_new = progress.resource, progress.plan, progress.plan.action is Action.CREATE
    resource.lookup.labels_are_worth_a_request = plan.action is not Action.NONE
    subject = progress.live or progress.found
    before = progress.shown({} if is_new else {change.field: change.before for change in plan.changes})
    after = progress.shown({change.field: change.after for change in plan.changes})
    fields = [change.field for change in plan.changes if not (is_new and change.field.name == "name")]
    deciding = [change for change in plan.changes if change.needs_replacement or plan.action is not Action.REPLACE]
    return Outcome(
        action=plan.action,
        subject=identified(resource, subject) if subject else _unfound(resource),
        changed_options=[change.field.name for change in plan.changes],
        before=progress.description or before,
        after=after,
        lines=[line for f in fields for line in lines_of(f, before.get(f.name), after[f.name], is_new=is_new)],
        removed=progress.removed,
        found=progress.found,
        object=progress.live,
        named_ids=resource.lookup.named_ids,
        is_certain=not deciding or any(change.is_certain for change in deciding),
    )


def _unfinished(progress: Progress) -> Outcome:
    outcome = _described(progress)
    outcome.error = Failure("The task did not finish.")
    return outcome


def _failed(progress: Progress, error: Failure) -> Outcome:
    if not progress.store.operation.written:
        progress.plan, progress.description = Plan(Action.NONE), {}
    if progress.live:
        latest = progress.store.last_seen.get((progress.kind, progress.live["id"]), progress.live)
        progress.live = latest and {**progress.live, **latest}
    outcome = Outcome(progress.plan.action, _unfound(progress.resource), removed=progress.removed)
    with contextlib.suppress(Failure):  # the first failure matters more than the trouble of describing the object
        outcome = _outcome(progress)
    outcome.error = error
    return outcome


def _unfound(resource: Resource) -> dict[str, str | None]:
    return {"kind": resource.module, "name": resource.typed_name, "id": None}
