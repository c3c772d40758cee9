"""Swift's objects: reading, uploading and deleting them, with the segments of large ones.

A large object's segments lie in its own container, so that they share its ACLs, quota, storage policy and fate. Each is
named after its hash. So new content never touches a segment that the old one needs, and an upload can resume.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from .._cloud.errors import CloudError, Failure, Refused, doing, suppress_status
from .._cloud.operation import Operation
from .._cloud.side_by_side import side_by_side
from .kind import Obj, Visibility, path_segment
from .swift import CONTAINER, NEWEST, SwiftKind, as_sent, capabilities, keeps_old_versions, with_prefix
from .swift_content import Content, Span

OWN_FOLDER = ".converge.openstack/"  # in each container; no list shows it
CONTENT = "_content_to_upload"  # in a creation or an update: the `Content` to upload
IS_SYMLINK = "_is_symlink"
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
# What openstacksdk and the swift command record about the data, and trust later.
ABOUT_THE_DATA = ("x-sdk-md5", "x-sdk-sha256", "x-shade-md5", "x-shade-sha256", "mtime")
_META = "x-object-meta-"
_DETECT_TYPE = "x-detect-content-type"
_SEGMENT_THREADS = 4
_BULK_SIZE = 1000  # Swift takes more, but then needs minutes to answer


class Segment(NamedTuple):
    container: str
    name: str
    size: int
    etag: str


def object_path(container: str, name: str) -> str:
    return f"/{path_segment(container)}/{path_segment(name)}"


class ObjectKind(SwiftKind):
    def id_of(self, fields: Obj) -> str | None:
        return f"{fields['container']}/{fields['name']}"

    def from_id(self, object_id: str) -> Obj:
        container, _slash, name = object_id.partition("/")
        return {"id": object_id, "container": container, "name": name}

    def url(self, parents: Obj, object_id: str | None = None) -> str:
        return object_path(*object_id.split("/", 1)) if object_id else super().url(parents)

    def describe(self, obj: Obj) -> str:
        return f'{self.label} "{obj["id"]}"'

    def _list(self, operation: Operation, query: Obj, visibility: Visibility, parameters: Obj) -> list[Obj]:
        """Only a name gives the whole object. A list has no metadata, and may lag behind."""
        if "name" in query:
            return list(filter(None, [self.get(operation, {"id": self.id_of(query)})]))
        listed = self.listed(operation, query["container"], parameters.get("prefix"))
        return [self.adapt(item, query) for item in listed if not item["name"].startswith(OWN_FOLDER)]

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        return {
            **self.from_id(f"{context['container']}/{raw['name']}"),
            "content_length": raw["bytes"],
            "content_type": raw.get("content_type"),
            "etag": (raw.get("slo_etag") or raw["hash"]).strip('"'),
            "is_static_large_object": "slo_etag" in raw,
            "last_modified_at": raw.get("last_modified"),
        }

    def listed(self, operation: Operation, container: str, prefix: str | None) -> Iterator[Obj]:
        for page in self.pages(operation, f"/{path_segment(container)}", {"prefix": prefix}):
            yield from page

    def get(self, operation: Operation, known: Obj) -> Obj | None:
        if (headers := self.head(operation, self.url(known, known["id"]))) is None:
            return None
        target = headers.get("content-location", "")
        return {
            **self.from_id(known["id"]),
            **{key: headers.get(header) for key, header in KEPT_HEADERS.items()},
            "project_id": operation.project_id,
            "metadata": with_prefix(headers, _META),
            "accept_ranges": headers.get("accept-ranges"),
            "content_length": int(headers.get("content-length", 0)),
            "content_type": headers.get("content-type"),
            "etag": headers.get("etag", "").strip('"'),
            "is_static_large_object": headers.get("x-static-large-object", "").lower() == "true",
            "last_modified_at": headers.get("last-modified"),
            "object_manifest": headers.get("x-object-manifest"),
            "timestamp": headers.get("x-timestamp"),
            IS_SYMLINK: bool(target) and "?version-id=" not in target,  # a versioned object links to its version
        }

    def create(self, operation: Operation, body: Obj) -> Obj:
        new = {**body, "id": self.id_of(body)}
        try:
            upload(operation, new, body[CONTENT], None, {"If-None-Match": "*"})
        except Refused as error:
            if error.status != 412:
                raise
            # An earlier attempt, another run, or a symlink that leads nowhere has the name.
            if self.get(operation, new):
                raise Refused(error.service, 409, "the object has appeared meanwhile", error.request_id) from error
            upload(operation, new, body[CONTENT], None)
        return self._as_written(operation, new)

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj:
        new = {**obj, **fields}
        if CONTENT in fields:
            upload(operation, new, fields[CONTENT], obj)
            return self._as_written(operation, obj)
        if new["delete_at"] != obj["delete_at"] and not _keeps_old_versions(operation, obj):
            _set_expiry(operation, _own(obj, segments_of(operation, obj)), new["delete_at"])
        # Without its manifest, a dynamic large object would become an empty one.
        manifest = {"x-object-manifest": obj["object_manifest"]} if obj["object_manifest"] else {}
        self.call(operation, obj, "POST", "", None, headers=as_sent(_headers(new) | manifest), repeatable=True)
        return self._as_written(operation, obj)

    def _as_written(self, operation: Operation, known: Obj) -> Obj:
        if (obj := self.get(operation, known)) is None:
            raise Failure(f"The {self.describe(known)} was deleted, or has expired, as soon as it had been written.")
        return obj

    def delete(self, operation: Operation, obj: Obj, query: Obj | None = None) -> None:
        """The segments go first, since only the object tells a later run of them."""
        if is_large(obj) and not _keeps_old_versions(operation, obj):
            _delete_segments(operation, [*_own(obj, segments_of(operation, obj)), *stored_segments(operation, obj)])
        super().delete(operation, obj)


OBJECT = ObjectKind(
    label="object",
    path="/{container}",
    id_key="name",
    unique=True,
    inside=("container", CONTAINER),
    defaults={**dict.fromkeys(KEPT_HEADERS), "metadata": {}, "object_manifest": None, IS_SYMLINK: False},
)


def is_large(obj: Obj) -> bool:
    return obj.get("is_static_large_object") is True or bool(obj.get("object_manifest"))


def segments_of(operation: Operation, obj: Obj) -> list[Segment]:
    """Those that its manifest names. A part that is no whole segment gets no hash."""
    if obj.get("object_manifest"):
        container, _slash, prefix = unquote(obj["object_manifest"]).partition("/")
        listed = OBJECT.listed(operation, container, prefix)
        return [Segment(container, item["name"], item["bytes"], item["hash"]) for item in listed]
    if not is_large(obj):
        return []
    with suppress_status(404):
        query = {"multipart-manifest": "get"}
        reply = OBJECT.call(operation, obj, "GET", "", None, query=query, headers=NEWEST, raw=True)
        if "x-static-large-object" not in reply.headers:  # it has been overwritten, and this is its data
            reply.response.close()
            return []
        return list(map(_segment, json.loads(b"".join(reply.chunks()))))
    return []


def _segment(item: Obj) -> Segment:
    container, _slash, name = item.get("name", "").removeprefix("/").partition("/")
    is_whole = "name" in item and not (item.get("range") or item.get("sub_slo"))
    return Segment(container, name, item.get("bytes", 0), item["hash"] if is_whole else "")


def stored_segments(operation: Operation, obj: Obj) -> list[Segment]:
    """All that uploads by this collection have left for the object's name, whether it needs them or not."""
    listed = OBJECT.listed(operation, obj["container"], _folder_of(obj))
    return [Segment(obj["container"], item["name"], item["bytes"], item["hash"]) for item in listed]


