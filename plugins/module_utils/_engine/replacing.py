"""Replaces an object, only if the new one will be all that the old one was, but for the change."""

from __future__ import annotations

import copy

from .._cloud.errors import Failure, doing
from .._schema.fields import Name, Setting
from .._schema.marks import Unstated
from .._schema.options import Values
from .._schema.plan import Action, Change, Plan, plan_for, replacement_values, stated_values
from .._schema.reference_fields import Source
from .._schema.resource import Resource, interim_name
from .._services.kind import Obj, Phase
from .._store.live import sentence
from .creating import checked_creation, create, predict_new, server_defaults
from .deleting import check_deletable
from .dependents import dependents, describe_all
from .finding import find
from .outcome import identified
from .progress import Progress
from .refusals import describe_changes
from .updating import update


def replace(progress: Progress, plan: Plan, old: Obj) -> None:
    resource, kind = progress.resource, progress.kind
    causes = [change for change in plan.changes if change.needs_replacement]
    problem = sentence(f"{kind.describe(old)} cannot change {describe_changes(resource, causes)} in place.")
    if obstacle := _obstacle(progress, causes, old):
        raise Failure(f"{problem} It cannot be replaced either, because {obstacle}.")
    if not resource.allow_replace:
        data = ", with its data," if resource.holds_data else ""
        way = f"delete it{data} and create a new one"
        if resource.is_replaced_side_by_side:
            way = "create a new one, and then delete this one"
        raise Failure(f"{problem} Set allow_replace: true to {way}.")
    check_deletable(progress, old)
    stated = resource.resolve(None, resource.fields)
    wanted = replacement_values(resource.fields, stated, plan, old, server_defaults(resource, old))
    wanted = resource.marked(wanted, _membership(resource, old))
    creation = checked_creation(resource, wanted, replaces=old)
    again = plan_for(resource.fields, wanted, predict_new(resource, creation)).without_doubtful_replacement()
    if again.action is Action.REPLACE:
        unmet = describe_changes(resource, (change for change in again.changes if change.needs_replacement))
        raise Failure(f"{problem} A new one would not be as the task asks either: it would have to change {unmet}.")
    if _are_all_empty(causes):
        resource.warn(f"Only an empty value asks for the replacement of {kind.describe(old)}.")
    progress.begin(plan)
    if resource.is_replaced_side_by_side:
        return _replace_new_first(progress, wanted, old)
    gone = identified(resource, old)
    with doing(f"delete {kind.describe(old)} in order to replace it"):
        progress.store.delete(kind, old)
    progress.await_gone(old)
    try:
        create(progress, creation, wanted)
    except Failure as error:
        progress.removed.append(gone)
        raise Failure(f"{error} The old {kind.describe(old)} has been deleted.") from error


def can_replace(progress: Progress, plan: Plan, old: Obj) -> bool:
    causes = [change for change in plan.changes if change.needs_replacement]
    return progress.resource.allow_replace and not _obstacle(progress, causes, old)


def _replace_new_first(progress: Progress, wanted: Values, old: Obj) -> None:
    """The old one goes only once the new one is whole. Whichever step is cut off, the next run takes up from there."""
    resource, kind, store = progress.resource, progress.kind, progress.store
    name = next(field for field in resource.fields if isinstance(field, Name))
    successor = copy.copy(resource)
    successor.typed_name, successor.waits = interim_name(old["name"]), True
    successor.wanted, interim = ({**values, name: successor.typed_name} for values in (resource.wanted, wanted))
    building = Progress(successor, progress.graph, lambda _progress: None)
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
    with doing(f"delete {kind.describe(old)}, now that its replacement is ready"):
        store.delete(kind, old)
    progress.await_gone(old)
    progress.take(building.live)
    update(progress, {name: wanted[name]})


def _is_worth_finishing(resource: Resource, wanted: Values, left: Obj) -> bool:
    plan = plan_for(resource.fields, {**wanted, **resource.resolve(left)}, left)
    return resource.kind.phase(left) is Phase.READY and plan.action is not Action.REPLACE


def _membership(resource: Resource, old: Obj) -> str | Unstated | None:
    """The new object is in the set of the old one, unless the task says otherwise."""
    sets = resource.mark_field.sets_of(old) if resource.mark_field else []
    return sets[0] if sets and resource.membership is Unstated.VALUE else resource.membership


def _are_all_empty(causes: list[Change]) -> bool:
    return all(change.after in (None, "", [], {}) for change in causes)


def _obstacle(progress: Progress, causes: list[Change], old: Obj) -> str | None:
    resource = progress.resource
    keeps_its_id = any(field.wire == "id" for field in resource.fields)
    if resource.given_id == old["id"] and not keeps_its_id:
        return "the task finds it by an id, which the new one would not have"
    if users := resource.users(old):
        return f"it is attached to {' and '.join(users)}"
    if found := dependents(resource, progress.graph, old):
        return f"it has {describe_all(found)}"
    if resource.holds_data and _are_all_empty(causes):
        return "only an empty value asks for that, and an unset variable must not cost its data"
    settings = [field for field in resource.fields if isinstance(field, Setting) and field.cannot_be_carried]
    if lost := stated_values(settings, old, {}):
        return f"the new one would lack its {' and '.join(field.doc or field.name for field in lost)}"
    sources = [field for field in resource.fields if isinstance(field, Source)]
    if resource.allow_replace and old["id"] in resource.resolve(None, sources).values():
        return "the new one would be made from the old one"
    return None
