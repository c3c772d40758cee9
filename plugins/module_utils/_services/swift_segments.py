"""The segments of Swift's large objects.

Ours lie in the object's own container, so that they share its ACLs, quota, storage policy and fate. Each is named after
its hash. So new content never touches a segment that the old one needs, and an upload can resume.
"""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from .._cloud.errors import suppress_status
from .._cloud.operation import Operation
from .._cloud.side_by_side import side_by_side
from .kind import Obj
from .swift import CONTAINER, NEWEST, keeps_old_versions, listed_in, object_path
from .swift_bulk import delete_many

OWN_FOLDER = ".converge.openstack/"  # in each container; no module lists it


class Segment(NamedTuple):
    container: str
    name: str
    size: int
    etag: str  # empty for a part that is no whole segment

    @property
    def path(self) -> str:
        return object_path(self.container, self.name)


def is_large(obj: Obj) -> bool:
    return obj.get("is_static_large_object") is True or bool(obj.get("object_manifest"))


def folder_for(obj: Obj) -> str:
    return f"{OWN_FOLDER}segments/{hashlib.sha256(obj['name'].encode()).hexdigest()[:32]}/"


def needed_by(operation: Operation, obj: Obj) -> list[Segment]:
    """Those that its manifest names."""
    if obj.get("object_manifest"):
        container, _slash, prefix = unquote(obj["object_manifest"]).partition("/")
        return _listed(operation, container, prefix)
    return _in_manifest(operation, obj) if is_large(obj) else []


def _in_manifest(operation: Operation, obj: Obj) -> list[Segment]:
    with suppress_status(404):
        path, query = object_path(obj["container"], obj["name"]), {"multipart-manifest": "get"}
        reply = CONTAINER.request(operation, "GET", path, query=query, headers=NEWEST, raw=True)
        if "x-static-large-object" in reply.headers:
            return list(map(_segment, json.loads(b"".join(reply.chunks()))))
        reply.response.close()  # it has been overwritten, and this is its data
    return []


def _segment(item: Obj) -> Segment:
    container, _slash, name = item.get("name", "").removeprefix("/").partition("/")
    is_whole = "name" in item and not (item.get("range") or item.get("sub_slo"))
    return Segment(container, name, item.get("bytes", 0), item["hash"] if is_whole else "")


def _listed(operation: Operation, container: str, prefix: str) -> list[Segment]:
    return [
        Segment(container, one["name"], one["bytes"], one["hash"]) for one in listed_in(operation, container, prefix)
    ]


def stored_for(operation: Operation, obj: Obj) -> list[Segment]:
    """All that this collection's uploads have left for the object's name, whether it needs them or not."""
    return _listed(operation, obj["container"], folder_for(obj))


def own(operation: Operation, obj: Obj) -> list[Segment]:
    """A manifest may join any objects. Only their names show that they were uploaded for this one."""
    ours_or_the_sdks = re.compile(rf"{re.escape(folder_for(obj))}.*|{re.escape(obj['name'])}/\d{{6}}")
    return [
        one
        for one in needed_by(operation, obj)
        if (one.container == obj["container"] and ours_or_the_sdks.fullmatch(one.name))
        or (one.container == f"{obj['container']}_segments" and one.name.startswith(f"{obj['name']}/"))
    ]


def are_kept(operation: Operation, obj: Obj) -> bool:
    """The manifests of old versions still need them."""
    return keeps_old_versions(CONTAINER.get(operation, {"id": obj["container"]}) or {})


def audit(operation: Operation, obj: Obj) -> tuple[bool, list[Segment]]:
    """Whether a segment is missing, which Swift shows only to a download, and those of ours that it does not need."""
    needed, stored = {one for one in needed_by(operation, obj) if one.etag}, set(stored_for(operation, obj))
    doubtful = sorted(needed ^ stored)  # a list may lag behind

    def exists(own_operation: Operation, segment: Segment) -> bool:
        return CONTAINER.head(own_operation, segment.path) is not None

    found = side_by_side(operation, exists, doubtful, "the segments")
    existing = {one for one, is_there in zip(doubtful, found, strict=True) if is_there}
    return bool(needed - stored - existing), sorted(existing - needed)


def set_expiry(operation: Operation, segments: Sequence[Segment], delete_at: str | None) -> set[Segment]:
    """Returns those that exist."""

    def send(own_operation: Operation, segment: Segment) -> Segment | None:
        with suppress_status(404):
            headers = {"X-Delete-At": delete_at} if delete_at else {}
            CONTAINER.request(own_operation, "POST", segment.path, headers=headers, repeatable=True)
            return segment
        return None

    return set(filter(None, side_by_side(operation, send, segments, "the segments' expiry")))


def delete_unused(operation: Operation, obj: Obj, segments: Collection[Segment]) -> None:
    """The manifest is read again first, since another run may have written the object meanwhile."""
    needed = {(one.container, one.name) for one in _in_manifest(operation, obj)} if segments else set()
    delete_many(operation, sorted({(one.container, one.name) for one in segments} - needed))
