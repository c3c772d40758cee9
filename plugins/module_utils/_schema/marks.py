"""The mark by which `apply` knows the members of a set. It is stored on the object, so its format is versioned.

Version 1 is `converge.openstack:1:<set>`. It is a tag where the object has tags. Otherwise it is the value of the
metadata key `converge.openstack`, followed by `:<the object's id>`, because snapshots, backups and clones inherit
metadata. Otherwise it ends the description, in square brackets.

All modules treat a mark as the service's: no task removes, copies, shows or exports it.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from .._services.kind import Obj

PREFIX = "converge.openstack"
_SET_NAME = re.compile(r"[a-z0-9][a-z0-9_.-]{0,31}")  # Nova's tags are short, and databases may ignore letter case
_VERSION = 1
_AT_THE_END = re.compile(rf" ?\[({re.escape(PREFIX)}:[^\]]*)\]$")


class Unstated(Enum):
    VALUE = auto()


@dataclass(frozen=True)
class Marked:
    """A wanted value, together with the set that the object should be in, or None for no set."""

    value: Any  # `Unstated.VALUE` where the task states only the set
    set_name: str | None


def set_name(text: str) -> str:
    if not _SET_NAME.fullmatch(text.strip()):
        raise ValueError("must be at most 32 lower-case letters, digits, dots, hyphens and underscores")
    return text.strip()


def mark_of(name: str) -> str:
    return f"{PREFIX}:{_VERSION}:{name}"


class MarkCarrier:
    """How one kind of field holds marks beside the user's own value."""

    is_inherited = False  # by copies, so the mark names the object that it is for

    def marks_in(self, value: Any) -> list[str]:
        raise NotImplementedError

    def without_marks(self, value: Any) -> Any:
        raise NotImplementedError

    def with_marks(self, own: Any, marks: list[str]) -> Any:
        raise NotImplementedError

    def sets_of(self, value: Any, object_id: str) -> list[str]:
        """The sets that the object is in. A mark of an unknown version stands, whole, for some other set."""
        marks = self.marks_in(value)
        if self.is_inherited:
            marks = [mark.removesuffix(f":{object_id}") for mark in marks if mark.endswith(f":{object_id}")]
        return sorted(mark.removeprefix(mark_of("")) for mark in marks)

    def marks_for(self, wanted: Any, current: Any, obj: Obj | None) -> list[str]:
        """`obj` is None for a creation, which cannot yet name the object's id."""
        if not isinstance(wanted, Marked):
            return self.marks_in(current)
        if wanted.set_name is None or (self.is_inherited and obj is None):
            return []
        return [mark_of(wanted.set_name) + (f":{obj['id']}" if self.is_inherited and obj else "")]


class InTags(MarkCarrier):
    def marks_in(self, value: Any) -> list[str]:
        return [tag for tag in value or () if tag.startswith(f"{PREFIX}:")]

    def without_marks(self, value: Any) -> Any:
        return [tag for tag in value or () if not tag.startswith(f"{PREFIX}:")]

    def with_marks(self, own: Any, marks: list[str]) -> Any:
        return [*(own or ()), *marks]


class InMetadata(MarkCarrier):
    is_inherited = True

    def marks_in(self, value: Any) -> list[str]:
        return [value[PREFIX]] if PREFIX in (value or {}) else []

    def without_marks(self, value: Any) -> Any:
        return {key: text for key, text in (value or {}).items() if key != PREFIX}

    def with_marks(self, own: Any, marks: list[str]) -> Any:
        return {**(own or {}), **({PREFIX: marks[0]} if marks else {})}


class InDescription(MarkCarrier):
    def marks_in(self, value: Any) -> list[str]:
        return _AT_THE_END.findall(value or "")

    def without_marks(self, value: Any) -> Any:
        return value and _AT_THE_END.sub("", value)

    def with_marks(self, own: Any, marks: list[str]) -> Any:
        return " ".join(filter(None, [own, *(f"[{mark}]" for mark in marks)])) if marks else own
