"""A Glance image."""

from __future__ import annotations

from ..._cloud.errors import Failure
from ..._schema import spellings
from ..._schema.container_fields import Metadata, Tags
from ..._schema.fields import Flag, Integer, Name, Text, updates
from ..._schema.options import ID, Control, Empty, Params, ProjectChoice, Values
from ..._schema.plan import Change, Plan
from ..._schema.policies import Export, Info
from ..._schema.reference_fields import Reference
from ..._schema.resource import ReplacedSideBySide, interim_name
from ..._services import cinder, glance
from ..._services.kind import Obj
from ..._store.lookup import named
from . import image_checks, image_deletion, image_hashes, image_upload
from .image_fields import (
    CONTENT,
    Checksum,
    File,
    Format,
    HasProperties,
    IsPublic,
    State,
    Uri,
    is_service_key,
)
from .image_outputs import IMAGE_OUTPUTS


def _hidden_ones_too(image: Image) -> list[Obj]:
    lists = (image.store.list_all(image.kind, {}, parameters={"os_hidden": hidden}) for hidden in ("false", "true"))
    return list({obj["id"]: obj for listed in lists for obj in listed}.values())


def _with_state(image: Image, values: Values, obj: Obj) -> Values:
    return {**values, image.state: "inactive"} if obj["status"] == "deactivated" else values


class Image(ReplacedSideBySide):
    """Manage a Glance image

    The file is streamed, and the hash that Glance reports is checked. The next run finishes an upload that was cut off.

    A file with other content takes a replacement. The new image is uploaded first, as
    C(<name> (replacement by converge.openstack\\)), and gets the name once the old one has been deleted. If the
    store keeps the old one, as Ceph does while it has clones, that is hidden and renamed instead.
    """

    kind = glance.IMAGE
    outputs = IMAGE_OUTPUTS
    holds_data = True
    may_be_given_an_id = True
    export = Export(objects=_hidden_ones_too, tidy=_with_state)
    info = Info(
        "images",
        name_aliases=["image"],
        name_patterns=True,
        by=[HasProperties("Only those with these properties or fields.", name="properties")],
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
    is_public = IsPublic("V(true) makes it public, and V(false) makes a public one private.", wire="visibility")
    is_hidden = Flag("Whether lists leave it out.", wire="os_hidden", aliases=["hidden"])
    min_disk = Integer("The smallest disk that it boots from, in GB.", aliases=["min_disk_gb"])
    min_ram = Integer("The least memory that it boots with, in MB.", aliases=["min_ram_mb"])
    kernel = Reference("The name or id of its kernel image.", glance.IMAGE)
    ramdisk = Reference("The name or id of its ramdisk image.", glance.IMAGE)
    properties = Metadata("Properties to set.", is_service_key=is_service_key)
    tags = Tags()
    is_protected = Flag("Whether it is safe from deletion and replacement.", wire="protected", aliases=["protected"])
    filename = File(
        "The file to upload, on the host where the task runs. Other content than the image's takes a replacement. "
        "It may be missing only if the image exists and has the O(checksum).",
        wire="_filename",
        aliases=["local_file_path"],
        update=image_upload.fill,
        after_creation=True,
        on_empty=Empty.REFUSED,
    )
    uri = Uri(
        "A URL from which Glance fetches the data. It counts only while the image has none.",
        str.strip,
        wire="_uri",
        aliases=["image_source_url"],
        update=image_upload.fill,
        after_creation=True,
        on_empty=Empty.REFUSED,
    )
    volume = Reference(
        "The name or id of a volume that Cinder copies into the image. The task always waits until that has begun.",
        cinder.VOLUME,
        wire=glance.FROM_VOLUME,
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
    state = State(
        "Whether the image should exist. V(inactive) deactivates it, and V(present) undoes that.", after_creation=True
    )
    keep_previous = Control(
        "Other content makes a new image of this name, without O(allow_replace). The old one stays, hidden and in no "
        "set. A task with its O(checksum) and no data finds it, for example to delete it."
    )
    use_import = Control("Send O(filename) through Glance's import, which may convert it.")
    allow_compressed = Control(
        "Send a compressed disk as it is, for a ramdisk in the format V(raw) or for a Glance whose import unpacks it. "
        "Otherwise that is refused."
    )
    import_method = Control(
        "How Glance fetches O(uri). Only V(web-download) works: no option gives the source of any other.",
        type="str",
        choices=["web-download", "glance-download"],
    )
    owner_domain = Control(
        "The name or id of that project's domain. For admins.", type="str", aliases=["project_domain"]
    )
    owner = ProjectChoice("The name or id of the project to act in, like O(project).", domain=owner_domain)

    further_options = (
        CONTENT,
        Control(
            "The id, which finds the image directly. With O(name), it renames it. If no image has it, a task with "
            "O(name) and O(filename) or O(uri) creates one with this id.",
            name="id",
            type="str",
        ),
    )
    exclusive = ((filename, uri, volume), (visibility, is_public))

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        if own := glance.OWN_KEYS.intersection(wanted.get(cls.properties, ())):
            raise Failure(f'Invalid properties: "{min(own)}" is a field of the image itself, and no property.')
        if wanted.get(cls.import_method) == "glance-download":
            raise Failure("The import method glance-download needs a region and an image that no option states.")
        if cls.import_method in wanted and cls.uri not in wanted:
            raise Failure("The option import_method needs uri.")
        if wanted[cls.keep_previous] and wanted.get(cls.is_hidden):
            raise Failure(
                "The option keep_previous tells the newest image from the others by hiding those: omit is_hidden."
            )
        return {**wanted, CONTENT: wanted[cls.filename]} if cls.filename in wanted else wanted

    def candidates(self, parents: Obj) -> list[Obj]:
        """A checksum also finds an earlier image of this name. A task with data is always about the newest."""
        found, checksum = super().candidates(parents), self.wanted.get(self.checksum)
        has_data = self.wanted.keys() & {self.filename, self.uri, self.volume} and not self.is_absent
        if has_data and self.keeps_the_old():  # a run that was cut off may have hidden them all
            interim = interim_name((self.typed_name or "").strip())
            return [obj for obj in found if not obj["os_hidden"]] or named(self.store, self.kind, interim, {})
        if not (found and checksum) or has_data or any(self.checksum.is_that_of(checksum, obj) for obj in found):
            return found
        hidden = self.store.list_all(self.kind, {"name": found[0]["name"]}, parameters=self.kind.hidden_ones)
        return [obj for obj in hidden if self.checksum.is_that_of(checksum, obj)] or found

    def keeps_the_old(self) -> bool:
        return bool(self.wanted[self.keep_previous])

    check = image_checks.check
    fallout = image_deletion.fallout
    delete = image_deletion.delete
    retire = image_deletion.retire

    def creation_body(self, plan: Plan, body: Obj) -> Obj:
        return {**body, "id": self.given_id} if ID in self.wanted else body

    def predict(self, obj: Obj) -> Obj:
        return {glance.HAS_DATA: True} if glance.FROM_VOLUME in obj else {}

    def results(self, obj: Obj) -> Params:
        """Properties that a dry run has changed are only in `properties`."""
        hidden = obj["properties"].keys() - {"stores", "kernel_id", "ramdisk_id"}
        return super().results({key: value for key, value in obj.items() if key not in hidden})

    @updates(state)
    def _set_state(self, live: Obj, changes: list[Change]) -> None:
        action = "deactivate" if changes[0].after == "inactive" else "reactivate"
        self.store.call(self.kind, live, "POST", f"/actions/{action}", repeatable=True)
