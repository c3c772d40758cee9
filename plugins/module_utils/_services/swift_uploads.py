"""Writes one of Swift's objects: its data, or only its headers.

Segments lose their expiry before the object's changes, and get the new one after that. So a run that is cut off may
leave one behind, but never lets it expire under a living object.
"""

from __future__ import annotations

import contextlib
import json
from collections.abc import Collection
from typing import Any

from .._cloud.errors import Failure, Refused
from .._cloud.operation import Operation
from .._cloud.side_by_side import side_by_side
from . import swift_segments
from .kind import Obj
from .swift import CONTAINER, as_sent, object_path
from .swift_content import Content, Span
from .swift_segments import Segment

METADATA_PREFIX = "x-object-meta-"
# These would be lost by any write that does not repeat them.
KEPT_HEADERS = {
    "cache_control": "cache-control",
    "content_disposition": "content-disposition",
    "content_encoding": "content-encoding",
    "content_language": "content-language",
    "expires": "expires",
    "robots_tag": "x-robots-tag",
    "delete_at": "x-delete-at",
}
_ABOUT_THE_DATA = ("x-sdk-md5", "x-sdk-sha256", "x-shade-md5", "x-shade-sha256", "mtime")
_DETECT_TYPE = "x-detect-content-type"
_THREADS = 4


def for_new_data(metadata: Obj) -> Obj:
    """Less what openstacksdk and the swift command have recorded about the old data, and would trust."""
    return {key: text for key, text in metadata.items() if key not in _ABOUT_THE_DATA}


def _headers(obj: Obj) -> dict[str, Any]:
    return {
        **{header: obj[key] for key, header in KEPT_HEADERS.items() if obj.get(key)},
        **{METADATA_PREFIX + key: text for key, text in obj.get("metadata", {}).items()},
        **({"content-type": obj["content_type"]} if obj.get("content_type") else {_DETECT_TYPE: "true"}),
    }


def rewrite_headers(operation: Operation, new: Obj, old: Obj) -> None:
    # Without its manifest, a dynamic large object would become an empty one.
    manifest = {"x-object-manifest": old["object_manifest"]} if old["object_manifest"] else {}
    headers = as_sent(_headers(new) | manifest)
    segments = swift_segments.own(operation, old) if new["delete_at"] != old["delete_at"] else []
    swift_segments.set_expiry(operation, segments, None)
    CONTAINER.request(operation, "POST", object_path(new["container"], new["name"]), headers=headers, repeatable=True)
    if segments and new["delete_at"] and not swift_segments.are_kept(operation, new):
        swift_segments.set_expiry(operation, segments, new["delete_at"])


def upload(operation: Operation, new: Obj, content: Content, old: Obj | None, conditions: Obj | None = None) -> None:
    """`new` holds the fields that the object is to have."""
    path, headers = object_path(new["container"], new["name"]), as_sent({**_headers(new), **(conditions or {})})
    if not (content.segment_size or (old and swift_segments.is_large(old))):
        _put(operation, path, content, content.spans[0], headers)
        return
    earlier, former = swift_segments.stored_for(operation, new), swift_segments.own(operation, old) if old else []
    segments = _upload_segments(operation, new, content, earlier) if content.segment_size else []
    if segments:
        _put_manifest(operation, path, segments, headers)
    else:
        _put(operation, path, content, content.spans[0], headers)
    if not swift_segments.are_kept(operation, new):
        swift_segments.set_expiry(operation, list(set(segments)) if new.get("delete_at") else [], new.get("delete_at"))
        swift_segments.delete_unused(operation, new, [*earlier, *former])


def _put(operation: Operation, path: str, content: Content, span: Span, headers: Obj) -> None:
    checked = {**headers, "ETag": content.hash(span)}
    try:
        CONTAINER.request(operation, "PUT", path, data=lambda: content.body(span), headers=checked)
    except Refused as error:
        if error.status != 422:
            raise
        raise Failure(
            f"Swift has refused {content.path or 'the data'}, which has changed since the task began, or on its way."
        ) from error


def _upload_segments(operation: Operation, obj: Obj, content: Content, earlier: Collection[Segment]) -> list[Segment]:
    spans = content.spans
    segments = [
        Segment(obj["container"], swift_segments.folder_for(obj) + etag, span.length, etag)
        for span, etag in zip(spans, content.hashes(spans), strict=True)
    ]
    reused = swift_segments.set_expiry(operation, list({*segments} & {*earlier}), None)
    missing = {one: span for one, span in zip(segments, spans, strict=True) if one not in reused}

    def send(own: Operation, segment: Segment) -> None:
        _put(own, segment.path, content, missing[segment], {})

    side_by_side(operation, send, list(missing), f'the segments of object "{obj["id"]}"', _THREADS)
    return segments


def _put_manifest(operation: Operation, path: str, segments: list[Segment], headers: Obj) -> None:
    manifest = [{"path": f"/{one.container}/{one.name}", "etag": one.etag, "size_bytes": one.size} for one in segments]
    # Asked to detect the type, Swift would drop the whole object's size from its lists. Without a type it guesses too.
    headers = {"content-type": "", **{name: text for name, text in headers.items() if name != _DETECT_TYPE}}
    body, query = json.dumps(manifest).encode(), {"multipart-manifest": "put"}
    CONTAINER.request(operation, "PUT", path, data=lambda: contextlib.nullcontext(body), query=query, headers=headers)
