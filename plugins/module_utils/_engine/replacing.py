"""Replaces an object, only if the new one will be all that the old one was, but for the change."""

from __future__ import annotations

import contextlib

from .._cloud.errors import Failure, doing
from .._schema.fallout import Fate
from .._schema.fields import Name, Setting
from .._schema.marks import Unstated
from .._schema.options import Values
from .._schema.plan import Action, Change, Plan, plan_for, replacement_values, stated_values
from .._schema.reference_fields import Source
from .._schema.resource import Machine, ReplacedByANamesake, ReplacedSideBySide, Resource, interim_name
from .._services.kind import Obj, Phase
from .._store.live import sentence
from . import twins
from .creating import checked_creation, create
from .deleting import cleared_for_deletion, expect_fallout, note_what_stays
from .fallout import Fallout, describe_all, fallout_of
from .finding import find
from .outcome import identified
from .predicting import predict_new, server_defaults
from .progress import Progress
from .refusals import describe_changes
from .renaming import under_the_name
from .supervisor import Supervisor
from .updating import update


def replace(progress: Progress, plan: Plan, old: Obj) -> None:
    resource, kind = progress.resource, progress.kind
    causes = [change for change in plan.changes if change.needs_replacement]
    problem = sentence(f"{kind.describe(old)} cannot change {describe_changes(resource, causes)} in place.")
    fallout = fallout_of(resource, progress.graph, old, is_replaced=True)
    keeps_the_old = isinstance(resource, ReplacedSideBySide) and resource.keeps_the_old()
    if obstacle := progress.store.runs_checks and _obstacle(progress, causes, fallout):
        raise Failure(f"{problem} It cannot be replaced either, because {obstacle}.")
    if not (resource.allow_replace or keeps_the_old):
        data = ", with its data," if resource.holds_data else ""
        way = f"delete it{data} and create a new one"
        if isinstance(resource, (ReplacedSideBySide, ReplacedByANamesake)):
            way = "create a new one, and then delete this one"
        otherwise = causes[0].field.instead_of_replacing if len(causes) == 1 else ""
        raise Failure(f"{problem} Set allow_replace: true to {way}. {otherwise}".rstrip())
    if keeps_the_old:
        progress.left.append(identified(resource, old))
    elif not (isinstance(resource, ReplacedByANamesake) and progress.supervisor.retires_predecessors):
        fallout = cleared_for_deletion(progress, old, fallout)
        note_what_stays(progress, fallout)
    stated = resource.resolve(None, resource.fields)
    model = resource.as_it_was_meant(old) if isinstance(resource, Machine) else old
    wanted = replacement_values(resource.fields, stated, plan, model, server_defaults(resource, old))
    # The new object is in the set of the old one, unless the task says otherwise.
    sets = resource.sets_of(old) if resource.membership is Unstated.VALUE else []
    wanted = resource.marked(wanted, sets[0] if sets else resource.membership, None)
    creation = checked_creation(resource, wanted, replaces=old)
    again = plan_for(resource.fields, wanted, predict_new(resource, creation)).without_doubtful_replacement()
    if again.action is Action.REPLACE:
        unmet = describe_changes(resource, (change for change in again.changes if change.needs_replacement))
        raise Failure(f"{problem} A new one would not be as the task asks either: it would have to change {unmet}.")
    twins.note_bystanders(progress, creation)
    progress.begin(plan)
    if isinstance(resource, ReplacedSideBySide):
        return _replace_new_first(progress, resource, wanted, old)
    if isinstance(resource, ReplacedByANamesake):
        return _replace_by_a_namesake(progress, resource, creation, wanted, old)
    gone = identified(resource, old)
    with doing(f"delete {kind.describe(old)} in order to replace it"):
        if isinstance(resource, Machine):
            resource.make_way(old)
        else:
            progress.store.delete(kind, old)
    expect_fallout(progress, fallout)
    progress.await_gone(old)
    for one in fallout.having(Fate.DELETED):  # until they have gone too, they count against the quotas
        if one.kind.service is not kind.service and one.kind.is_listed_by_project:
            with contextlib.suppress(Failure):  # one that stays must not keep the new object from being made
                progress.store.await_gone(one.kind, one.obj)
    try:
        create(progress, creation, wanted)
    except Failure as error:
        resource.removed.append(gone)
        raise Failure(f"{error} The old {kind.describe(old)} has been deleted.") from error


def can_replace(progress: Progress, plan: Plan, old: Obj) -> bool:
    causes = [change for change in plan.changes if change.needs_replacement]
    resource = progress.resource
    return resource.allow_replace and not (
        progress.store.runs_checks
        and _obstacle(progress, causes, fallout_of(resource, progress.graph, old, is_replaced=True))
    )


