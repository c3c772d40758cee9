"""Changes an object one step at a time, and plans again against what each step has left."""

from __future__ import annotations

import contextlib

from .._cloud.errors import CloudError, Failure, Refused, Unclear, doing
from .._cloud.retry import backoff
from .._cloud.waiting import Wait
from .._schema.fields import UNREPORTED, Field, Integer, Updater
from .._schema.options import Values
from .._schema.plan import Action, Change, Plan, plan_for, predicted
from .._schema.resource import Resource
from .._services.kind import Obj, Phase
from .._store.live import Stale
from .lookalikes import removals_first
from .progress import MAX_ATTEMPTS, Progress
from .refusals import describe_changes


def update(progress: Progress, wanted: Values, *, is_new: bool = False) -> None:
    resource, store, kind = progress.resource, progress.store, progress.kind
    wanted = dict(wanted)
    # Only a size that is new or is being raised can have been rounded. Any other that is too large is to be shrunk.
    raised = {c.field for c in progress.plan.changes if isinstance(c.before, int) and c.before < (c.after or 0)}
    prepared: set[Updater | None] = set()
    taken: set[Updater | None] = set()
    failures: dict[Updater | None, Failure] = {}
    attempts = 0
    while (live := progress.live) and (
        plan := plan_for(resource.fields, wanted, live).without_doubtful_replacement()
    ).changes:
        if rounded := [c for c in plan.changes if _is_rounded_up(c) and (is_new or c.field in raised)]:
            _accept_rounding(progress, live, rounded[0], wanted)
            continue
        step = _next_field(resource, plan, live).update
        changes = [change for change in plan.changes if change.field.update is step]
        if plan.action is Action.REPLACE:
            raise _came_out_otherwise(progress, live, [change for change in plan.changes if change.needs_replacement])
        removals = [] if step in prepared else removals_first(changes)
        changes = removals or changes
        if step in taken:
            if step in failures or not kind.keeps_reasons:
                raise failures.get(step) or _came_out_otherwise(progress, live, changes)
            # A service may call an object ready a moment before it stores the change, as an older Manila does a size.
            failures[step] = _came_out_otherwise(progress, live, changes)
            progress.await_outcome(live, is_current=False)
            continue
        store.announce(kind, live, [change.field.name for change in changes])
        try:
            with doing(f"change {', '.join(change.field.name for change in changes)} of {kind.describe(live)}"):
                reply = step(resource, live, changes) if step else store.update(kind, live, _body(changes))
        except (Stale, Unclear) as error:
            attempts += 1
            _pause_after(progress, error, attempts)
            progress.await_outcome(live, is_current=False)
            continue
        except Refused as error:
            attempts += 1
            if (
                error.status in (400, 404, 409)
                and attempts < MAX_ATTEMPTS
                and _was_overtaken(progress, wanted, changes)
            ):
                continue
            raise
        (prepared if removals else taken).add(step)
        for change in changes:
            if change.field.write_only:  # no read would show that it is done
                del wanted[change.field]
        outcome = store.expect(kind, reply or live, predicted(changes))
        is_done = not resource.waits and not removals and len(changes) == len(plan.changes)
        if is_done:
            progress.take((reply and outcome) or store.get(kind, live))
        else:
            progress.await_outcome(outcome, is_current=reply is not None)
        if progress.live:  # `enrich` may have filled in what the server would, such as the subnet of a new address
            store.expect(kind, progress.live, {})
        if is_done:
            return


def _was_overtaken(progress: Progress, wanted: Values, changes: list[Change]) -> bool:
    """Whether the values have changed since they were read. Another run may have added the same rule or interface."""
    with contextlib.suppress(Failure):  # the refusal says more
        if live := progress.live and progress.take(progress.store.get(progress.kind, progress.live)):
            compared = ((change, change.field.current(wanted[change.field], live)) for change in changes)
            return any(now is not UNREPORTED and c.field.key(now) != c.field.key(c.before) for c, now in compared)
    return False


def _next_field(resource: Resource, plan: Plan, live: Obj) -> Field:
    if plan.action is Action.REBUILD:
        # The guest should find at its first boot all that a new one would. A failed object takes nothing else first.
        rebuilding = plan.deciding
        earlier = [change for change in plan.changes if change not in rebuilding and not change.field.after_creation]
        return (earlier if earlier and resource.kind.phase(live) is not Phase.FAILED else rebuilding)[0].field
    # A mark reaches its place before it leaves the description, so that the object is never without one.
    field, first = resource.mark_field, resource.interim_mark_field
    return field if field and first and first.has_marks(live) and plan.change_of(field) else plan.changes[0].field


def _body(changes: list[Change]) -> Obj:
    return {key: value for c in changes for key, value in c.field.body(c.after, c.before).items()}


def _is_rounded_up(change: Change) -> bool:
    field = change.field
    return (
        isinstance(field, Integer)
        and field.may_be_rounded_up
        and isinstance(change.before, int)
        and change.before > change.after
    )


def _accept_rounding(progress: Progress, live: Obj, change: Change, wanted: Values) -> None:
    name = change.field.name
    progress.resource.warn(
        f"The back end has rounded the {name} of {progress.kind.describe(live)} up from {change.after} to "
        f"{change.before}. Write {name}: {change.before} in the task, or its next run will fail."
    )
    del wanted[change.field]


def _pause_after(progress: Progress, error: CloudError, attempts: int) -> None:
    deadline = progress.store.operation.deadline
    if attempts >= MAX_ATTEMPTS or deadline.remaining <= 0:
        raise error
    Wait(deadline, "another attempt").pause(str(error), backoff(attempts - 1))


def _came_out_otherwise(progress: Progress, live: Obj, changes: list[Change]) -> Failure:
    kind, what = progress.kind, describe_changes(progress.resource, changes)
    problem = f"is {kind.state(live)}, but {kind.service.name} did not change {what}"
    if changes[0].needs_replacement:
        problem = f"is not as the task asks, and cannot change {what} in place"
    return progress.store.failure(kind, live, problem, this_task_only=True)