def exists(operation: Operation, segment: Segment) -> bool:
    """A list may lag behind."""
    return OBJECT.head(operation, object_path(segment.container, segment.name)) is not None


def _folder_of(obj: Obj) -> str:
    return f"{OWN_FOLDER}segments/{hashlib.sha256(obj['name'].encode()).hexdigest()[:32]}/"


def is_in_its_folder(obj: Obj, segment: Segment) -> bool:
    return segment.container == obj["container"] and segment.name.startswith(_folder_of(obj))


def _own(obj: Obj, segments: Sequence[Segment]) -> list[Segment]:
    """A manifest may join any objects. Only their names show that they were uploaded for this one."""
    as_the_sdk_does = re.compile(re.escape(obj["name"]) + r"/\d{6}")
    return [
        one
        for one in segments
        if is_in_its_folder(obj, one)
        or (one.container == obj["container"] and as_the_sdk_does.fullmatch(one.name))
        or (one.container == f"{obj['container']}_segments" and one.name.startswith(f"{obj['name']}/"))
    ]


def _keeps_old_versions(operation: Operation, obj: Obj) -> bool:
    """Their manifests still need their segments."""
    return is_large(obj) and keeps_old_versions(CONTAINER.get(operation, {"id": obj["container"]}) or {})


def _headers(obj: Obj) -> dict[str, Any]:
    return {
        **{header: obj[key] for key, header in KEPT_HEADERS.items() if obj.get(key)},
        **{_META + key: text for key, text in obj.get("metadata", {}).items()},
        **({"content-type": obj["content_type"]} if obj.get("content_type") else {_DETECT_TYPE: "true"}),
    }