def _replace_new_first(progress: Progress, resource: ReplacedSideBySide, wanted: Values, old: Obj) -> None:
    """The old one goes only once the new one is whole. Whichever step is cut off, the next run takes up from there."""
    kind, store = progress.kind, progress.store
    name = next(field for field in resource.fields if isinstance(field, Name))
    interim = {**wanted, name: interim_name(old["name"])}
    successor = under_the_name(resource, interim[name])
    successor.waits = True
    building = Progress(successor, progress.graph, Supervisor())
    try:
        building.take(find(successor))
        left = building.settle()
        if left and not _is_worth_finishing(successor, interim, left):
            with doing(f"delete {kind.describe(left)}, which an earlier run has left"):
                store.delete(kind, left)
            building.await_gone(left)
        if building.live:
            update(building, interim)
        else:
            create(building, checked_creation(successor, interim, replaces=old), interim)
    except Failure as error:
        raise Failure(f"{error} The old {kind.describe(old)} is untouched.") from error
    if resource.retire(old):
        progress.await_gone(old)
    progress.take(building.live)
    update(progress, {name: wanted[name]})


def _replace_by_a_namesake(
    progress: Progress, resource: ReplacedByANamesake, creation: Plan, wanted: Values, old: Obj
) -> None:
    with doing(f"mark {progress.kind.describe(old)} as replaced"):
        resource.supersede(old, creation)
    try:
        create(progress, creation, wanted)
    except Failure as error:
        raise Failure(f"{error} The old {progress.kind.describe(old)} stays.") from error


def _predecessors_to_retire(progress: Progress) -> list[Obj]:
    resource, live = progress.resource, progress.live
    is_due = resource.allow_replace and not progress.supervisor.retires_predecessors
    return resource.predecessors(live) if isinstance(resource, ReplacedByANamesake) and live and is_due else []


def clear_predecessors(progress: Progress) -> None:
    """Before any write: refuse if one that an earlier run has left is still in use."""
    for old in _predecessors_to_retire(progress):
        cleared_for_deletion(progress, old, fallout_of(progress.resource, progress.graph, old))


def retire_predecessors(progress: Progress) -> None:
    """Delete what the task's object has taken the place of, in this run or in one that was cut off."""
    resource, kind = progress.resource, progress.kind
    for old in _predecessors_to_retire(progress):
        cleared_for_deletion(progress, old, fallout_of(resource, progress.graph, old))
        if progress.plan.action is Action.NONE:
            progress.begin(Plan(Action.UPDATE, live=progress.live))
        with doing(f"delete {kind.describe(old)}, which has been replaced"):
            progress.store.delete(kind, old)
        if not (progress.found and progress.found["id"] == old["id"]):
            resource.removed.append(identified(resource, old))


def _is_worth_finishing(resource: Resource, wanted: Values, left: Obj) -> bool:
    """Whether the new object that an interrupted replacement has left can be updated, and need not be made again.

    Never if the task gives an option that counts only at creation: that can be neither checked nor set later.
    """
    if resource.kind.phase(left) is not Phase.READY or any(
        field.creation_only for field in resource.fields if field in wanted
    ):
        return False
    return plan_for(resource.fields, {**wanted, **resource.resolve(left)}, left).action is not Action.REPLACE


def _obstacle(progress: Progress, causes: list[Change], fallout: Fallout) -> str | None:
    resource, old = progress.resource, fallout.target
    keeps_its_id = any(field.wire == "id" for field in resource.fields)
    if resource.given_id == old["id"] and not keeps_its_id:
        return "the task finds it by an id, which the new one would not have"
    attached = [str(one) for one in fallout.having(Fate.USING, Fate.CUT_OFF) if one.words]
    if ties := resource.attached_to(old) or attached:
        return f"it is attached to {' and '.join(ties)}"
    not_spared = fallout.affected.keys() - fallout.spared
    may_switch = isinstance(resource, ReplacedByANamesake) and progress.supervisor.retires_predecessors
    if found := [fallout.affected[key] for key in fallout.referring if key in not_spared and not may_switch]:
        return f"it has {describe_all(found)}"
    if resource.holds_data and not any(change.after or change.after is False for change in causes):
        return "the task only clears an option, which must not cost its data"
    settings = [field for field in resource.fields if isinstance(field, Setting) and field.cannot_be_carried]
    if lost := stated_values(settings, old, {}):
        return f"the new one would lack its {' and '.join(field.doc or field.name for field in lost)}"
    sources = [field for field in resource.fields if isinstance(field, Source)]
    if resource.allow_replace and old["id"] in resource.resolve(None, sources).values():
        return "the new one would be made from the old one"
    return None
