"""An object in a Swift container."""

from __future__ import annotations

import functools
import time
from pathlib import Path

from ..._cloud.errors import Failure
from ..._schema.fallout import Affected, Fate
from ..._schema.fields import Name, PredictedByItsStep, Setting, Text, updates
from ..._schema.marks import InMetadata
from ..._schema.options import Control, Empty, Params, Values, is_blank
from ..._schema.outputs import ALWAYS_NULL, Output, common_outputs
from ..._schema.plan import Change, Plan, predicted
from ..._schema.policies import Info, MarkedOn
from ..._schema.resource import Resource
from ..._services import swift, swift_downloads, swift_objects, swift_segments, swift_uploads
from ..._services.kind import Obj
from ..._services.swift_content import Content
from ..._store.unknown import UNKNOWN, known
from . import comparing, names, object_fields, prefixes
from .object_fields import IS_BROKEN, SEGMENT_SIZE

DEST = Control(
    "Download the object in O(name) to this file, on the host where the task runs. The file is replaced only by data "
    "that has the object's hash, and stays if it has that already.",
    name="dest",
    type="path",
)
_UNUSED = "_unused_segments"  # in a large object: how many an upload has left that it does not need
_NULL_IN_THE_SDK = {
    str: "access_control_allow_origin copy_from expires_at if_modified_since if_unmodified_since multipart_manifest "
    "signature subdir symlink_target symlink_target_account transaction_id transfer_encoding",
    list: "if_match if_none_match",
    bool: "is_content_type_detected is_newest",
    int: "delete_after",
    dict: "range",
}


def _selected(resource: Resource, objects: list[Obj]) -> list[Obj]:
    dest, name = resource.typed(DEST), resource.typed_name
    if dest is not None and (is_blank(dest) or name is None):
        raise Failure("The option dest must be a file, and needs the object's name in name.")
    objects = prefixes.having_it(resource, objects)
    if dest is not None and not objects:
        raise Failure(f'There is no object "{name}" to download.')
    return objects


def _download(resource: Resource, obj: Obj) -> Params:
    if resource.typed(DEST) is None:
        return {}
    dest, store = Path(resource.typed(DEST)).resolve(), resource.store
    if not dest.parent.is_dir() or (dest.exists() and not dest.is_file()):
        raise Failure(f"Cannot write {dest}: dest must be a file in a folder that exists.")
    if store.as_planned(resource.kind, obj["id"]):
        is_there = dest.exists() and comparing.has_content(resource, obj, Content(path=str(dest)))
        return {"changed": not is_there, "dest": str(dest)}
    parts = comparing.parts_of(resource, obj)
    if not all(etag for _size, etag in parts):
        raise Failure(
            f"The {resource.kind.describe(obj)} joins ranges or other large objects, so it cannot be verified."
        )
    if not (is_there := dest.exists() and Content(path=str(dest)).equals(parts)):
        store.perform(resource.kind, obj, functools.partial(swift_downloads.download, obj=obj, parts=parts, dest=dest))
    return {"changed": not is_there, "dest": str(dest)}


class _UnusedSegments(Setting, PredictedByItsStep):
    """An upload that was cut off may have left some."""

    def read(self, obj: Obj) -> int:
        return len(obj.get(_UNUSED, ()))


