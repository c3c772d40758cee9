"""Deletes an object, once it is known what blocks that and what goes with it."""

from __future__ import annotations

from .._cloud.errors import Failure, Refused, doing
from .._cloud.waiting import Wait
from .._schema.fallout import Affected, Fate, Subject
from .._schema.plan import Action, Plan, plan_for
from .._schema.reference_fields import OnDelete
from .._services.kind import Keeper, Obj, Phase
from .._store.live import IN_USE_SECONDS
from .fallout import Fallout, describe_all, fallout_of
from .finding import check_parents
from .outcome import identified
from .progress import Progress
from .updating import update


def make_absent(progress: Progress) -> None:
    resource, store, kind = progress.resource, progress.store, progress.kind
    if progress.live and kind.phase(progress.live) is Phase.DELETING:
        return progress.await_gone(progress.live) if resource.waits else None
    progress.found = live = progress.live if progress.live and kind.is_abortable(progress.live) else progress.settle()
    if live is None:
        return None
    progress.intended = Plan(Action.DELETE, live=live)
    check_parents(resource, live)
    if (values := resource.instead_of_deleting(live)) is not None:
        progress.intended = plan_for(resource.fields, values, live)
        progress.begin(progress.intended)
        return update(progress, values)
    fallout = cleared_for_deletion(progress, live, fallout_of(resource, progress.graph, live))
    going = [one for one in fallout.having(Fate.DELETED) if one.key in fallout.referring]
    removed = [identified(resource.other(fallout.referring[one.key].child), one.obj) for one in going]
    note_what_stays(progress, fallout)
    progress.describe_found()
    progress.begin(Plan(Action.DELETE, live=live))
    try:
        with doing(f"delete {kind.describe(live)}"):
            if store.runs_checks:
                resource.delete(live)
            else:
                store.delete(kind, live)
    except Refused as error:
        if kind.conflict(error) and (users := fallout_of(resource, progress.graph, live).having(Fate.BLOCKING)):
            raise Failure(f"{error} It is in use by {describe_all(users)}.") from error
        raise
    reported = {one.id for one in resource.removed}
    resource.removed += [one for one in removed if one.id not in reported]
    expect_fallout(progress, fallout)
    if resource.waits or kind.deletes_at_once:
        return progress.await_gone(live)
    progress.take(store.get(kind, live))
    return None


def cleared_for_deletion(progress: Progress, live: Obj, fallout: Fallout) -> Fallout:
    """The gate that every deletion and replacement passes. Blockers that are on their way out get the time to go."""
    resource, kind, deadline = progress.resource, progress.kind, progress.store.operation.deadline
    if kind.states and kind.state(live) in kind.states.undeletable.split():
        problem = f"cannot be deleted in state {kind.state(live)}: an administrator must reset its state first"
        raise progress.store.failure(kind, live, problem)
    wait = Wait(deadline, f"what uses {kind.describe(live)} to go")
    while progress.supervisor.awaits_blockers and (found := _sure_blockers(fallout)):
        staying = [one for one in found if one.kind.phase(one.obj) is not Phase.DELETING]
        if staying and (wait.elapsed > IN_USE_SECONDS or deadline.remaining <= 0):
            links = (fallout.referring[one.key] for one in staying if one.key in fallout.referring)
            can_cascade = any(link.reference.on_delete is OnDelete.CASCADE_IF_ASKED for link in links)
            advice = " Set cascade: true to delete those too." if can_cascade else ""
            raise Failure(f"Cannot delete {kind.describe(live)}: it is in use by {describe_all(staying)}.{advice}")
        wait.pause(describe_all(found))
        fallout = fallout_of(resource, progress.graph, live, is_replaced=fallout.is_replaced)
    progress.supervisor.vet_deletion(resource, fallout)
    return fallout


def note_what_stays(progress: Progress, fallout: Fallout) -> None:
    for one in fallout.having(Fate.SPARED, Fate.CUT_OFF):
        declared = progress.graph.by_kind.get(one.kind)
        if declared or one.fate is Fate.SPARED:  # a module's own graph has only the kinds that refer to its own
            named = Subject(one.kind.label, one.obj.get("name") or "", one.obj["id"])
            progress.left.append(identified(progress.resource.other(declared), one.obj) if declared else named)


def expect_fallout(progress: Progress, fallout: Fallout) -> None:
    store = progress.store
    for one in fallout.affected.values() if store.is_only_planning else ():
        if one.fate is Fate.DELETED:
            store.expect_gone(one.kind, one.obj)
        elif one.becomes and (current := store.get(one.kind, one.obj)):
            store.expect(one.kind, current, dict(one.becomes))


def _sure_blockers(fallout: Fallout) -> list[Affected]:
    """What belongs to a device may go with that at any moment, so there the server decides."""
    return [one for one in fallout.having(Fate.BLOCKING) if one.kind.keeper(one.obj) is Keeper.USER]
