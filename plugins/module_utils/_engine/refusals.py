"""What can be known, before the first write, to be wrong with a creation or an update."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable

from .._cloud.errors import Failure, NotOffered, Refused
from .._schema.fields import NONE, UNREPORTED, CarriesMark, Field, Name
from .._schema.options import Empty, Values, is_blank
from .._schema.plan import Change, Plan, applicable
from .._schema.reference_fields import Parent, Reference, Source
from .._schema.resource import Resource
from .._schema.spellings import quoted
from .._services.kind import Obj
from .._store.lookup import NotFound
from .._store.unknown import NotKnownYet, is_unknown
from .lookalikes import refuse_lookalikes


def check_creation(resource: Resource, plan: Plan) -> None:
    kind, values, operation = resource.kind, plan.values, resource.store.operation
    if missing := [field for field in resource.fields if field.required_to_create and field not in values]:
        hints = "".join(f" {field.if_missing}" for field in missing if field.if_missing)
        raise Failure(f"To create the {kind.label}, give {' and '.join(field.name for field in missing)}.{hints}")
    _check_applicable(resource, values, dict(kind.defaults))
    _check_features(resource, (change.field for change in plan.changes))
    if kind.creates_only_in_own_project and kind.project_key and operation.acts_for_another_project:
        rule = f"{kind.service.name} creates {kind.plural} only for a user"
        if is_unknown(operation.project_id):
            resource.warn(
                f"{rule} who has a role in the project. The real run fails unless this login has one by then."
            )
        else:
            operation.require_role_in_project(rule)
    if plan.replaces and not is_unknown(operation.project_id):
        _check_roles(resource, plan, plan.replaces)
    _ask_the_resource(resource, plan)


def check_update(resource: Resource, plan: Plan, wanted: Values, live: Obj) -> None:
    _check_applicable(resource, wanted, live)
    compared = [field for field in resource.fields if field in wanted and not field.write_only]
    unreported = [field for field in compared if field.read(live) is UNREPORTED]
    _check_features(resource, [*(change.field for change in plan.changes), *unreported])
    for field in unreported:
        resource.warn(f"{resource.kind.service.name} does not show {field.name}, so it was not compared.")
    for field in resource.fields:
        typed, origin = resource.wanted.get(field), live.get(field.wire)
        is_compared = any(other.name == field.name and other is not field for other in resource.fields)
        if isinstance(field, Source) and not is_compared and typed and field.to.is_id(typed) and typed != origin:
            made = f"{field.name} {origin}" if origin else f"no {field.name}"
            resource.warn(f"The {resource.kind.describe(live)} was made from {made}, not {typed}. It stays.")
    if plan.changes:
        refuse_lookalikes(resource, plan.changes, live)
        _ask_the_resource(resource, plan)
    for change in plan.changes:
        if isinstance(change.field, Name) and change.field.is_final:
            raise Failure(f"{resource.kind.service.name} cannot rename {resource.kind.describe(live)}.")


def refuse_clearing_by_accident(resource: Resource, plan: Plan, live: Obj) -> None:
    params = dict(resource.task.params)
    for change in plan.changes if resource.store.runs_checks else ():
        field = change.field
        is_guarded = is_blank(params.get(field.name)) and field.meaning_of_empty(params) is Empty.REFUSED_IF_SET
        if is_guarded and change.is_certain:
            way = f" To clear it, give {NONE}." if field.takes_none else " To clear it, give []." * (change.after == [])
            raise Failure(
                f"The option {field.name} is empty, and {resource.kind.describe(live)} would lose "
                f"{quoted(field.show(change.before, resource.lookup.label))}.{way}"
            )


def refuse_ambiguous_none(resource: Resource) -> None:
    for field in resource.fields:
        if isinstance(field, Reference) and field.says_none(resource.task.params):
            with contextlib.suppress(NotFound, NotOffered):
                other = field.find(NONE, resource)
                raise Failure(
                    f"The option {field.name} is {NONE}, which would clear it, but there is the "
                    f"{field.to.describe(other)}. To name that, give its id. To clear the option, rename that first."
                )


def describe_changes(resource: Resource, changes: Iterable[Change]) -> str:
    def shown(change: Change, value: object) -> str:
        return quoted(change.field.show(value, resource.lookup.label))

    return " and ".join(f"{c.field.name} from {shown(c, c.before)} to {shown(c, c.after)}" for c in changes)


def _ask_the_resource(resource: Resource, plan: Plan) -> None:
    if not resource.store.runs_checks:
        return
    for change in plan.changes:
        if isinstance(change.field, CarriesMark):
            change.field.refuse_crowding(change.after)
    with contextlib.suppress(NotKnownYet):
        resource.check(plan)
    if plan.replaces:
        with contextlib.suppress(NotKnownYet):
            resource.foresee(plan)
    elif resource.store.is_only_planning:
        # The real run does not make these requests, so it would not fail if the cloud forbids one.
        with contextlib.suppress(NotKnownYet, Refused):
            resource.foresee(plan)


def _check_roles(resource: Resource, plan: Plan, old: Obj) -> None:
    """The server's own refusal would come only after the old object is gone."""
    kind, store = resource.kind, resource.store
    login = store.creating_login() if kind.creates_only_in_own_project else store.login
    for change in plan.changes:
        roles = change.field.set_by
        if not roles or change.after is None or change.after is False or set(roles.any_of) & set(login.roles):
            continue
        foreign = _foreign_parent(resource, plan) if roles.or_owns_the_parent else None
        if foreign or not roles.or_owns_the_parent:
            where = f" on another project's {foreign.to.label}" if foreign else ""
            raise Failure(
                f"Cannot replace {kind.describe(old)}: the new one needs its {change.field.name}, which{where} takes "
                f"the role {' or '.join(roles.any_of)} by default. This login lacks that role."
            )


def _foreign_parent(resource: Resource, plan: Plan) -> Reference | None:
    for field in resource.fields:
        if isinstance(field, Parent) and (parent_id := plan.values.get(field)):
            parent = resource.lookup.by_id(field.to, parent_id)
            if parent is None or resource.store.is_foreign(field.to, parent):
                return field
    return None


def _check_features(resource: Resource, fields: Iterable[Field]) -> None:
    for field in fields:
        if field.requires:
            resource.store.require(resource.kind, field.requires, f"The option {field.name}")


def _check_applicable(resource: Resource, values: Values, obj: Obj) -> None:
    fitting = applicable(resource.fields, values, obj)
    for field in resource.fields:
        if field.only_if and values.get(field) and field not in fitting:
            deciding, allowed = field.only_if.field.name, " or ".join(field.only_if.values)
            raise Failure(f"The option {field.name} applies only where {deciding} is {allowed}.")
