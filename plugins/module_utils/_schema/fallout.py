"""How deleting an object affects others."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from .._services.kind import Key, Kind, Obj


class Fate(Enum):
    """How another object, X, is concerned when the target is deleted."""

    DELETED = auto()  # X is deleted too
    CUT_OFF = auto()  # X stays, and loses its reference to the target: a floating IP, when its port goes
    BLOCKING = auto()  # the service refuses to delete the target while X exists
    USING = auto()  # X uses the target, but the service does not refuse: a server, when its port goes
    RELEASED = auto()  # the target used X, which is free again: a user's own port, when its server goes
    SPARED = auto()  # X was made with the target, and stays: a boot volume that Nova made, when its server goes
    CARRIED = auto()  # the target is replaced, and X passes to the new one: a server's volume or floating IP
    SERVED = auto()  # X is a floating IP's server: if a set deletes X too, the address needs no `allow_data_loss`
    JOINED = auto()  # X is a volume attachment's server: a set deletes X first, which removes the attachment


@dataclass(frozen=True)
class Affected:
    kind: Kind
    obj: Obj
    fate: Fate
    becomes: Mapping[str, Any] = field(default_factory=dict)  # the fields that change, if it stays
    part_of: Key | None = None  # it was made by and for that object
    needs_no_mark: bool = (
        False  # a set may delete or detach it though it is in no set, as a deleted server's attachments
    )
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
