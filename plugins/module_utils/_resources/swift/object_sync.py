"""The files of a local folder as objects in a Swift container."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from typing import Any

from ..._cloud.errors import Failure, doing
from ..._cloud.run_folder import digest
from ..._schema.fields import NotReproducible, updates
from ..._schema.marks import InMetadata
from ..._schema.options import Control, Empty, Params, Values
from ..._schema.outputs import Output
from ..._schema.plan import Change, Plan
from ..._schema.resource import Resource
from ..._schema.spellings import quoted, respell
from ..._services import swift, swift_folders, swift_objects, swift_segments
from ..._services.kind import Obj
from ..._services.swift_content import Content
from ..._services.swift_objects import OBJECT
from ..._store.unknown import UNKNOWN, known
from . import comparing, names, object_fields
from .local_folder import LocalFolder

# In the folder, each by name and in words, and only where the two sides differ:
_STORED, _LOCAL = "_stored", "_local"

DELETE = Control(
    "Delete the objects under O(prefix) that have no file. Those that O(exclude) matches stay, and so do those that "
    "have the mark of a set's C(object) entry. An empty folder is refused.",
    name="delete",
)


def _prefix(text: str) -> str:
    """Without its last slash, "site" would also take in "site-old"."""
    if text.startswith(("/", "./")):
        raise ValueError("must not begin with / or ./, which would become part of each name")
    return names.object_name(text.removesuffix("/") + "/")


class _Files(NotReproducible):
    TYPE = {"type": "path", "required": True}

    def read(self, obj: Obj) -> Any:
        return obj[_STORED]

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        return obj[_LOCAL]

    def predict(self, after: Any) -> Obj:
        return {_STORED: {}, _LOCAL: {}}

    def sent_for(self, after: Any) -> Any:
        return digest(after)


class ObjectSync(Resource):
    """Upload the files of a folder to a Swift container

    Lists the objects once, compares them with the files by their hashes, and sends only the differences, several at
    a time. An object that is overwritten keeps its metadata and headers. Deletions come last.

    A link is followed if it stays within the folder, and refused otherwise. In a set, the objects count as data of
    their container, and stay until that goes.
    """

    kind = swift_folders.FOLDER
    only_updates = True
    takes_id = False
    export = None
    comes_after = (OBJECT,)
    result_keys = ()
    further_results = (
        Output("uploaded", list, "The names of the objects that were made or overwritten.", returned="success"),
        Output("deleted", list, "The names of those that were deleted.", returned="success"),
        Output("file_count", int, "The number of files in the folder.", returned="success"),
    )

    container = object_fields.their_container()
    src = _Files("The folder, on the host where the task runs.", on_empty=Empty.REFUSED, item_label="object")
    prefix = Control(
        "The folder in the container, such as V(docs). By default the files go to its top.",
        type="str",
        spelling=_prefix,
        instead_of_empty="For the whole container, omit it.",
        null_is_empty=True,
    )
    exclude = Control(
        "Patterns for files and folders to leave out, such as V(*.map) or V(drafts/old). One with a slash begins at "
        "O(src), and one without matches at any depth. C(.git) is always left out.",
        type="list",
        null_is_empty=True,
    )
    further_options = (DELETE, object_fields.SEGMENT_SIZE)
    found_by = ((container,),)

    _uploaded: Sequence[str] = ()
    _deleted: Sequence[str] = ()

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        return {**wanted, cls.src: LocalFolder(wanted[cls.src], wanted.get(cls.exclude, ()))}

    def candidates(self, parents: Obj) -> list[Obj]:
        return [self.kind.from_id(f"{parents['container']}/{self.wanted.get(self.prefix, '')}")]

    def title(self, obj: Obj) -> str:
        return str(obj["id"])

    def enrich(self, obj: Obj) -> Obj:
        if _STORED in obj:
            return obj
        known([obj["id"], self._folder.path])
        listed = self.store.list_all(OBJECT, {"container": obj["container"]}, parameters={"prefix": obj["prefix"]})
        stored = {one["name"]: one for one in listed if one["name"].startswith(obj["prefix"])}
        files = {obj["prefix"] + name: self._as_it_is_sent(file) for name, file in self._folder.files.items()}
        if self.wanted[DELETE] and not files:
            raise Failure(f"The folder {self._folder.path} has no files, so delete would remove every object.")
        uploads = {
            name: file for name, file in files.items() if name not in stored or not self._has(stored[name], file)
        }
        surplus = [name for name in stored if name not in files and self._is_surplus(stored[name], obj["prefix"])]
        if surplus:
            rewritten = {*surplus, *uploads}
            needed = self._segments_of([one for name, one in stored.items() if name not in rewritten], files)
            surplus = [name for name in surplus if name not in needed]
        self._uploads, self._surplus = uploads, [stored[name] for name in surplus]
        before = (stored[name] for name in sorted({*uploads, *surplus}) if name in stored)
        return {
            **obj,
            _STORED: {one["name"]: comparing.in_words(one["content_length"], one["etag"]) for one in before},
            _LOCAL: {name: comparing.in_words(file.size, file.etag) for name, file in uploads.items()},
        }

    @property
    def _folder(self) -> LocalFolder:
        folder: LocalFolder = self.wanted[self.src]
        return folder

    def _as_it_is_sent(self, file: Content) -> Content:
        return comparing.as_it_is_sent(self, file, object_fields.segment_size_in(self))

    def _has(self, listed: Obj, file: Content) -> bool:
        """A list gives no size for a symlink or a dynamic large object."""
        obj = self.store.get(OBJECT, listed) if file.size and not listed["content_length"] else listed
        return bool(obj and comparing.has_content(self, obj, file) and not comparing.audit(self, obj)[0])

    def _segments_of(self, staying: list[Obj], files: dict[str, Content]) -> set[str]:
        """openstacksdk puts a large object's segments beside it, where they look like objects without a file."""
        needed: set[str] = set()
        for listed in staying:
            is_empty = listed["name"] in files and not files[listed["name"]].size
            obj = listed if listed["content_length"] or is_empty else self.store.get(OBJECT, listed)
            if obj and swift_segments.is_large(obj):
                segments = self.store.ask(swift_segments.needed_by, obj)
                needed.update(one.name for one in segments if one.container == listed["container"])
        return needed

    def _is_surplus(self, listed: Obj, prefix: str) -> bool:
        is_a_folders_marker = listed["content_type"] == "application/directory" and not listed["content_length"]
        return self.wanted[DELETE] and not (
            is_a_folders_marker
            or self._folder.excludes(listed["name"].removeprefix(prefix))
            or self._is_listed(listed["id"])
        )

    def _is_listed(self, object_id: str) -> bool:
        """By an entry of any set."""
        return object_id in self._marked or self.lookup.wanted_for(OBJECT, object_id) is not None

    @functools.cached_property
    def _marked(self) -> set[str]:
        container = self.required(self.container)
        return {mark.link_id for mark in InMetadata().links_of(container["metadata"], container["id"])}

    def check(self, plan: Plan) -> None:
        limits, container = self.store.ask(swift.limits), self.required(self.container)
        self._check_quota(container)
        for listed in self._surplus:
            comparing.refuse_revival(self, container, listed["name"])
        for name in self._uploads:
            names.refuse_long_name(respell("file name", names.object_name, name), "object", limits)
            if name in (plan.live or {})[_STORED] and self._is_listed(f"{container['id']}/{name}"):
                raise Failure(
                    f"The file {self._uploads[name].path} would overwrite the object {quoted(name)}, which a set "
                    "lists by itself. State it in one place."
                )

    def _check_quota(self, container: Obj) -> None:
        """Only against the folder itself, since what else the container holds may change until then."""
        files = self._folder.files.values()
        for key, need in (("quota_bytes", sum(file.size for file in files)), ("quota_count", len(files))):
            if self._uploads and swift.NO_QUOTA < container[key] < need:
                raise Failure(
                    f"The folder needs {key} {need}, and {swift.CONTAINER.describe(container)} has {container[key]}."
                )

    @updates(src)
    def _send(self, live: Obj, changes: list[Change]) -> Obj:
        store, uploads, surplus = self.store, self._uploads, self._surplus
        steps = [
            *(f"the object {quoted(name)}" for name in uploads),
            *(f"the surplus {quoted(one['name'])}" for one in surplus),
        ]
        store.announce(self.kind, live, steps)
        changed = {name: file for name, file in uploads.items() if name in live[_STORED]}
        new = {name: file for name, file in uploads.items() if name not in changed}
        upload = functools.partial(swift_folders.upload_many, container=live["container"], new=new, changed=changed)
        store.perform(self.kind, live, upload)
        self._uploaded = list(uploads)
        store.expect_along(OBJECT, lambda: self._as_uploaded(live, new))
        with doing(f'delete objects from container "{live["container"]}"'):
            store.perform(self.kind, live, functools.partial(swift_objects.delete_listed, objects=surplus))
        self._deleted = [one["name"] for one in surplus]
        store.expect_data_gone(OBJECT, surplus)
        return {**live, _STORED: {}, _LOCAL: {}}

    def _as_uploaded(self, live: Obj, new: dict[str, Content]) -> Iterator[tuple[Obj | None, Obj]]:
        for name, file in self._uploads.items():
            fields = {**OBJECT.from_id(f"{live['container']}/{name}"), **comparing.as_stored(file)}
            old = None if name in new else self.store.get(OBJECT, fields)
            yield old, {**fields, "last_modified_at": UNKNOWN, **({} if old else {"content_type": UNKNOWN})}

    def results(self, obj: Obj) -> Params:
        return {"uploaded": list(self._uploaded), "deleted": list(self._deleted), "file_count": len(self._folder.files)}
