"""The plan: what must change, as data. Dry runs, diffs and real runs all use it. Nothing here does I/O."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from .._cloud.errors import Failure
from .._services.kind import Obj
from .fields import UNREPORTED, Field, Values
from .unknown import UNKNOWN


class Action(Enum):
    NONE = "none"
    CREATE = "create"
    UPDATE = "update"
    REPLACE = "replace"
    DELETE = "delete"


@dataclass(frozen=True)
class Change:
    field: Field
    before: Any
    after: Any


@dataclass(frozen=True)
class Plan:
    action: Action
    changes: tuple[Change, ...] = ()

    def change_of(self, option: str) -> Change | None:
        return next((change for change in self.changes if change.field.name == option), None)

    @property
    def values(self) -> Values:
        return {change.field.name: change.after for change in self.changes}


def plan_for(fields: Sequence[Field], wanted: Values, live: Obj | None) -> Plan:
    """Compare the wanted values, whose references are resolved, with the live object."""
    if live is None:
        stated = {field.wire for field in fields if field.name in wanted}
        defaults = {field.name: field.default for field in fields if field.default and field.wire not in stated}
        values = {**defaults, **wanted}
        return Plan(Action.CREATE, tuple(Change(f, None, values[f.name]) for f in fields if f.name in values))
    changes = []
    for field in fields:
        if (
            field.name not in wanted
            or field.creation_only
            or (before := field.current(wanted[field.name], live)) is UNREPORTED
        ):
            continue
        if before == UNKNOWN:
            # An object that the dry run itself plans: the server's choice can be overwritten, but not held against it.
            if not field.immutable:
                changes.append(Change(field, before, field.target(wanted[field.name], None, live)))
            continue
        after = field.target(wanted[field.name], before, live)
        if field.key(after) != field.key(before):
            changes.append(Change(field, before, after))
    if any(change.field.immutable for change in changes):
        return Plan(Action.REPLACE, tuple(changes))
    return Plan(Action.UPDATE if changes else Action.NONE, tuple(changes))


def predicted(changes: Sequence[Change]) -> Obj:
    return {key: value for change in changes for key, value in change.field.predict(change.after).items()}


def creation_body(plan: Plan) -> Obj:
    body: Obj = {}
    for change in plan.changes:
        for key, value in change.field.creation_body(change.after).items():
            if body.setdefault(key, value) != value:
                raise Failure(f"The option {change.field.name} contradicts another option about {key}.")
    return body


def stated_values(fields: Sequence[Field], live: Obj, server_defaults: Obj) -> Values:
    """The options that would make such an object again, without those that the server would fill in the same."""
    values = {}
    for field in fields:
        value = field.portable(live)
        if value is UNREPORTED or value is None or value == UNKNOWN:
            continue
        default = field.portable({**live, **server_defaults}) if field.wire in server_defaults else None
        if default is UNREPORTED or field.key(value) != field.key(default) or field.needed:
            values[field.name] = value
    return applicable(fields, values, live)


def replacement_values(fields: Sequence[Field], wanted: Values, plan: Plan, live: Obj, server_defaults: Obj) -> Values:
    """What the task gives, and from the old object what it omits."""
    carried = stated_values(fields, live, server_defaults)
    changed_groups = {change.field.group for change in plan.changes if change.field.immutable} - {None}
    stated = {field.wire for field in fields if field.name in wanted}
    values = {}
    for field in fields:
        if field.name in wanted:
            values[field.name] = field.target(wanted[field.name], carried.get(field.name), live)
        elif field.name in carried and field.wire not in stated and field.group not in changed_groups:
            values[field.name] = carried[field.name]
    return {**applicable(fields, values, live), **{name: values[name] for name in wanted}}


def applicable(fields: Sequence[Field], values: Values, live: Obj) -> Values:
    """The values less those whose `only_if` does not hold, by the values themselves or else by the object."""
    by_name = {field.name: field for field in fields}

    def applies(field: Field) -> bool:
        condition = field.only_if
        if condition is None:
            return True
        deciding = values.get(condition.option) or by_name[condition.option].read(live)
        return deciding in condition.values

    return {name: value for name, value in values.items() if applies(by_name[name])}