def upload(operation: Operation, new: Obj, content: Content, old: Obj | None, conditions: Obj | None = None) -> None:
    """`new` holds the fields that the object is to have."""
    outdated = {key: text for key, text in (old or {}).get("metadata", {}).items() if key in ABOUT_THE_DATA}
    metadata = {key: text for key, text in new.get("metadata", {}).items() if outdated.get(key) != text}
    headers = as_sent({**_headers({**new, "metadata": metadata}), **(conditions or {})})
    was_large = bool(old and is_large(old))
    if not (content.segment_size or was_large):
        _put(operation, OBJECT.url(new, new["id"]), content, content.spans[0], headers)
        return
    keeps_segments = _keeps_old_versions(operation, {**new, "is_static_large_object": True})
    earlier = stored_segments(operation, new)
    former = _own(old, segments_of(operation, old)) if old else []
    if content.segment_size:
        segments = _upload_segments(operation, new, content, earlier, None if keeps_segments else new.get("delete_at"))
        _put_manifest(operation, new, segments, headers)
    else:
        _put(operation, OBJECT.url(new, new["id"]), content, content.spans[0], headers)
    if not keeps_segments:
        delete_unused_segments(operation, new, [*earlier, *former])


def _put(operation: Operation, path: str, content: Content, span: Span, headers: Obj) -> None:
    try:
        OBJECT.request(
            operation, "PUT", path, data=lambda: content.body(span), headers={**headers, "ETag": content.hash(span)}
        )
    except Refused as error:
        if error.status != 422:
            raise
        raise Failure(
            f"Swift has refused {content.path or 'the data'}, which has changed since the task began, or on its way."
        ) from error


def _upload_segments(
    operation: Operation, obj: Obj, content: Content, earlier: Collection[Segment], delete_at: str | None
) -> list[Segment]:
    spans = content.spans
    segments = [
        Segment(obj["container"], _folder_of(obj) + etag, span.length, etag)
        for span, etag in zip(spans, content.hashes(spans), strict=True)
    ]
    # A segment that is used again may have another expiry. Setting that also shows whether it is still there.
    reused = _set_expiry(operation, list({*segments} & {*earlier}), delete_at)
    missing = list({one: span for one, span in zip(segments, spans, strict=True) if one not in reused}.items())
    headers = {"X-Delete-At": delete_at} if delete_at else {}

    def send(own: Operation, pair: tuple[Segment, Span]) -> None:
        _put(own, object_path(pair[0].container, pair[0].name), content, pair[1], headers)

    side_by_side(operation, send, missing, f"the segments of {OBJECT.describe(obj)}", _SEGMENT_THREADS)
    return segments


def _put_manifest(operation: Operation, obj: Obj, segments: list[Segment], headers: Obj) -> None:
    manifest = [{"path": f"/{one.container}/{one.name}", "etag": one.etag, "size_bytes": one.size} for one in segments]
    # Asked to detect the type, Swift would drop the whole object's size from its lists. Without a type it guesses too.
    headers = {"content-type": "", **{name: text for name, text in headers.items() if name != _DETECT_TYPE}}
    body, query = json.dumps(manifest).encode(), {"multipart-manifest": "put"}
    OBJECT.call(
        operation, obj, "PUT", "", None, data=lambda: contextlib.nullcontext(body), query=query, headers=headers
    )


