"""Leaves one object where separate runs have each made it. Most APIs take the same name twice, and have no lock.

Each task looks once more after its creation, so of two twins at least one is seen by the other's task. The later one
yields: its task deletes it, and takes the other. The earlier one yields only if the later stays, whose task may have
looked too soon to see it.
"""

from __future__ import annotations

import contextlib
import time
from typing import Any, cast

from .._cloud.errors import Failure, doing
from .._schema.fallout import Fate
from .._schema.fields import CarriesMark
from .._schema.plan import Change, Plan, plan_for
from .._schema.reference_fields import Parent
from .._schema.resource import Resource
from .._services.kind import Obj, Phase
from .._store.live import sentence
from .._store.lookup import LONGEST_TWIN_SECONDS, creation_time
from . import refusals
from .fallout import describe_all, fallout_of
from .finding import find
from .predicting import predict_new
from .progress import Progress
from .updating import update

# How long the earlier task waits. The other needs about as many requests to yield, and on a busy cloud each is slow.
SHORTEST_SECONDS = 5.0
TIMES_ITS_OWN_CREATION = 10


def note_bystanders(progress: Progress, creation: Plan) -> None:
    """Before a replacement. The task has told its object from these, and they must not pass for the new one."""
    if not progress.store.is_only_planning:
        progress.bystanders = {obj["id"] for obj in _candidates(progress, creation)}


def find_new(progress: Progress) -> Obj | None:
    """The task's object, if one has appeared since the task first looked."""
    progress.resource.lookup.forget()  # it may be found inside its parent
    found = find(progress.resource)
    return None if found and found["id"] in progress.bystanders else found


def found_meanwhile(progress: Progress) -> Obj | None:
    """After a creation was refused, which may be because another run was faster."""
    with contextlib.suppress(Failure):  # the refusal says more
        return None if progress.store.is_only_planning else find_new(progress)
    return None


def yield_to_a_twin(progress: Progress, creation: Plan, made: Obj, began: float) -> Obj | None:
    """The twin, if the task has deleted what it made for the sake of that. `began` is when it sent its creation."""
    if progress.store.is_only_planning or progress.kind.was_reused(made):
        return None
    listed = _candidates(progress, creation)
    patience = min(SHORTEST_SECONDS + TIMES_ITS_OWN_CREATION * (time.monotonic() - began), LONGEST_TWIN_SECONDS)
    own = next((obj for obj in listed if obj["id"] == made["id"]), made)  # a creation's reply may lack its time
    for twin in sorted((obj for obj in listed if obj is not own and _may_be_a_twin(progress, obj)), key=_rank):
        is_later = _rank(twin) < _rank(own)
        if (is_later or _stays(progress, twin, patience)) and _withdraw(progress, made, twin):
            return twin
    return None


def take_over(progress: Progress, twin: Obj) -> None:
    """Go on with an object that another run has made. That run counts on it, so nothing is taken from it."""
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
    unmet = [change for change in plan.changes if change.needs_replacement]
    is_reported_as_a_creation = progress.store.operation.written or resource.task.set_name
    if plan.changes and is_reported_as_a_creation:
        unmet = unmet or _beyond_a_creation(resource, plan)
    if unmet:
        raise Failure(
            sentence(f"{whose} is not as this task asks. ")
            + f"It stays as it is, and the next run would change {refusals.describe_changes(resource, unmet)}."
        )
    refusals.refuse_clearing_by_accident(resource, plan, live)
    refusals.check_update(resource, plan, wanted, live)
    if not progress.store.operation.written:
        progress.found, progress.plan = live, plan
    update(progress, wanted)


def _candidates(progress: Progress, creation: Plan) -> list[Obj]:
    """What the task would find now, if the service lets that be several objects."""
    resource = progress.resource
    if progress.kind.unique or resource.given_id:
        return []
    references = (field for field in resource.fields if isinstance(field, Parent))
    return resource.candidates(
        {field.wire: creation.values[field] for field in references if resource.wanted.get(field)}
    )


def _may_be_a_twin(progress: Progress, obj: Obj) -> bool:
    is_accounted_for = (
        obj["id"] in progress.bystanders
        or progress.store.was_made_in_this_run(obj["id"])
        or progress.supervisor.knows(progress.kind, obj)
    )
    return not is_accounted_for and progress.kind.phase(obj) in (Phase.READY, Phase.BUSY)


def _beyond_a_creation(resource: Resource, plan: Plan) -> list[Change]:
    """The changes that a new object would not have needed as well, or that take more away than they would from it."""
    wanted = resource.resolve(None)
    new = predict_new(resource, plan_for(resource.fields, wanted, None))
    usual = {change.field: _leaving(change) for change in plan_for(resource.fields, wanted, new).changes}
    marks = (resource.mark_field, resource.interim_mark_field) if resource.task.set_name else ()
    return [
        change
        for change in plan.changes
        if not (change.field in marks and _only_marks(change))
        and (change.field not in usual or any(item not in usual[change.field] for item in _leaving(change)))
    ]


def _only_marks(change: Change) -> bool:
    field = cast(CarriesMark, change.field)
    before, after = (field.mark_format.without_marks(value) or None for value in (change.before, change.after))
    return field.key(before) == field.key(after)


def _leaving(change: Change) -> list[Any]:
    if not isinstance(change.before, (list, dict)):
        return []
    after = change.field.key(change.after)
    return [item for item in change.field.key(change.before) if item not in after]


def _rank(obj: Obj) -> tuple[str, str]:
    return creation_time(obj), obj["id"]


def _stays(progress: Progress, twin: Obj, seconds: float) -> bool:
    """Its task can delete it only once it is ready, so the time counts from then."""
    store, kind = progress.store, progress.kind
    current = store.settle(kind, twin)
    wait = store.wait(f"another run to give up its {kind.describe(twin)}")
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
    named = {key for keys in resource.lookup.meanings.values() for key in keys}  # these were there before
    lost = (
        one
        for one in fallout.having(Fate.DELETED)
        if one.key in named or not (one.needs_no_mark or one.part_of == fallout.key)
    )
    if held := [*lost, *fallout.having(Fate.BLOCKING, Fate.CUT_OFF)]:
        raise Failure(
            f"Another run has made the {kind.describe(twin)} at the same moment. This task's {kind.describe(own)} "
            f"stays too, because deleting it would affect {describe_all(held)}. Delete one of the two."
        )
    parts = [one for one in fallout.having(Fate.SPARED) if one.key not in named]  # as the boot volume that Nova made
    progress.supervisor.give_up([fallout.key, *(part.key for part in parts)])
    with doing(f"delete {kind.describe(own)}, of which another run has made a twin"):
        store.delete(kind, own)
        progress.await_gone(own)
        for part in parts:
            if (left := store.get(part.kind, part.obj)) and (left := store.settle(part.kind, left)):
                store.delete(part.kind, left)
    return True
