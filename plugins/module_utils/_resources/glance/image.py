"""A Glance image."""

from __future__ import annotations

from typing import Any

from ..._cloud.errors import Failure, doing
from ..._cloud.operation import Operation
from ..._schema import spellings
from ..._schema.container_fields import Metadata, Tags, TextDictionary
from ..._schema.fallout import Affected, Fate
from ..._schema.fields import OMITTED, UNREPORTED, Field, Flag, Integer, Name, Text, updates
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
from ..._store.unknown import is_unknown, known
from . import image_file, image_formats, image_hashes, image_upload
from .image_data_fields import CONTENT, Checksum, File, Format, Uri
from .image_outputs import IMAGE_OUTPUTS

_SERVICE_PREFIXES = ("os_glance", "owner_specified.", "cinder_encryption_", "hw_ephemeral_encryption_secret")
_SERVICE_KEYS = {
    "stores", "kernel_id", "ramdisk_id", "signature_verified",
    # Nova's snapshots:
    "image_type", "image_state", "image_location", "instance_uuid", "base_image_ref", "boot_roles", "user_id",
    "owner_id", "owner_user_name", "owner_project_name", "block_device_mapping", "bdm_v2", "root_device_name",
}  # fmt: skip


def _is_service_key(key: str) -> bool:
    return key in _SERVICE_KEYS or key.startswith(_SERVICE_PREFIXES)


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
    C(<name> (replacement by converge.openstack\\)), and gets the name once the old one has been deleted. If the
    store keeps the old one, as Ceph does while it has clones, that is hidden and renamed instead.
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
    disk_format = Format(
        "The format of the data as it is sent, such as V(raw) or V(iso). An import may convert it to another.",
        spellings.lower,
        default="qcow2",
        immutable=True,
    )
    container_format = Format("The format of the container.", spellings.lower, default="bare", immutable=True)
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
    filename = File(
        "The file to upload, on the host where the task runs. Other content than the image's takes a replacement. "
        "It may be missing only if the image exists and has the O(checksum).",
        wire="_filename",
        aliases=["local_file_path"],
        after_creation=True,
        on_empty=Empty.REFUSED,
    )
    uri = Uri(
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
    checksum = Checksum(
        "The MD5, SHA-256 or SHA-512 hash that the data must have. SHA-256 needs O(filename), since Glance does not "
        "compute it. Data from O(uri) cannot be verified if the import converts it.",
        image_hashes.checksum,
        identifies=True,
        immutable=True,
        after_creation=True,
        on_empty=Empty.OMITTED,
    )
    state = _State(
        "Whether the image should exist. V(inactive) deactivates it, and V(present) undoes that.", after_creation=True
    )
    use_import = Switch("Send O(filename) through Glance's import, which may convert it.")
    allow_compressed = Switch(
        "Send a compressed disk as it is, for a ramdisk in the format V(raw) or for a Glance whose import unpacks it. "
        "Otherwise that is refused."
    )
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
        CONTENT,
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
        return {**wanted, CONTENT: wanted[cls.filename]} if cls.filename in wanted else wanted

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
        if plan.change_of(self.filename) or plan.change_of(self.uri):
            self._check_data(plan)
        if plan.change_of(self.volume):
            self._refuse_unverifiable_checksum()
            self._require_role_to_copy_volume()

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
        path, checksum = self.wanted.get(self.filename), self.wanted.get(self.checksum)
        imports, is_staged = self._import_method() is not None, image_upload.is_staged(live)
        if not is_staged:
            formats = self._formats_to_send(live)
            fields = formats | image_upload.record_of_source(live, path, checksum, formats if imports else {})
            if fields := {key: value for key, value in fields.items() if value != live.get(key)}:
                live = self.store.update(self.kind, live, fields) or live
        if path and not (imports or is_staged):
            return image_upload.upload(self.store, live, path)
        if path:
            image_upload.import_file(self.store, live, path)
            return None
        image_upload.import_uri(self.store, live, self.wanted[self.uri])
        if checksum and self.waits:
            imported = self.store.await_outcome(self.kind, live, is_current=False)
            if image_hashes.was_converted(imported):
                self.warn("Glance has converted the data, so checksum was not verified. With filename it would be.")
        return None

    def _formats_to_send(self, image: Obj) -> Obj:
        fields = (self.disk_format, self.container_format)
        return {field.wire: self.wanted.get(field) or image.get(field.wire) or field.default for field in fields}

    def _check_data(self, plan: Plan) -> None:
        formats = self._formats_to_send(plan.live or {change.field.wire: change.after for change in plan.changes})
        must_be_unpacked = image_formats.is_a_plain_disk(**formats) and not self.wanted[self.allow_compressed]
        if path := self.wanted.get(self.filename):
            image_file.size_of(path)
            if must_be_unpacked:
                image_formats.refuse_compressed_file(path)
            image_formats.refuse_qcow2_as_raw(path, formats["disk_format"])
            if checksum := self.wanted.get(self.checksum):
                self.checksum.verify(known(checksum), path)
        else:
            if must_be_unpacked:
                image_formats.refuse_compressed_uri(self.wanted[self.uri])
            self._refuse_unverifiable_checksum()
        if method := self._import_method():
            with doing("list Glance's import methods"):
                offered = self.kind.request(self.store.operation, "GET", "/info/import")["import-methods"]["value"]
            if method not in offered:
                raise Failure(f"This cloud's Glance does not offer the import method {method}.")

    def _refuse_unverifiable_checksum(self) -> None:
        if (checksum := self.wanted.get(self.checksum)) and image_hashes.algorithm_of(known(checksum)) == "sha256":
            raise Failure(
                "Glance computes no SHA-256 hash, so checksum cannot be verified. Give an MD5 or SHA-512 hash, or "
                "upload the data with filename."
            )

    def _require_role_to_copy_volume(self) -> None:
        operation = self.store.operation
        if operation.acts_for_another_project:
            known(operation.project_id)
            operation.require_role_in_project("Cinder makes an image from a volume only for a user")

    def _import_method(self) -> str | None:
        if self.uri in self.wanted:
            return "web-download"
        return "glance-direct" if self.wanted[self.use_import] else None


def _project_in_domain(operation: Operation, project: str, domain: str) -> str:
    with doing(f'find project "{project}" in domain "{domain}"'):
        domains = keystone.DOMAIN.list_all(operation, {"name": domain})
        projects = keystone.PROJECT.list_all(operation, {"domain_id": domains[0]["id"] if domains else domain})
    for one in projects:
        if project in (one["id"], one["name"]):
            return one["id"]
    raise Failure(f'No project "{project}" was found in domain "{domain}".')
