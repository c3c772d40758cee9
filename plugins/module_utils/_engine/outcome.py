"""What the engine tells about one object, whether its work succeeded or not."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass, field
from typing import Any

from .._cloud.errors import Failure
from .._schema.fallout import Subject
from .._schema.fields import Field
from .._schema.options import Params
from .._schema.plan import Action
from .._schema.resource import Resource
from .._services.kind import Obj


@dataclass(frozen=True)
class OptionChange:
    name: str
    # As a task would state them, with references by name and secrets masked:
    before: Any
    after: Any
    field: Field | None = None  # None for `set`, which is no option
    sent: Any = None  # the real new value

    @classmethod
    def of_membership(cls, before: str | None, after: str | None) -> OptionChange:
        return cls("set", before, after, sent=after)


@dataclass(frozen=True)
class ChangeRecord:
    """One object's change. Results, diffs and plans are all made from it, in `describing`."""

    action: Action
    subject: Subject
    options: tuple[OptionChange, ...] = ()
    description: Params = field(default_factory=dict)  # of an object that is deleted
    removed: tuple[Subject, ...] = ()  # further objects that go
    added: tuple[Subject, ...] = ()  # further objects that it gets
    left: tuple[Subject, ...] = ()  # what a deleted object leaves behind, or lets go of
    wiped: tuple[Subject, ...] = ()  # further objects that stay, and lose their data
    paused: tuple[Subject, ...] = ()  # those that a set disables for as long as the change takes
    outdated: tuple[OptionChange, ...] = ()  # the differences from its task that stay
    uses: tuple[Subject, ...] = ()  # for the plan's picture, like the next
    used_by: tuple[Subject, ...] = ()
    refusals: tuple[str, ...] = ()  # why it will not be made
    is_only_planned: bool = False  # a real run has not begun it, since its set was refused
    is_certain: bool = True  # False: the real run may find less to change
    is_fully_planned: bool = True  # False: a dry run could not plan it, so the real run may do something else
    has_failed: bool = False

    @property
    def is_a_change(self) -> bool:
        return self.action is not Action.NONE

    def followed_by(self, later: ChangeRecord) -> ChangeRecord:
        """One record for an object that takes two steps."""
        if not (self.is_a_change and later.is_a_change):
            return later if later.is_a_change else self
        options = {option.name: option for option in self.options}
        for option in later.options:
            first = options.get(option.name, option)
            options[option.name] = dataclasses.replace(option, before=first.before)
        if self.action is Action.CREATE:
            options.pop("set", None)
        return dataclasses.replace(
            self,
            options=tuple(options.values()),
            removed=self.removed + later.removed,
            added=self.added + later.added,
            is_fully_planned=self.is_fully_planned and later.is_fully_planned,
            has_failed=self.has_failed or later.has_failed,
        )

    def as_far_as_it_came(self) -> list[ChangeRecord]:
        """A replacement that failed after deleting the old object is a deletion, and a failure."""
        old = [gone for gone in self.removed if gone.kind == self.subject.kind]
        if not (old and self.action is Action.REPLACE and self.has_failed):
            return [self]
        before = {option.name: option.before for option in self.options}
        return [ChangeRecord(Action.DELETE, old[0], description=before), dataclasses.replace(self, removed=())]


@dataclass
class Outcome:
    change: ChangeRecord
    results: Params = field(default_factory=dict)  # the module's own keys, if the object exists
    found: Obj | None = None  # before any write
    object: Obj | None = None  # at the end
    error: Failure | None = None
    intended: ChangeRecord | None = None  # what a dry run would have changed, had that not been refused


def identified(resource: Resource, obj: Obj) -> Subject:
    return Subject(resource.module, resource.title(obj), obj["id"])