class StoredObject(Resource):
    """Manage an object in a Swift container

    Content is compared by its hash, and other content is overwritten. The object keeps what the task omits, such as
    its metadata and C(Cache-Control).

    A file is streamed. A large one goes in segments, several at a time, and the next run finishes an upload that was
    cut off. Segments that are no longer needed are deleted, unless the container keeps old versions.
    """

    kind = swift_objects.OBJECT
    takes_id = False
    holds_data = True
    export = None
    marked_on = MarkedOn(swift.CONTAINER, "metadata", lambda obj: [obj["container"]])
    info = Info(
        "objects",
        switches=[prefixes.OPTION, DEST],
        parameters=prefixes.parameters,
        select=_selected,
        about_one=_download,
        results_about_one=[Output("dest", str, "The full path of the file.", returned="with O(dest)")],
    )

    name = Name(
        "The name. It counts exactly as typed, with its letter case, slashes and spaces.",
        names.object_name,
        is_final=True,
        on_empty=Empty.REFUSED,
    )
    container = object_fields.their_container()
    data = object_fields.Data(
        "The content, as text. Blank text is refused in place of other content: give an empty file for that."
    )
    filename = object_fields.File("The file to upload, on the host where the task runs.", on_empty=Empty.REFUSED)
    content_type = Text(
        "Its media type. For a new object, Swift goes by the end of the name.",
        names.header_value,
        on_empty=Empty.OMITTED,
    )
    metadata = names.HeaderMetadata(
        "Keys to set, in any letter case and without underscores.", allows_empty_values=False
    )
    delete_at = Text(
        "When Swift deletes it, such as V(2030-12-31T23:00:00Z), or in seconds since 1970. A time without a zone is "
        "in UTC.",
        object_fields.expiry,
        cleared=None,
    )
    unused_segments = _UnusedSegments()
    further_options = (SEGMENT_SIZE,)
    found_by = ((container, name),)
    exclusive = ((data, filename),)

    outputs = (
        *common_outputs("name project_id"),
        Output("id", str, "Its name.", wire="name"),
        Output("metadata", dict, "Its metadata, with keys in lower case. A list has none of an object's headers."),
        Output("accept_ranges", str, "The ranges that a download may ask for."),
        Output("cache_control", str, "Its header C(Cache-Control)."),
        Output("container", str, "Its container."),
        Output("content_disposition", str, "Its header C(Content-Disposition)."),
        Output("content_encoding", str, "Its header C(Content-Encoding)."),
        Output("content_language", str, "Its header C(Content-Language)."),
        Output("content_length", int, "Its size in bytes."),
        Output("content_type", str, "Its media type."),
        Output("delete_at", str, "When Swift deletes it, in seconds since 1970."),
        Output("etag", str, "The MD5 hash of its data or, for a large object, of its segments' hashes."),
        Output("expires", str, "Its header C(Expires)."),
        Output("is_static_large_object", bool, "Whether a manifest joins it from segments."),
        Output("last_modified_at", str, "When it last changed."),
        Output("manifest", str, "The same as C(object_manifest).", wire="object_manifest"),
        Output("object_manifest", str, "For a dynamic large object, the prefix of its segments."),
        Output("robots_tag", str, "Its header C(X-Robots-Tag)."),
        Output("timestamp", str, "When it last changed, in seconds since 1970."),
        Output("updated_at", str, "The same as C(last_modified_at).", wire="last_modified_at"),
        *(
            Output(name, of_type, ALWAYS_NULL, computed=lambda _obj: None)
            for of_type, listed in _NULL_IN_THE_SDK.items()
            for name in listed.split()
        ),
    )

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        return {**wanted, cls.unused_segments: 0} if wanted.keys() & {cls.data, cls.filename} else wanted

    def candidates(self, parents: Obj) -> list[Obj]:
        """A list may lag behind, so the object itself is asked for."""
        wanted = self.kind.from_id(f"{parents['container']}/{self.wanted[self.name]}")
        return list(filter(None, [self.store.get(self.kind, wanted)]))

    def enrich(self, obj: Obj) -> Obj:
        if self.unused_segments not in self.wanted or IS_BROKEN in obj or self.is_absent:
            return obj
        is_broken, unused = comparing.audit(self, obj)
        are_kept = unused and swift.keeps_old_versions(self.required(self.container))
        return {**obj, IS_BROKEN: is_broken, _UNUSED: [] if are_kept else unused}

    def check(self, plan: Plan) -> None:
        uploads = plan.change_of(self.data) or plan.change_of(self.filename)
        if plan.live is None and not uploads:
            raise Failure("To create the object, give data or filename.")
        if plan.live and plan.live[swift_objects.IS_SYMLINK] and not uploads:
            raise Failure(f"The {self.kind.describe(plan.live)} is a symlink: change the object that it leads to.")
        if (expiry := plan.after(self.delete_at)) and int(known(expiry)) <= time.time():
            raise Failure(
                f"Invalid delete_at: {time.strftime('%Y-%m-%d %H:%M:%S', time.gmtime(int(expiry)))} UTC has passed."
            )
        limits = self.store.ask(swift.limits)
        names.refuse_long_name(plan.after(self.name), "object", limits)
        names.refuse_excess(plan.after(self.metadata) or {}, limits)

    def creation_body(self, plan: Plan, body: Obj) -> Obj:
        return {key: value for key, value in body.items() if key != self.unused_segments.wire}

    @updates(data, filename, content_type, metadata, delete_at)
    def _write(self, live: Obj, changes: list[Change]) -> Obj:
        fields = {key: value for one in changes for key, value in one.field.body(one.after, one.before).items()}
        touched = {"last_modified_at": UNKNOWN, "timestamp": UNKNOWN, **predicted(changes)}
        if swift_objects.CONTENT in fields:
            metadata = swift_uploads.for_new_data({**live, **fields}["metadata"])
            fields["metadata"] = touched["metadata"] = {**metadata, **self.wanted.get(self.metadata, {})}
        send = functools.partial(self.kind.update, obj=live, fields=fields)
        return self.store.expect(self.kind, self.store.perform(self.kind, live, send, fields) or live, touched)

    @updates(unused_segments)
    def _tidy(self, live: Obj, changes: list[Change]) -> Obj:
        delete = functools.partial(swift_segments.delete_unused, obj=live, segments=live[_UNUSED])
        self.store.perform(self.kind, live, delete)
        return {**live, _UNUSED: []}

    def delete(self, live: Obj) -> None:
        """A set takes its marks off by itself. Left there, one would claim the next object of this name."""
        container, marks = self.required(self.container), InMetadata()
        comparing.refuse_revival(self, container, live["name"])
        self.store.delete(self.kind, live)
        own = {
            str(mark) for mark in marks.links_of(container["metadata"], container["id"]) if mark.link_id == live["id"]
        }
        if own and not self.task.set_name:
            metadata = {key: text for key, text in container["metadata"].items() if text not in own}
            self.store.update(swift.CONTAINER, container, {"metadata": metadata})

    def fallout(self, live: Obj) -> list[Affected]:
        container = self.lookup.by_id(swift.CONTAINER, live["container"])
        return [Affected(swift.CONTAINER, container, Fate.SERVED)] if container else []
