"""The options of an object that need more than a declaration."""

from __future__ import annotations

from datetime import datetime, timezone
from typing import Any

from ..._cloud.errors import Failure
from ..._schema.fields import Labeller, NotReproducible
from ..._schema.options import Control, Params
from ..._schema.reference_fields import Parent
from ..._schema.spellings import time_in_utc
from ..._schema.task import Context
from ..._services import swift, swift_objects
from ..._services.kind import Obj
from ..._services.swift_content import Content
from ..._store.unknown import UNKNOWN, is_unknown
from . import comparing

SEGMENT_SIZE = Control(
    "Larger content is sent in segments of this many bytes. By default they have 256 MiB, or more if Swift would not "
    "take their number. An object that has the content stays, however it is divided.",
    name="segment_size",
    type="int",
)
IS_BROKEN = "_is_broken"  # in a large object: a segment is missing


def segment_size_in(context: Context) -> int | None:
    size: int | None = context.wanted.get(SEGMENT_SIZE)
    if size is not None and size < 1:
        raise Failure(f"Invalid segment_size: it must be at least 1, not {size}.")
    return size


def their_container() -> Parent:
    return Parent("The name of the container.", swift.CONTAINER, wire="container")


def expiry(text: str) -> str:
    """In seconds since 1970, as Swift has it."""
    if text.strip().isdecimal():
        if int(text) >= 10**10:
            raise ValueError("is too far off: give seconds, and not milliseconds")
        return str(int(text))
    return str(int(datetime.fromisoformat(time_in_utc(text)).replace(tzinfo=timezone.utc).timestamp()))


class _Stored(str):
    """Stands for the content that an object has, in words."""


class _ContentField(NotReproducible):
    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        if is_unknown(wanted):
            return wanted
        content = comparing.as_it_is_sent(context, wanted, segment_size_in(context))
        if live and not live.get(IS_BROKEN) and comparing.has_content(context, live, content):
            return _Settled(content, self.read(live))
        return content

    def read(self, obj: Obj) -> Any:
        if is_unknown(obj["etag"]):
            return UNKNOWN
        return _Stored(
            comparing.in_words(obj["content_length"], obj["etag"])
            + ", with a segment missing" * obj.get(IS_BROKEN, False)
        )

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        if isinstance(wanted, _Settled):
            return current if current == wanted.stored else wanted.content
        return wanted

    def key(self, value: Any) -> Any:
        return comparing.in_words(value.size, value.etag) if isinstance(value, Content) else value

    def show(self, value: Any, label: Labeller) -> Any:
        return UNKNOWN if is_unknown(value) else value and str(self.key(value))

    def sent_for(self, after: Any) -> Any:
        return self.key(after)

    def body(self, after: Any, before: Any) -> Obj:
        return {swift_objects.CONTENT: after}

    def predict(self, after: Any) -> Obj:
        unknown = dict.fromkeys(("content_length", "etag", "is_static_large_object"), UNKNOWN)
        stored = comparing.as_stored(after) if isinstance(after, Content) else unknown
        return {**stored, swift_objects.CONTENT: None, IS_BROKEN: False}


class _Settled:
    """Content that an object was found to have, perhaps in other segments and so under another ETag."""

    def __init__(self, content: Content, stored: str) -> None:
        self.content, self.stored = content, stored


class File(_ContentField):
    TYPE = {"type": "path"}

    def parse(self, typed: Any) -> Any:
        return typed if is_unknown(typed) else Content(path=typed)


class Data(_ContentField):
    """Blank text is data too, though it may not take the place of other data."""

    @property
    def takes_none(self) -> bool:
        return False

    def take(self, params: Params) -> Any:
        typed = params[self.name]
        return typed if is_unknown(typed) else Content(data=typed.encode(errors="surrogateescape"))
