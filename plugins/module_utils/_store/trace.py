"""What one object's work would write, and which planned changes it has counted on."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum

from .._services.kind import Key, Kind, Obj


class Verb(Enum):
    CREATE = "create"
    CHANGE = "change"
    DELETE = "delete"


@dataclass(frozen=True)
class Effect:
    """What becomes of one object, by a request or along with another object. None: it does not exist."""

    kind: Kind
    before: Obj | None
    after: Obj | None


@dataclass
class Trace:
    writes: list[tuple[Verb, Key]] = field(default_factory=list)  # the requests, in order
    options: set[str] = field(default_factory=set)  # those that updates change
    effects: dict[Key, Effect] = field(default_factory=dict)
    steps: list[Effect] = field(default_factory=list)  # the same, one write at a time
    relied_on: set[Key] = field(default_factory=set)  # the objects that were read as a note has them

    def add_effect(self, kind: Kind, object_id: str, before: Obj | None, after: Obj | None) -> None:
        key = kind.key(object_id)
        self.steps.append(Effect(kind, before, after))
        self.effects[key] = Effect(kind, self.effects[key].before if key in self.effects else before, after)
