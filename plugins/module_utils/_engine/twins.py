"""Leaves one object where separate runs have each made it. Most APIs take the same name twice, and have no lock.

Each task looks once more after its creation, so of two twins at least one is seen by the other's task. The later one
yields: its task deletes it, and takes the other. The earlier one yields only if the later stays, whose task may have
looked too soon to see it.
"""

from __future__ import annotations

import contextlib
import time

from .._cloud.errors import Failure, doing
from .._cloud.waiting import Wait
from .._schema.fallout import Fate
from .._schema.plan import Action, Plan
from .._schema.reference_fields import Reference
from .._services.kind import Obj, Phase
from .._store.live import sentence
from .._store.lookup import LONGEST_TWIN_SECONDS, creation_time
from . import refusals
from .fallout import describe_all, fallout_of
from .finding import find
from .progress import Progress
from .updating import update

# How long the earlier task waits. The other needs about as many requests to yield, and on a busy cloud each is slow.
SHORTEST_SECONDS = 5.0
TIMES_ITS_OWN_CREATION = 10


def found_meanwhile(progress: Progress) -> Obj | None:
    """After a creation was refused: the task's object, if another run has made it since this one looked."""
    if not progress.store.is_only_planning:
        progress.resource.lookup.forget()  # the object may be found inside its parent
        with contextlib.suppress(Failure):  # the refusal says more
            return find(progress.resource)
    return None


def yield_to_a_twin(progress: Progress, creation: Plan, made: Obj, began: float) -> Obj | None:
    """The twin, if the task has deleted what it made for the sake of that. `began` is when it sent its creation."""
    listed = _namesakes(progress, creation, made)
    patience = min(SHORTEST_SECONDS + TIMES_ITS_OWN_CREATION * (time.monotonic() - began), LONGEST_TWIN_SECONDS)
    own = next((obj for obj in listed if obj["id"] == made["id"]), made)  # a creation's reply may lack its time
    for twin in sorted((obj for obj in listed if obj is not own), key=_rank):
        is_later = _rank(twin) < _rank(own)
        if (is_later or _stays(progress, twin, patience)) and _withdraw(progress, made, twin):
            return twin
    return None


def take_over(progress: Progress, twin: Obj) -> None:
    """Go on with an object that another run has made. That run counts on it, so it is never replaced."""
    resource, kind = progress.resource, progress.kind
    progress.live = None
    progress.supervisor.take_twin(resource, twin)
    resource.lookup.forget()
    progress.take(progress.store.get(kind, twin))
    whose = f"{kind.describe(twin)}, which another run has made at the same moment,"
    if not (live := progress.settle()):
        raise Failure(sentence(f"{whose} is gone. Run the task again."))
    if kind.phase(live) is Phase.FAILED:
        raise progress.store.failure(kind, live, f"is in state {kind.state(live)}")
    plan, wanted = progress.compare(live), resource.resolve(live)
    if plan.action is Action.REPLACE:
        unmet = refusals.describe_changes(resource, (change for change in plan.changes if change.needs_replacement))
        raise Failure(sentence(f"{whose} cannot change {unmet} in place."))
    refusals.refuse_clearing_by_accident(resource, plan, live)
    refusals.check_update(resource, plan, wanted, live)
    if not progress.store.operation.written:
        progress.found, progress.plan = live, plan
    update(progress, wanted)


def _namesakes(progress: Progress, creation: Plan, made: Obj) -> list[Obj]:
    """What the task would find now, less what is known to be no twin."""
    resource, kind = progress.resource, progress.kind
    if progress.store.is_only_planning or kind.unique or resource.given_id or kind.was_reused(made):
        return []
    references = (field for field in resource.fields if isinstance(field, Reference) and field.parent)
    parents = {field.wire: creation.values[field] for field in references if resource.wanted.get(field)}
    return [
        obj
        for obj in resource.candidates(parents)
        if obj["id"] == made["id"] or (not creation.concerns(obj) and _may_be_a_twin(progress, obj))
    ]


def _may_be_a_twin(progress: Progress, obj: Obj) -> bool:
    is_accounted_for = progress.store.was_made_in_this_run(obj["id"]) or progress.supervisor.knows(progress.kind, obj)
    return not is_accounted_for and progress.kind.phase(obj) in (Phase.READY, Phase.BUSY)


def _rank(obj: Obj) -> tuple[str, str]:
    return creation_time(obj), obj["id"]


def _stays(progress: Progress, twin: Obj, seconds: float) -> bool:
    """Its task can delete it only once it is ready, so the time counts from then."""
    store, kind = progress.store, progress.kind
    current = store.settle(kind, twin)
    wait = Wait(store.operation.deadline, f"another run to give up its {kind.describe(twin)}")
    while current and wait.elapsed < seconds:
        wait.pause(kind.state(current))
        current = store.get(kind, current)
        current = current and store.settle(kind, current)
    return current is not None


def _withdraw(progress: Progress, made: Obj, twin: Obj) -> bool:
    """Delete what the task has made, unless the twin has gone or failed meanwhile."""
    resource, store, kind = progress.resource, progress.store, progress.kind
    own = store.get(kind, made)
    if not (own := progress.take(own and store.settle(kind, own))):
        return True
    fallout = fallout_of(resource, progress.graph, own)
    if not ((current := store.get(kind, twin)) and _may_be_a_twin(progress, current)):
        return False
    lost = (one for one in fallout.having(Fate.DELETED) if not one.is_loose and one.part_of != fallout.key)
    if held := [*lost, *fallout.having(Fate.BLOCKING, Fate.CUT_OFF)]:
        raise Failure(
            f"Another run has made the {kind.describe(twin)} at the same moment. This task's {kind.describe(own)} "
            f"stays too, because deleting it would affect {describe_all(held)}. Delete one of the two."
        )
    parts = fallout.having(Fate.SPARED)  # made along with it, as a server's boot volume is
    progress.supervisor.give_up([fallout.key, *(part.key for part in parts)])
    with doing(f"delete {kind.describe(own)}, of which another run has made a twin"):
        store.delete(kind, own)
        progress.await_gone(own)
        for part in parts:
            if (left := store.get(part.kind, part.obj)) and (left := store.settle(part.kind, left)):
                store.delete(part.kind, left)
    return True
