"""A Glance image."""

from __future__ import annotations

import hashlib
import os
from typing import Any

from ..._cloud.errors import Failure, Refused, Unclear, doing
from ..._cloud.operation import Operation
from ..._cloud.waiting import Wait
from ..._schema import spellings
from ..._schema.container_fields import Metadata, Tags, TextDictionary
from ..._schema.fallout import Affected, Fate
from ..._schema.fields import OMITTED, UNREPORTED, Field, Flag, Integer, Labeller, Name, Setting, Text, updates
from ..._schema.options import ID, Empty, Params, Switch, Values
from ..._schema.plan import Change, Plan
from ..._schema.policies import Export, Info
from ..._schema.reference_fields import Reference
from ..._schema.resource import Resource, interim_name
from ..._schema.task import NO_TASK, Context, Task
from ..._services import cinder, glance, keystone
from ..._services.kind import Obj
from ..._store.live import LiveStore
from ..._store.lookup import Lookup, named
from ..._store.unknown import UNKNOWN, holds_unknown, is_unknown
from . import image_file
from .image_outputs import IMAGE_OUTPUTS

# An import may convert the data, so the image's own hash does not tell which file it came from.
_SOURCE_HASH = f"owner_specified.converge.{image_file.USUAL_ALGORITHM}"
_SERVICE_PREFIXES = ("os_glance", "owner_specified.")
_SERVICE_KEYS = {
    "stores", "kernel_id", "ramdisk_id", "signature_verified",
    # Nova's snapshots:
    "image_type", "image_state", "image_location", "instance_uuid", "base_image_ref", "boot_roles", "user_id",
    "owner_id", "owner_user_name", "owner_project_name", "block_device_mapping", "bdm_v2", "root_device_name",
}  # fmt: skip


def _is_service_key(key: str) -> bool:
    return key in _SERVICE_KEYS or key.startswith(_SERVICE_PREFIXES)


def _was_imported(image: Obj) -> bool:
    return "os_glance_importing_to_stores" in image


def _is_spoilt(image: Obj) -> bool:
    """Glance may store data before it refuses their format. Every later upload then gets a 500."""
    return image["status"] == "queued" and _hash_of(image) is not None


def _hash_of(image: Obj) -> tuple[str, str] | None:
    """The algorithm and the value of the best hash that the cloud reports."""
    hashes = ((image.get("os_hash_algo"), image.get("os_hash_value")), ("md5", image.get("checksum")))
    usable = ((name, value) for name, value in hashes if name in hashlib.algorithms_available and value)
    return next(((str(name), value) for name, value in usable if not is_unknown(value)), None)


class _State(Field):
    def type_spec(self) -> Params:
        return {"type": "str", "default": "present", "choices": ["present", "absent", "inactive"]}

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        return wanted if wanted == "inactive" or (live and self.read(live) == "inactive") else OMITTED

    def read(self, obj: Obj) -> Any:
        return "inactive" if obj["status"] == "deactivated" else "present"

    def predict(self, after: Any) -> Obj:
        return {"status": "deactivated" if after == "inactive" else "active"}

    def portable(self, obj: Obj) -> Any:
        return UNREPORTED


class _Data(Text):
    """Where the data comes from. It differs for as long as the image has none."""

    def read(self, obj: Obj) -> Any:
        return None

    def current(self, wanted: Any, obj: Obj) -> Any:
        return wanted if obj["_has_data"] else None

    def predict(self, after: Any) -> Obj:
        unknown = dict.fromkeys(("size", "virtual_size", "checksum", "os_hash_algo", "os_hash_value"), UNKNOWN)
        return {**unknown, "_has_data": True, "status": "active"}


class _File(_Data):
    def type_spec(self) -> Params:
        return {"type": "path"}

    def sent_for(self, after: Any) -> Any:
        return after if is_unknown(after) else image_file.digest_of(after, image_file.USUAL_ALGORITHM)


class _Uri(_Data):
    def show(self, value: Any, label: Labeller) -> Any:
        """A password or a signature may be a part of it."""
        scheme, separator, rest = (value or "").partition("://")
        host, slash, path = rest.partition("?")[0].partition("/")
        return value and scheme + separator + host.rpartition("@")[2] + slash + path


