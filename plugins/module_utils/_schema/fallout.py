"""How deleting an object affects others."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from .._services.kind import Key, Kind, Obj


class Fate(Enum):
    DELETED = auto()  # it goes too
    CUT_OFF = auto()  # it stays, and loses what it refers to
    BLOCKING = auto()  # the service refuses the deletion while it is there
    USING = auto()  # it uses the object, which the service would delete all the same
    RELEASED = auto()  # the object only used it, and it is free again
    SPARED = auto()  # it was made along with the object, and outlasts it
    SERVED = auto()  # the object exists for its sake, so consent to lose it covers the object
    JOINED = auto()  # the object only joins it to something else, and would go with it


@dataclass(frozen=True)
class Affected:
    kind: Kind
    obj: Obj
    fate: Fate
    becomes: Mapping[str, Any] = field(default_factory=dict)  # the fields that change, if it stays
    part_of: Key | None = None  # it was made by and for that object
    is_loose: bool = False  # losing it, or its tie to the object, loses nothing that was not the object's
    words: str = ""  # if not as its kind describes it

    @property
    def key(self) -> Key:
        return self.kind.key(self.obj["id"])

    def __str__(self) -> str:
        return self.words or self.kind.describe(self.obj)


@dataclass(frozen=True)
class Subject:
    """An object, as results and plans name it."""

    kind: str  # its module
    name: str | None
    id: str | None
