"""Swift's objects: reading, writing and deleting them, one by one or a whole container's."""

from __future__ import annotations

from collections.abc import Sequence
from urllib.parse import unquote

from .._cloud.errors import Failure, Refused, doing, suppress_status
from .._cloud.operation import Operation
from .._cloud.side_by_side import side_by_side
from . import swift_segments
from .kind import Obj, Visibility
from .swift import CONTAINER, SwiftKind, listed_in, object_path, with_prefix
from .swift_bulk import delete_many
from .swift_segments import OWN_FOLDER
from .swift_uploads import KEPT_HEADERS, METADATA_PREFIX, rewrite_headers, upload

CONTENT = "_content_to_upload"  # in a creation or an update: a `Content`
IS_SYMLINK = "_is_symlink"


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
        listed = listed_in(operation, query["container"], parameters.get("prefix"))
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

    def get(self, operation: Operation, known: Obj) -> Obj | None:
        if (headers := self.head(operation, self.url(known, known["id"]))) is None:
            return None
        target = headers.get("content-location", "")
        return {
            **self.from_id(known["id"]),
            **{key: headers.get(header) for key, header in KEPT_HEADERS.items()},
            "project_id": operation.project_id,
            "metadata": with_prefix(headers, METADATA_PREFIX),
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
        else:
            rewrite_headers(operation, new, obj)
        return self._as_written(operation, obj)

    def _as_written(self, operation: Operation, known: Obj) -> Obj:
        if (obj := self.get(operation, known)) is None:
            raise Failure(f"The {self.describe(known)} was deleted, or has expired, as soon as it had been written.")
        return obj

    def delete(self, operation: Operation, obj: Obj, query: Obj | None = None) -> None:
        """The segments go first, since only the object tells a later run of them."""
        if swift_segments.is_large(obj) and not swift_segments.are_kept(operation, obj):
            own = [*swift_segments.own(operation, obj), *swift_segments.stored_for(operation, obj)]
            delete_many(operation, sorted({(one.container, one.name) for one in own}))
        super().delete(operation, obj)


OBJECT = ObjectKind(
    label="object",
    path="/{container}",
    id_key="name",
    unique=True,
    inside=("container", CONTAINER),
    defaults={**dict.fromkeys(KEPT_HEADERS), "metadata": {}, "object_manifest": None, IS_SYMLINK: False},
)


def delete_listed(operation: Operation, objects: Sequence[Obj]) -> None:
    """Objects from a list, with their segments. A dynamic large object is listed as an empty one."""

    def delete_whole(own: Operation, listed: Obj) -> None:
        with suppress_status(404):
            OBJECT.delete(own, OBJECT.get(own, listed) or listed)

    def may_be_large(obj: Obj) -> bool:
        return bool(obj["is_static_large_object"] or not obj["content_length"])

    side_by_side(operation, delete_whole, list(filter(may_be_large, objects)), "the deletion of objects")
    delete_many(operation, [(obj["container"], obj["name"]) for obj in objects if not may_be_large(obj)])


def would_come_back(operation: Operation, container: Obj, name: str) -> bool:
    """With `X-Versions-Location`, a deletion puts the previous version in the object's place."""
    archive = container["versions_location"]
    return bool(archive) and any(listed_in(operation, unquote(archive), f"{len(name):03x}{name}/"))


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
