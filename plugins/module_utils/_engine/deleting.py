"""Deletes an object, once it is known what blocks that and what goes with it."""

from __future__ import annotations

from .._cloud.errors import Failure, Refused, doing
from .._cloud.waiting import Wait
from .._schema.plan import Action, Plan, plan_for
from .._schema.reference_fields import OnDelete
from .._services.kind import Keeper, Obj, Phase
from .._store.live import IN_USE_SECONDS
from .dependents import blockers, describe_all, going_along, unlinked
from .finding import check_parents
from .outcome import identified
from .progress import Progress
from .updating import update


def make_absent(progress: Progress) -> None:
    resource, store, kind = progress.resource, progress.store, progress.kind
    if progress.live and kind.phase(progress.live) is Phase.DELETING:
        return progress.await_gone(progress.live) if resource.waits else None
    progress.found = live = progress.settle()
    if live is None:
        return None
    check_parents(resource, live)
    if (values := resource.instead_of_deleting()) is not None:
        progress.begin(plan_for(resource.fields, values, live))
        return update(progress, values)
    check_deletable(progress, live)
    along = going_along(resource, progress.graph, live)
    losing_it = unlinked(resource, progress.graph, live) if store.is_only_planning else []
    removed = [identified(resource.other(one.link.child), one.obj) for one in along]
    progress.describe_found()
    progress.begin(Plan(Action.DELETE, live=live))
    try:
        with doing(f"delete {kind.describe(live)}"):
            resource.delete(live)
    except Refused as error:
        if kind.conflict(error) and (users := blockers(resource, progress.graph, live)):
            raise Failure(f"{error} It is in use by {describe_all(users)}.") from error
        raise
    progress.removed += removed
    for one in along:
        store.expect_gone(one.kind, one.obj)
    for one in losing_it:
        store.expect(one.kind, one.obj, one.link.reference.predict(None))
    if resource.waits or kind.is_permanent:
        return progress.await_gone(live)
    progress.take(store.get(kind, live))
    return None


def check_deletable(progress: Progress, live: Obj) -> None:
    """Blockers that are on their way out get the time to go."""
    resource, kind, deadline = progress.resource, progress.kind, progress.store.operation.deadline
    if kind.states and kind.state(live) in kind.states.undeletable.split():
        problem = f"cannot be deleted in state {kind.state(live)}: an administrator must reset its state first"
        raise progress.store.failure(kind, live, problem)
    wait = Wait(deadline, f"what uses {kind.describe(live)} to go")
    # What belongs to a device may go with it at any moment, so there the server decides.
    while found := [one for one in blockers(resource, progress.graph, live) if one.kind.keeper(one.obj) is Keeper.USER]:
        staying = [one for one in found if one.kind.phase(one.obj) is not Phase.DELETING]
        if staying and (wait.elapsed > IN_USE_SECONDS or deadline.remaining <= 0):
            can_cascade = any(one.link.reference.on_delete is OnDelete.CASCADE_IF_ASKED for one in staying)
            advice = " Set cascade: true to delete those too." if can_cascade else ""
            raise Failure(f"Cannot delete {kind.describe(live)}: it is in use by {describe_all(staying)}.{advice}")
        wait.pause(describe_all(found))