class _Content(Setting):
    """Compares the file with the data that the image has."""

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        if live and _is_spoilt(live):
            return f"{image_file.size_of(wanted)} bytes"
        if not (live and live["_has_data"]) or live["status"] in ("saving", "importing") or holds_unknown(live["size"]):
            return OMITTED
        if not os.path.exists(wanted):
            context.warn(f"There is no file {wanted}, so the image's data was not compared with it.")
            return OMITTED
        size, stored = image_file.size_of(wanted), self._stored(live)
        if stored is None:
            return self.read(live) if size == live["size"] or _was_imported(live) else f"{size} bytes"
        mine = f"{stored[0]} {image_file.digest_of(wanted, stored[0])}"
        if mine != self.read(live) and _was_imported(live) and _SOURCE_HASH not in live:
            context.warn(f"The image's data differs from {wanted}, but its import may have converted it. It stays.")
            return OMITTED
        return mine

    def read(self, obj: Obj) -> Any:
        if _is_spoilt(obj):
            return "a refused upload"
        stored = self._stored(obj)
        return " ".join(stored) if stored else f"{obj['size']} bytes"

    def portable(self, obj: Obj) -> Any:
        return UNREPORTED

    def show(self, value: Any, label: Labeller) -> Any:
        return f"data of {value[:23]}"

    def _stored(self, obj: Obj) -> tuple[str, str] | None:
        is_recorded = _SOURCE_HASH in obj and _was_imported(obj)
        return (image_file.USUAL_ALGORITHM, obj[_SOURCE_HASH]) if is_recorded else _hash_of(obj)


_CONTENT = _Content(name="filename", wire="_content", immutable=True)


class _Checksum(Text):
    def current(self, wanted: Any, obj: Obj) -> Any:
        return (obj.get("checksum") or UNREPORTED) if obj["_has_data"] else wanted

    def portable(self, obj: Obj) -> Any:
        return UNREPORTED


class _Format(Text):
    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        """While an image has no data its formats can change, and the upload sees to that."""
        gets_data = any(isinstance(option, _Data) for option in context.wanted)
        return OMITTED if live and not live["_has_data"] and gets_data else wanted

    def current(self, wanted: Any, obj: Obj) -> Any:
        return wanted if _was_imported(obj) else self.read(obj)


class _IsPublic(Flag):
    def read(self, obj: Obj) -> Any:
        return obj["visibility"] == "public"

    def body(self, after: Any, before: Any) -> Obj:
        return self.predict(after)

    def predict(self, after: Any) -> Obj:
        return {"visibility": "public" if after else "private"}

    def portable(self, obj: Obj) -> Any:
        return UNREPORTED


class _HasProperties(TextDictionary):
    def agrees(self, wanted: Any, obj: Obj) -> bool:
        view = {**obj, **{output.name: output.value(obj) for output in IMAGE_OUTPUTS}}
        found = {key: str(view[key]) for key in wanted if view.get(key) is not None}
        return self.key(found) == self.key(wanted)


def _hidden_ones_too(image: Image) -> list[Obj]:
    lists = (image.store.list_all(image.kind, {}, parameters={"os_hidden": hidden}) for hidden in ("false", "true"))
    return list({obj["id"]: obj for listed in lists for obj in listed}.values())


def _with_state(image: Image, values: Values, obj: Obj) -> Values:
    return {**values, image.state: "inactive"} if obj["status"] == "deactivated" else values


