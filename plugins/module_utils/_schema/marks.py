"""The marks by which `apply` knows what belongs to a set. They are stored on objects, so their forms are versioned.

| Form, version 1 | Says |
|---|---|
| `converge.openstack:1:<set>` | This object is a member. |
| `converge.openstack.link:1:<set>:<id>:<this object's id>` | That link, which has no place for a mark, is one. |
| `converge.openstack.part:1:<set>:<module>:<id>` | The entry of that member made this object, and it goes along. |
| `converge.openstack.memo:1:<topic>:<text>` | What a later run must know of this object. docs/sets.md has the topics. |

A member's mark is a tag where the object has tags. Otherwise it is the value of the metadata key `converge.openstack`,
followed by `:<the object's id>`, because snapshots, backups and clones inherit metadata. Otherwise it ends the
description, in square brackets. It stands there too while a new object has yet to get its tag or its metadata.

All modules treat marks as the service's: no task removes, copies, shows or exports them.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any
from urllib.parse import quote, unquote

from .._cloud.run_folder import digest
from .._services.kind import Obj

PREFIX = "converge.openstack"
_MEMBER, _LINK, _PART, _MEMO = _FORMS = f"{PREFIX}:", f"{PREFIX}.link:", f"{PREFIX}.part:", f"{PREFIX}.memo:"
_SET_NAME = re.compile(r"[a-z0-9][a-z0-9_.-]{0,31}")  # Nova's tags are short, and databases may ignore letter case
_VERSION = 1
_TOPIC = re.compile(rf"{re.escape(_MEMO)}\d+:([a-z0-9]+):")
_AT_THE_END = re.compile(rf" ?\[({re.escape(PREFIX)}(?:\.part)?:[^\]]*)\]$")


class Unstated(Enum):
    VALUE = auto()


@dataclass(frozen=True)
class Marked:
    """A wanted value, together with the set that the object should be in, or None for no set."""

    value: Any  # `Unstated.VALUE` where the task states only the set
    set_name: str | None


@dataclass(frozen=True)
class LinkMark:
    set_name: str  # empty: the link is kept out of every set, whatever a mark of its own says
    link_id: str
    carrier_id: str  # a copy of the carrier inherits the mark, but not this id

    def __str__(self) -> str:
        return f"{_LINK}{_VERSION}:{self.set_name}:{_escaped(self.link_id)}:{_escaped(self.carrier_id)}"


@dataclass(frozen=True)
class PartMark:
    set_name: str
    owner_module: str
    owner_id: str

    def __str__(self) -> str:
        return f"{_PART}{_VERSION}:{self.set_name}:{self.owner_module}:{self.owner_id}"


def memo(topic: str, text: str) -> str:
    return f"{_MEMO}{_VERSION}:{topic}:{text}"


def set_name(text: str) -> str:
    if not _SET_NAME.fullmatch(text.strip()):
        raise ValueError("must be at most 32 lower-case letters, digits, dots, hyphens and underscores")
    return text.strip()


def mark_of(name: str) -> str:
    return f"{_MEMBER}{_VERSION}:{name}"


def part_mark_of(obj: Obj) -> PartMark | None:
    marks = [*InTags().marks_in(obj.get("tags")), *InDescription().marks_in(obj.get("description"))]
    return next((PartMark(*parts) for parts in _parsed(marks, _PART)), None)


def _escaped(object_id: str) -> str:
    """An id that is a name may hold a colon, or what no header can."""
    return re.sub(r"[%:\x00-\x1f\x7f]| $", lambda sign: quote(sign[0]), object_id)


def _parsed(marks: list[str], form: str) -> list[list[str]]:
    start = f"{form}{_VERSION}:"
    split = (mark.removeprefix(start).split(":") for mark in marks if mark.startswith(start))
    return [parts for parts in split if len(parts) == 3]


class MarkFormat:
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
        marks = [mark for mark in self.marks_in(value) if mark.startswith(_MEMBER)]
        if self.is_inherited:
            marks = [mark for mark in marks if mark.endswith(f":{object_id}")]
        return sorted(mark.removeprefix(mark_of("")).removesuffix(f":{object_id}") for mark in marks)

    def with_memo(self, value: Any, topic: str, text: str | None) -> Any:
        """None removes the memo on this topic."""
        others = [mark for mark in self.marks_in(value) if not mark.startswith(memo(topic, ""))]
        return self.with_marks(self.without_marks(value), others if text is None else [*others, memo(topic, text)])

    def memo_in(self, value: Any, topic: str) -> str | None:
        start = memo(topic, "")
        return next((mark.removeprefix(start) for mark in self.marks_in(value) if mark.startswith(start)), None)

    def links_of(self, value: Any, object_id: str) -> list[LinkMark]:
        marks = (LinkMark(*map(unquote, parts)) for parts in _parsed(self.marks_in(value), _LINK))
        return [mark for mark in marks if mark.carrier_id == object_id]

    def marks_for(self, wanted: Any, current: Any, obj: Obj | None) -> list[str]:
        """`obj` is None for a creation, which cannot yet name the object's id."""
        marks = self.marks_in(current)
        if not isinstance(wanted, Marked):
            return marks
        staying = [mark for mark in marks if mark.startswith((_LINK, _MEMO))]
        if wanted.set_name is None or (self.is_inherited and obj is None):
            return staying
        names_its_id = obj and (self.is_inherited or f"{mark_of(wanted.set_name)}:{obj['id']}" in marks)
        return [mark_of(wanted.set_name) + (f":{obj['id']}" if obj and names_its_id else ""), *staying]


class InTags(MarkFormat):
    def marks_in(self, value: Any) -> list[str]:
        return [tag for tag in value or () if tag.startswith(_FORMS)]

    def without_marks(self, value: Any) -> Any:
        return [tag for tag in value or () if not tag.startswith(_FORMS)]

    def with_marks(self, own: Any, marks: list[str]) -> Any:
        return [*(own or ()), *marks]


class InMetadata(MarkFormat):
    def __init__(self, *, is_inherited: bool = True) -> None:
        self.is_inherited = is_inherited

    def marks_in(self, value: Any) -> list[str]:
        return [text for key, text in (value or {}).items() if key.startswith(PREFIX) and key == self._key_of(text)]

    def without_marks(self, value: Any) -> Any:
        return {key: text for key, text in (value or {}).items() if key not in (PREFIX, self._key_of(text))}

    def with_marks(self, own: Any, marks: list[str]) -> Any:
        return {**(own or {}), **{self._key_of(mark): mark for mark in marks}}

    def _key_of(self, mark: Any) -> str:
        if topic := _TOPIC.match(str(mark)):
            return f"{PREFIX}.memo.{topic[1]}"
        return f"{PREFIX}.link.{digest(mark)[:12]}" if str(mark).startswith(_LINK) else PREFIX


class InDescription(MarkFormat):
    def marks_in(self, value: Any) -> list[str]:
        return _AT_THE_END.findall(value or "")

    def without_marks(self, value: Any) -> Any:
        return value and _AT_THE_END.sub("", value)

    def with_marks(self, own: Any, marks: list[str]) -> Any:
        return " ".join(filter(None, [own, *(f"[{mark}]" for mark in marks)])) if marks else own
