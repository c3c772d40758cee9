"""Whether an object has some content, and how that content would be sent."""

from __future__ import annotations

import math

from ..._cloud.errors import Failure
from ..._schema.task import Context
from ..._services import swift, swift_objects, swift_segments
from ..._services.kind import Obj
from ..._services.swift_content import Content
from ..._services.swift_objects import OBJECT

USUAL_SEGMENT_SIZE = 256 << 20


def as_it_is_sent(context: Context, content: Content, segment_size: int | None = None) -> Content:
    """In segments if it is large. Their usual size grows until Swift takes their number."""
    if content.size <= min(segment_size or USUAL_SEGMENT_SIZE, USUAL_SEGMENT_SIZE):
        return content
    limits, offered = context.store.ask(swift.limits), context.store.ask(swift.capabilities)
    what = f"{content.path or 'The data'} has {content.size} bytes"
    largest, most = limits["max_file_size"], limits["max_manifest_segments"]
    if offered and "slo" not in offered:
        if content.size > largest or segment_size:
            raise Failure(f"{what}, and this Swift takes no segments, and {largest} bytes in one piece.")
        return content
    smallest = max(limits["min_segment_size"], math.ceil(content.size / most))
    if smallest > largest:
        raise Failure(f"{what}, and Swift takes {most} segments of {largest} bytes.")
    size = segment_size or min(max(USUAL_SEGMENT_SIZE, smallest), largest)
    if not smallest <= size <= largest:
        raise Failure(f"{what}, so segment_size must be from {smallest} to {largest}.")
    return content.in_segments_of(size) if content.size > size else content


def parts_of(context: Context, obj: Obj) -> list[tuple[int, str]]:
    """The length and MD5 hash of each piece of an object's data."""
    if not swift_segments.is_large(obj):
        return [(obj["content_length"], obj["etag"])]
    return [(one.size, one.etag) for one in context.store.ask(swift_segments.needed_by, obj)]


def has_content(context: Context, obj: Obj, content: Content) -> bool:
    """Another client may have cut a large object into other segments."""
    if obj["content_length"] != content.size:
        return False
    if swift_segments.is_large(obj) == bool(content.segment_size) and obj["etag"] == content.etag:
        return True
    is_planned = context.store.as_planned(OBJECT, obj["id"]) and swift_segments.is_large(obj)
    return not is_planned and content.equals(parts_of(context, obj))


def audit(context: Context, obj: Obj) -> tuple[bool, list[swift_segments.Segment]]:
    """Whether a static large object lacks a segment, and the segments that it does not need."""
    has_segments = obj.get("is_static_large_object") is True and not context.store.as_planned(OBJECT, obj["id"])
    return context.store.ask(swift_segments.audit, obj) if has_segments else (False, [])


def refuse_revival(context: Context, container: Obj, name: str) -> None:
    if container["versions_location"] and context.store.ask(swift_objects.would_come_back, container, name):
        raise Failure(
            f'Cannot delete object "{container["id"]}/{name}": Swift would put its previous version in its place. '
            f'Delete its versions from container "{container["versions_location"]}" first.'
        )


def in_words(size: object, etag: str) -> str:
    return f"{size} bytes, ETag {etag}"


def as_stored(content: Content) -> Obj:
    """The fields that an object gets from its content."""
    return {
        "content_length": content.size,
        "etag": content.etag,
        "is_static_large_object": bool(content.segment_size),
        "object_manifest": None,
    }