class Image(Resource):
    """Manage a Glance image

    The file is streamed, and the hash that Glance reports is checked. The next run finishes an upload that was cut off.

    A file with other content takes a replacement. The new image is uploaded first, as
    C(<name> (replacement by converge.openstack\\)), and gets the name once the old one has been deleted.
    """

    kind = glance.IMAGE
    result_keys = ("image",)
    outputs = IMAGE_OUTPUTS
    holds_data = True
    is_replaced_side_by_side = True
    may_be_given_an_id = True
    export = Export(objects=_hidden_ones_too, tidy=_with_state)
    info = Info(
        "images",
        name_aliases=["image"],
        name_patterns=True,
        further_fields=[_HasProperties("Only those with these properties or fields.", name="properties")],
    )

    name = Name()
    disk_format = _Format(
        "The format of the data, such as V(raw) or V(iso). It is not compared after an import, which may convert it.",
        spellings.lower,
        default="qcow2",
        immutable=True,
    )
    container_format = _Format("The format of the container.", spellings.lower, default="bare", immutable=True)
    visibility = Text("Who can see it.", spellings.OneOf("private", "shared", "community", "public"), default="private")
    is_public = _IsPublic("V(true) makes it public, and V(false) makes a public one private.", wire="visibility")
    is_hidden = Flag("Whether lists leave it out.", wire="os_hidden", aliases=["hidden"])
    min_disk = Integer("The smallest disk that it boots from, in GB.", aliases=["min_disk_gb"])
    min_ram = Integer("The least memory that it boots with, in MB.", aliases=["min_ram_mb"])
    kernel = Reference("The name or id of its kernel image.", glance.IMAGE)
    ramdisk = Reference("The name or id of its ramdisk image.", glance.IMAGE)
    properties = Metadata("Properties to set.", is_service_key=_is_service_key)
    tags = Tags()
    is_protected = Flag("Whether it is safe from deletion and replacement.", wire="protected", aliases=["protected"])
    filename = _File(
        "The file to upload, on the host where the task runs. Other content than the image's takes a replacement.",
        wire="_filename",
        aliases=["local_file_path"],
        after_creation=True,
        on_empty=Empty.REFUSED,
    )
    uri = _Uri(
        "A URL from which Glance fetches the data. It counts only while the image has none.",
        str.strip,
        wire="_uri",
        aliases=["image_source_url"],
        after_creation=True,
        on_empty=Empty.REFUSED,
    )
    volume = Reference(
        "The name or id of a volume that Cinder copies into the image. The task always waits until that has begun.",
        cinder.VOLUME,
        wire="_volume_id",
        creation_only=True,
        on_empty=Empty.REFUSED,
    )
    checksum = _Checksum(
        "The MD5 hash that the data must have.",
        spellings.lower,
        identifies=True,
        immutable=True,
        after_creation=True,
        on_empty=Empty.OMITTED,
    )
    state = _State(
        "Whether the image should exist. V(inactive) deactivates it, and V(present) undoes that.", after_creation=True
    )
    use_import = Switch("Send O(filename) through Glance's import, which may convert it.")
    import_method = Switch(
        "How Glance fetches O(uri). Only V(web-download) works: no option gives the source of any other.",
        type="str",
        choices=["web-download", "glance-download"],
    )
    owner = Switch("The name or id of the project to act in, like O(project).", type="str")
    owner_domain = Switch(
        "The name or id of that project's domain. For admins.", type="str", aliases=["project_domain"]
    )

    further_options = (
        _CONTENT,
        Switch(
            "The id, which finds the image directly. With O(name), it renames it. If no image has it, a task with "
            "O(name) and O(filename) or O(uri) creates one with this id.",
            name="id",
            type="str",
        ),
    )
    exclusive = ((filename, uri, volume), (visibility, is_public))

    def __init__(self, store: LiveStore, task: Task = NO_TASK, lookup: Lookup | None = None) -> None:
        super().__init__(store, task, lookup)
        owner, domain = task.wanted.get(self.owner), task.wanted.get(self.owner_domain)
        project = task.params.get("project")
        if owner is not None and project not in (None, owner):
            raise Failure("The options owner and project contradict each other.")
        if domain and not (owner or project):
            raise Failure("The option owner_domain needs owner.")
        if domain:
            owner = _project_in_domain(store.operation, (owner or project or "").strip(), domain.strip())
        if owner is not None:
            keystone.enter_project(store.operation, owner)

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        if own := glance.OWN_KEYS.intersection(wanted.get(cls.properties, ())):
            raise Failure(f'Invalid properties: "{min(own)}" is a field of the image itself, and no property.')
        if wanted.get(cls.import_method) == "glance-download":
            raise Failure("The import method glance-download needs a region and an image that no option states.")
        if cls.import_method in wanted and cls.uri not in wanted:
            raise Failure("The option import_method needs uri.")
        return {**wanted, _CONTENT: wanted[cls.filename]} if cls.filename in wanted else wanted

    def candidates(self, parents: Obj) -> list[Obj]:
        """Without the old image, an interrupted replacement lacks only its name."""
        name = (self.typed_name or "").strip()
        return super().candidates(parents) or named(self.store, self.kind, interim_name(name), {})

    def check(self, plan: Plan) -> None:
        has_source = bool(self.wanted.keys() & {self.filename, self.uri, self.volume})
        is_new = plan.live is None
        if (
            is_new
            and self.given_id
            and not (self.name in self.wanted and has_source and self.volume not in self.wanted)
        ):
            raise Failure(
                f"No image has the id {self.given_id}. To create one with it, give name, and filename or uri."
            )
        if plan.replaces and not has_source:
            raise Failure("To replace the image, give filename, uri or volume.")
        if plan.replaces and plan.replaces["protected"]:
            raise Failure(f"The {self.kind.describe(plan.replaces)} is protected: set is_protected: false first.")
        if plan.change_of(self.state) and not has_source and not (plan.live or {}).get("_has_data"):
            raise Failure("An image without data cannot be inactive: give filename, uri or volume.")
        if is_new and not has_source:
            self.warn("The new image has no data, since the task gives no filename, uri or volume.")
        if plan.change_of(self.filename):
            path, checksum = self.wanted[self.filename], self.wanted.get(self.checksum)
            image_file.size_of(path)
            if checksum and (actual := image_file.digest_of(path, "md5")) != checksum:
                raise Failure(f"The MD5 hash of {path} is {actual}, and not the checksum {checksum}.")
        if (plan.change_of(self.filename) or plan.change_of(self.uri)) and (method := self._import_method()):
            with doing("list Glance's import methods"):
                offered = self.kind.request(self.store.operation, "GET", "/info/import")["import-methods"]["value"]
            if method not in offered:
                raise Failure(f"This cloud's Glance does not offer the import method {method}.")

    def creation_body(self, plan: Plan, body: Obj) -> Obj:
        return {**body, "id": self.given_id} if ID in self.wanted else body

    def predict(self, obj: Obj) -> Obj:
        return {"_has_data": True} if "_volume_id" in obj else {}

    def fallout(self, live: Obj) -> list[Affected]:
        if live["visibility"] != "shared" or is_unknown(live["id"]):
            return []
        with doing(f"list the members of {self.kind.describe(live)}"):
            members = self.kind.call(self.store.operation, live, "GET", "/members", None)["members"]
        guests = (member["member_id"] for member in members)
        return [
            Affected(keystone.PROJECT, {"id": one}, Fate.USING, words=f"project {one} as a member") for one in guests
        ]

    def delete(self, live: Obj) -> None:
        if live["protected"]:
            raise Failure(f"The {self.kind.describe(live)} is protected: set is_protected: false first.")
        super().delete(live)

    def results(self, obj: Obj) -> Params:
        """Properties that a dry run has changed are only in `properties`."""
        hidden = obj["properties"].keys() - {"stores", "kernel_id", "ramdisk_id"}
        return super().results({key: value for key, value in obj.items() if key not in hidden})

    @updates(state)
    def _set_state(self, live: Obj, changes: list[Change]) -> None:
        action = "deactivate" if changes[0].after == "inactive" else "reactivate"
        self.store.call(self.kind, live, "POST", f"/actions/{action}", repeatable=True)

    @updates(filename, uri)
    def _fill(self, live: Obj, changes: list[Change]) -> Obj | None:
        path, method = self.wanted.get(self.filename), self._import_method()
        fields: Obj = {}
        for field in (self.disk_format, self.container_format) if live["status"] == "queued" else ():
            if (value := self.wanted.get(field) or live[field.wire] or field.default) != live[field.wire]:
                fields[field.wire] = value
        is_staged = live["status"] == "uploading"
        if path and method and not is_staged:
            fields[_SOURCE_HASH] = image_file.digest_of(path, image_file.USUAL_ALGORITHM)
        if fields:
            live = self.store.update(self.kind, live, fields) or live
        if path and not (method or is_staged):
            return self._upload(live, path)
        if path and not is_staged:
            self._send(live, "/stage", image_file.Upload(path, self._wait(path)))
        how = {"name": "glance-direct"} if path else {"name": method, "uri": self.wanted[self.uri]}
        self.store.call(self.kind, live, "POST", "/import", {"method": how})
        return None

    def _upload(self, live: Obj, path: str) -> Obj | None:
        upload = image_file.Upload(path, self._wait(path))
        was_read_whole = True
        try:
            self._send(live, "/file", upload)
        except (Unclear, Refused) as error:
            # Glance may have stored the data all the same, or another run's. It takes no second upload.
            if isinstance(error, Refused) and error.status != 409:
                raise
            if not self.store.await_outcome(self.kind, live, is_current=False)["_has_data"]:
                raise
            was_read_whole = False
        stored = self.store.await_outcome(self.kind, live, is_current=False)
        if reported := _hash_of(stored):
            algorithm, value = reported
            if value != (upload.digest(algorithm) if was_read_whole else image_file.digest_of(path, algorithm)):
                problem = f"holds other data than {path}, by its {algorithm} hash, and must be replaced or deleted"
                raise self.store.failure(self.kind, stored, problem)
        return stored

    def _send(self, live: Obj, suffix: str, upload: image_file.Upload) -> None:
        size = {"X-OpenStack-Image-Size": str(upload.size)}  # so that Glance takes no part for the whole
        self.store.call(self.kind, live, "PUT", suffix, data=upload.open, headers=size, repeatable=False)

    def _wait(self, path: str) -> Wait:
        return Wait(self.store.operation.deadline, f"the upload of {path}")

    def _import_method(self) -> str | None:
        if self.uri in self.wanted:
            return "web-download"
        return "glance-direct" if self.wanted[self.use_import] else None


def _project_in_domain(operation: Operation, project: str, domain: str) -> str:
    with doing(f'find project "{project}" in domain "{domain}"'):
        domains = operation.request(keystone.KEYSTONE, "GET", "/domains", query={"name": domain})["domains"]
        query = {"domain_id": domains[0]["id"] if domains else domain}
        projects = operation.request(keystone.KEYSTONE, "GET", "/projects", query=query)["projects"]
    for one in projects:
        if project in (one["id"], one["name"]):
            return one["id"]
    raise Failure(f'No project "{project}" was found in domain "{domain}".')