def _set_expiry(operation: Operation, segments: Sequence[Segment], delete_at: str | None) -> set[Segment]:
    """Returns those that exist."""

    def send(own: Operation, segment: Segment) -> Segment | None:
        with suppress_status(404):
            path, headers = (
                object_path(segment.container, segment.name),
                {"X-Delete-At": delete_at} if delete_at else {},
            )
            OBJECT.request(own, "POST", path, headers=headers, repeatable=True)
            return segment
        return None

    return set(filter(None, side_by_side(operation, send, segments, "the segments' expiry")))


def delete_unused_segments(operation: Operation, obj: Obj, segments: Collection[Segment]) -> None:
    """The manifest is read again first, since another run may have written the object meanwhile."""
    if segments and (current := OBJECT.get(operation, obj)):
        needed = {(one.container, one.name) for one in segments_of(operation, current)}
        _delete_segments(operation, [one for one in segments if (one.container, one.name) not in needed])


def _delete_segments(operation: Operation, segments: Collection[Segment]) -> None:
    delete_many(operation, sorted({(one.container, one.name) for one in segments}))


def delete_many(operation: Operation, objects: Sequence[tuple[str, str]]) -> None:
    """Each is a container and a name. Their segments stay."""

    def delete_one(own: Operation, pair: tuple[str, str]) -> None:
        with suppress_status(404):
            OBJECT.request(own, "DELETE", object_path(*pair))

    bulk = capabilities(operation).get("bulk_delete") if len(objects) > 1 else None
    if bulk is None:
        side_by_side(operation, delete_one, objects, "the deletion of objects")
        return
    size = min(_BULK_SIZE, bulk.get("max_deletes_per_request", _BULK_SIZE))
    batches = [objects[start : start + size] for start in range(0, len(objects), size)]
    side_by_side(operation, _delete_in_bulk, batches, "the deletion of objects", _SEGMENT_THREADS)


def _delete_in_bulk(operation: Operation, objects: Sequence[tuple[str, str]]) -> None:
    """Swift answers 200 whatever happens, and tells the outcome in the body."""
    body = "\n".join(quote(f"/{container}/{name}") for container, name in objects).encode()
    outcome = OBJECT.request(
        operation,
        "POST",
        "",
        query={"bulk-delete": "true"},
        data=lambda: contextlib.nullcontext(body),
        headers={"Content-Type": "text/plain"},
        repeatable=True,
    )
    if not isinstance(outcome, dict):
        raise CloudError("Swift has not told the outcome of a bulk deletion")
    for path, status in outcome.get("Errors") or ():
        raise CloudError(f'Swift answered {status} to the deletion of "{unquote(path).removeprefix("/")}"')
    if not outcome["Response Status"].startswith("2"):
        raise CloudError(f"Swift answered {outcome['Response Status']} to a bulk deletion")


def delete_listed(operation: Operation, objects: Sequence[Obj]) -> None:
    """Objects from a list, with their segments. A dynamic large object is listed as an empty one."""

    def delete_whole(own: Operation, listed: Obj) -> None:
        with suppress_status(404):
            OBJECT.delete(own, OBJECT.get(own, listed) or listed)

    def may_be_large(obj: Obj) -> bool:
        return bool(obj["is_static_large_object"] or not obj["content_length"])

    side_by_side(operation, delete_whole, list(filter(may_be_large, objects)), "the deletion of objects")
    delete_many(operation, [(obj["container"], obj["name"]) for obj in objects if not may_be_large(obj)])


def has_old_versions(operation: Operation, container: Obj) -> bool:
    return any(OBJECT.pages(operation, CONTAINER.url({}, container["id"]), {"versions": "true", "limit": 1}))


def empty(operation: Operation, container: Obj, *, with_versions: bool, only_segments: bool = False) -> None:
    """One page at a time, since a container may hold millions of objects."""
    name, path = container["id"], CONTAINER.url({}, container["id"])

    def delete_version(own: Operation, item: Obj) -> None:
        with suppress_status(404):
            OBJECT.request(own, "DELETE", object_path(name, item["name"]), query={"version-id": item["version_id"]})

    with doing(f"empty {CONTAINER.describe(container)}"):
        for page in OBJECT.pages(operation, path, {"versions": "true"}) if with_versions else ():
            side_by_side(operation, delete_version, page, "the deletion of old versions")
        for page in OBJECT.pages(operation, path, {"prefix": OWN_FOLDER if only_segments else None}):
            delete_listed(operation, [OBJECT.adapt(item, {"container": name}) for item in page])
