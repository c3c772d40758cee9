"""What the engine tells about one object, whether its work succeeded or not."""

from __future__ import annotations

from dataclasses import dataclass, field

from .._cloud.errors import Failure
from .._schema.options import Params
from .._schema.plan import Action
from .._schema.resource import Resource
from .._services.kind import Obj
from .describing import Line


@dataclass
class Outcome:
    action: Action
    subject: Params  # the object's kind, name and id
    changed_options: list[str] = field(default_factory=list)
    # The options that change, as a task would state them. For a deletion, `before` describes the whole object.
    before: Params = field(default_factory=dict)
    after: Params = field(default_factory=dict)
    removed: list[Params] = field(default_factory=list)  # further objects that went, each like `subject`
    results: Params = field(default_factory=dict)  # the module's own keys, if the object exists
    found: Obj | None = None  # before any write
    object: Obj | None = None  # at the end
    named_ids: set[str] = field(default_factory=set)  # of the objects that the task's references led to
    error: Failure | None = None
    lines: list[Line] = field(default_factory=list)
    is_certain: bool = True  # False: the real run may find less to change
    is_whole: bool = True  # False: a dry run could not plan it, so the real run may do something else

    def as_change(self) -> Params:
        """As the JSON of a plan lists it."""
        return {
            "action": self.action.value,
            **self.subject,
            "options": self.changed_options,
            "before": self.before,
            "after": self.after,
            "removes": [
                *self.removed,
                *({"kind": line.label, "name": line.text, "id": None} for line in self.lines if line.sign == "-"),
            ],
            "certain": self.is_certain,
            "failed": self.error is not None,
        }

    def for_the_journal(self) -> Params:
        return {**self.as_change(), "lines": [vars(line) for line in self.lines], "whole": self.is_whole}


def identified(resource: Resource, obj: Obj) -> Params:
    return {"kind": resource.module, "name": resource.title(obj), "id": obj["id"]}
