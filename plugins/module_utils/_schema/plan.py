"""The plan: what must change, as data. Dry runs, diffs and real runs all use it. Nothing here does I/O."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from .._cloud.errors import Failure
from .._services.kind import Obj
from .._store.unknown import UNKNOWN, is_planned_id, is_unknown
from .fields import UNREPORTED, Field, Impact
from .options import Values


class Action(Enum):
    NONE = "none"
    CREATE = "create"
    UPDATE = "update"
    REBUILD = "rebuild"  # an update that wipes the object's disk
    REPLACE = "replace"
    DELETE = "delete"


@dataclass(frozen=True)
class Change:
    field: Field
    before: Any
    after: Any
    is_certain: bool = True  # False: a value is known only after apply, and may turn out the same

    @property
    def needs_replacement(self) -> bool:
        return self.field.needs_replacement(self.after)

    @property
    def impact(self) -> Impact:
        return self.field.impact_of(self.after)


@dataclass(frozen=True)
class Plan:
    action: Action
    changes: tuple[Change, ...] = ()
    live: Obj | None = None  # the object to change; None for a creation
    replaces: Obj | None = None  # for a creation: the object that will be deleted to make room

    @property
    def values(self) -> Values:
        """The new values of the fields that change."""
        return {change.field: change.after for change in self.changes}

    @property
    def deciding(self) -> list[Change]:
        """The changes that call for its action. Others only go along with a replacement or a rebuild."""
        return [
            change for change in self.changes if self.live is None or _plan_of((change,), None).action is self.action
        ]

    @property
    def is_disruptive(self) -> bool:
        """Whether an object that runs is out of service for a while."""
        return self.action is Action.REPLACE or bool(
            self.live and any(change.impact is not Impact.NONE for change in self.changes)
        )

    def change_of(self, field: Field) -> Change | None:
        return next((change for change in self.changes if change.field is field), None)

    def after(self, field: Field) -> Any:
        """The field's value once the plan is carried out, or None if neither the plan nor the object has one."""
        if change := self.change_of(field):
            return change.after
        value = field.read(self.live) if self.live else None
        return None if value is UNREPORTED else value

    def without_doubtful_replacement(self) -> Plan:
        """Less the changes to immutable fields that may turn out to be none."""
        changes = tuple(change for change in self.changes if change.is_certain or not change.needs_replacement)
        return _plan_of(changes, self.live)

    def concerns(self, obj: Obj) -> bool:
        """Whether this is the object that the plan changes or replaces."""
        return any(own and own["id"] == obj["id"] for own in (self.live, self.replaces))


def plan_for(fields: Sequence[Field], wanted: Values, live: Obj | None) -> Plan:
    """Compare the wanted values, whose references are resolved, with the live object."""
    if live is None:
        stated = {field.wire for field in fields if field in wanted}
        defaults = {field: field.default for field in fields if field.default is not None and field.wire not in stated}
        values: Values = {**defaults, **wanted}  # type: ignore[dict-item]
        return Plan(
            Action.CREATE,
            tuple(Change(field, None, field.initial(values[field])) for field in fields if field in values),
        )
    changes = tuple(filter(None, (_change(field, wanted[field], live) for field in fields if field in wanted)))
    return _plan_of(changes, live)


def _plan_of(changes: tuple[Change, ...], live: Obj | None) -> Plan:
    if any(change.needs_replacement for change in changes):
        return Plan(Action.REPLACE, changes, live)
    if any(change.impact is Impact.REBUILD for change in changes):
        return Plan(Action.REBUILD, changes, live)
    return Plan(Action.UPDATE if changes else Action.NONE, changes, live)


def _change(field: Field, wanted: Any, live: Obj) -> Change | None:
    if field.creation_only:
        return None
    if field.write_only:
        return Change(field, None, wanted)
    before = field.current(wanted, live)
    if before is UNREPORTED:
        return None
    if before == UNKNOWN:
        return Change(field, before, field.target(wanted, None, live), is_certain=False)
    after = field.target(wanted, before, live)
    return (
        Change(field, before, after, not hinges_on_unknown([before, after]))
        if field.key(after) != field.key(before)
        else None
    )


def hinges_on_unknown(value: Any) -> bool:
    """The id of a planned object is unknown too, but it is sure to differ from every other."""
    if isinstance(value, (list, dict)):
        return any(map(hinges_on_unknown, value.values() if isinstance(value, dict) else value))
    return is_unknown(value) and not is_planned_id(value)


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
    values: Values = {}
    for field in fields:
        value = field.portable(live)
        if value is UNREPORTED or value is None or value == UNKNOWN:
            continue
        default = field.portable({**live, **server_defaults}) if field.wire in server_defaults else None
        if default is UNREPORTED or field.key(value) != field.key(default) or field.required_to_create:
            values[field] = value
    return applicable(fields, values, live)


def replacement_values(fields: Sequence[Field], wanted: Values, plan: Plan, live: Obj, server_defaults: Obj) -> Values:
    """What the task gives, and from the old object what it omits."""
    carried = stated_values(fields, live, server_defaults)
    changed_groups = {change.field.group for change in plan.changes if change.needs_replacement} - {None}
    stated = {field.wire for field in fields if field in wanted}
    values: Values = {}
    for field in fields:
        if field in wanted:
            values[field] = field.target(wanted[field], carried.get(field), live)
        elif field in carried and field.wire not in stated and field.group not in changed_groups:
            values[field] = carried[field]
    return {**applicable(fields, values, live), **{field: values[field] for field in wanted}}


def applicable(fields: Sequence[Field], values: Values, live: Obj) -> Values:
    """The values less those whose `only_if` does not hold, by the values themselves or else by the object."""

    def applies(field: Field) -> bool:
        condition = field.only_if
        return condition is None or (values.get(condition.field) or condition.field.read(live)) in condition.values

    return {field: values[field] for field in fields if field in values and applies(field)}
