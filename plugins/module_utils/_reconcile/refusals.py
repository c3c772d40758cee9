"""What can be known to fail before the first write."""

from __future__ import annotations

from collections.abc import Iterable

from .._cloud.errors import Failure
from .._cloud.waiting import Wait
from .._services.kind import Kind, Obj, Phase, is_uuid
from .fields import UNREPORTED, Values, quoted
from .finding import id_given
from .live_cloud import IN_USE_SECONDS, sentence
from .plan import Change, Plan, applicable
from .reference_fields import Source
from .resource import Resource

LISTED = 5


def check_features(resource: Resource, options: Iterable[str]) -> None:
    for field in map(resource.field, options):
        if field.needs:
            resource.kind.require(resource.cloud.operation, field.needs, f"The option {field.name}")


def check_creation(resource: Resource, plan: Plan) -> None:
    kind, values, operation = resource.kind, plan.values, resource.cloud.operation
    if missing := [field.name for field in resource.fields if field.needed and field.name not in values]:
        raise Failure(f"To create the {kind.label}, give {' and '.join(missing)}.{resource.hint_for(missing)}")
    _check_applicable(resource, values, dict(kind.defaults))
    check_features(resource, values)
    if kind.creates_only_in_own_project and kind.project_key and operation.acts_for_another_project:
        operation.require_role_in_project(f"{kind.service.name} creates a {kind.label} only for a user")
    resource.check(plan, None)


def check_update(resource: Resource, plan: Plan, wanted: Values, live: Obj) -> None:
    _check_applicable(resource, wanted, live)
    unreported = [name for name in wanted if resource.field(name).read(live) is UNREPORTED]
    check_features(resource, [*plan.values, *unreported])
    for name in unreported:
        resource.warnings.append(f"{resource.kind.service.name} does not show {name}, so it was not compared.")
    for field in resource.fields:
        typed, origin = resource.wanted.get(field.name), live.get(field.wire)
        if isinstance(field, Source) and typed and is_uuid(typed) and typed != origin:
            made = f"{field.name} {origin}" if origin else f"no {field.name}"
            resource.warnings.append(f"The {resource.kind.describe(live)} was made from {made}, not {typed}. It stays.")
    if plan.changes:
        resource.check(plan, live)


def check_replaceable(resource: Resource, plan: Plan, live: Obj) -> None:
    changes = [change for change in plan.changes if change.field.immutable]
    problem = sentence(f"{resource.kind.describe(live)} cannot change {describe_changes(resource, changes)} in place.")
    if obstacle := _obstacle_to_replacement(resource, live):
        raise Failure(f"{problem} It cannot be replaced either, because {obstacle}.")
    if not resource.params["allow_replace"]:
        data = ", with its data," if resource.holds_data else ""
        raise Failure(f"{problem} Set allow_replace: true to delete it{data} and create a new one.")


def check_deletable(resource: Resource, live: Obj) -> None:
    """Give blockers that are on their way out the time to go."""
    kind = resource.kind
    if kind.states and kind.state(live) in kind.states.undeletable.split():
        problem = f"cannot be deleted in state {kind.state(live)}: an administrator must reset its state first"
        raise resource.cloud.failure(kind, live, problem)
    wait = Wait(resource.cloud.operation.deadline, f"what uses {kind.describe(live)} to go")
    while blockers := list(resource.dependents(live, resource.blockers(live), certain=True)):
        staying = [(other, obj) for other, obj in blockers if other.phase(obj) is not Phase.DELETING]
        if staying and (wait.elapsed > IN_USE_SECONDS or resource.cloud.operation.deadline.remaining <= 0):
            raise Failure(
                f"Cannot delete {kind.describe(live)}: it is in use by {describe_all(staying)}.{resource.unblocking}"
            )
        wait.pause(describe_all(blockers))


def describe_all(objects: list[tuple[Kind, Obj]]) -> str:
    more = f" and {len(objects) - LISTED} more" if len(objects) > LISTED else ""
    return ", ".join(kind.describe(obj) for kind, obj in objects[:LISTED]) + more


def describe_changes(resource: Resource, changes: Iterable[Change]) -> str:
    def shown(change: Change, value: object) -> str:
        return quoted(change.field.show(value, resource.references.label))

    return " and ".join(f"{c.field.name} from {shown(c, c.before)} to {shown(c, c.after)}" for c in changes)


def _check_applicable(resource: Resource, values: Values, obj: Obj) -> None:
    fitting = applicable(resource.fields, values, obj)
    for name, value in values.items():
        if name not in fitting and value:
            condition = resource.field(name).only_if
            raise Failure(
                f"The option {name} applies only where {condition.option} is {' or '.join(condition.values)}."
            )


def _obstacle_to_replacement(resource: Resource, live: Obj) -> str | None:
    if id_given(resource.params) == live["id"]:
        return "the task finds it by an id, which the new one would not have"
    if user := resource.attached_to(live):
        return f"it is attached to {user}"
    dependents = [
        *resource.dependents(live, resource.blocked_by, certain=False),
        *resource.dependents(live, resource.children, certain=True),
    ]
    if dependents:
        return f"it has {describe_all(dependents)}"
    sources = [field.name for field in resource.fields if isinstance(field, Source)]
    if resource.params["allow_replace"] and live["id"] in resource.resolve(None, sources).values():
        return "it is its own source"
    return None
