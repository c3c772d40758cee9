"""Those of an image's options that cannot simply be compared with a key of Glance's reply."""

from __future__ import annotations

import os
from typing import Any

from ..._cloud.errors import Failure
from ..._schema.container_fields import TextDictionary
from ..._schema.fields import OMITTED, UNREPORTED, Flag, Labeller, NotReproducible, Setting, Text
from ..._schema.options import Params, Values
from ..._schema.task import Context
from ..._services import glance
from ..._services.glance import IMAGE
from ..._services.kind import Obj
from ..._store.unknown import UNKNOWN, is_unknown
from . import image_file, image_hashes
from .image_outputs import IMAGE_OUTPUTS

_SERVICE_PREFIXES = ("os_glance", "owner_specified.", "cinder_encryption_", "hw_ephemeral_encryption_secret")
_SERVICE_KEYS = {
    "stores", "kernel_id", "ramdisk_id", "signature_verified",
    # Nova's snapshots:
    "image_type", "image_state", "image_location", "instance_uuid", "base_image_ref", "boot_roles", "user_id",
    "owner_id", "owner_user_name", "owner_project_name", "block_device_mapping", "bdm_v2", "root_device_name",
}  # fmt: skip


def is_service_key(key: str) -> bool:
    return key in _SERVICE_KEYS or key.startswith(_SERVICE_PREFIXES)


class State(NotReproducible):
    def type_spec(self) -> Params:
        return {"type": "str", "default": "present", "choices": ["present", "absent", "inactive"]}

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        return wanted if wanted == "inactive" or (live and self.read(live) == "inactive") else OMITTED

    def read(self, obj: Obj) -> Any:
        return "inactive" if obj["status"] == "deactivated" else "present"

    def predict(self, after: Any) -> Obj:
        return {"status": "deactivated" if after == "inactive" else "active"}


class IsPublic(NotReproducible, Flag):
    def read(self, obj: Obj) -> Any:
        return obj["visibility"] == "public"

    def body(self, after: Any, before: Any) -> Obj:
        return self.predict(after)

    def predict(self, after: Any) -> Obj:
        return {"visibility": "public" if after else "private"}


class HasProperties(TextDictionary):
    def agrees(self, wanted: Any, obj: Obj) -> bool:
        view = {**obj, **{output.name: output.value(obj) for output in IMAGE_OUTPUTS}}
        found = {key: str(view[key]) for key in wanted if view.get(key) is not None}
        return self.key(found) == self.key(wanted)


class Data(Text):
    """`filename` or `uri`. It counts as a change while the image has no data, and as unchanged once it has some."""

    def read(self, obj: Obj) -> Any:
        return None

    def current(self, wanted: Any, obj: Obj) -> Any:
        return wanted if obj[glance.HAS_DATA] else None

    def predict(self, after: Any) -> Obj:
        unknown = dict.fromkeys(("size", "virtual_size", "checksum", "os_hash_algo", "os_hash_value"), UNKNOWN)
        return {**unknown, glance.HAS_DATA: True, "status": "active"}


class File(Data):
    TYPE = {"type": "path"}

    def sent_for(self, after: Any) -> Any:
        return after if is_unknown(after) else image_file.digest_of(after, image_file.USUAL_ALGORITHM)


class Uri(Data):
    def show(self, value: Any, label: Labeller) -> Any:
        """A password or a signature may be a part of it."""
        scheme, separator, rest = (value or "").partition("://")
        host, slash, path = rest.partition("?")[0].partition("/")
        return value and scheme + separator + host.rpartition("@")[2] + slash + path


class _Content(NotReproducible, Setting):
    """Compares the file with the data that the image has."""

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        if live and image_hashes.is_spoilt(live):
            return f"{image_file.size_of(wanted)} bytes"
        if not (live and image_hashes.is_complete(live)):
            return OMITTED
        if not os.path.exists(wanted):
            if any(isinstance(option, Checksum) for option in context.wanted):
                return OMITTED
            raise Failure(
                f"There is no file {wanted} to compare {IMAGE.describe(live)} with. Correct filename, omit it, or "
                "give checksum too."
            )
        size, known = image_file.size_of(wanted), self._best_hash(live)
        return f"{known[0]} {image_file.digest_of(wanted, known[0])}" if known else f"{size} bytes"

    def read(self, obj: Obj) -> Any:
        if image_hashes.is_spoilt(obj):
            return "a refused upload"
        known = self._best_hash(obj)
        return " ".join(known) if known else f"{obj['size']} bytes"

    def show(self, value: Any, label: Labeller) -> Any:
        return f"data of {value[:23]}"

    def _best_hash(self, obj: Obj) -> tuple[str, str] | None:
        sent = image_hashes.recorded(obj, image_file.USUAL_ALGORITHM)
        if sent and image_hashes.may_have_been_imported(obj):
            return image_file.USUAL_ALGORITHM, sent
        return next(iter(image_hashes.stored_hashes(obj).items()), None)


CONTENT = _Content(name="filename", wire="_content", immutable=True)


class Checksum(NotReproducible, Text):
    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        """Where the image has no hash of this algorithm, the file stands in: `CONTENT` compares that with the image."""
        if not (live and image_hashes.is_complete(live)) or is_unknown(wanted) or self._known(wanted, live):
            return wanted
        path = context.wanted.get(CONTENT)
        if not (path and os.path.exists(path)) or context.task.params.get("state") == "absent":
            name = image_hashes.NAMES[image_hashes.algorithm_of(wanted)]
            raise Failure(
                f"Glance has no {name} hash of {IMAGE.describe(live)}, so checksum cannot be verified. "
                "Give a hash that image_info shows, or omit checksum."
            )
        self.verify(wanted, path)
        return wanted

    def current(self, wanted: Any, obj: Obj) -> Any:
        if not obj[glance.HAS_DATA]:
            return wanted
        if is_unknown(wanted):
            return self.read(obj)
        known = self._known(wanted, obj)
        return wanted if wanted in known else next(iter(known), UNKNOWN if is_unknown(obj["size"]) else UNREPORTED)

    def is_that_of(self, wanted: str, obj: Obj) -> bool:
        return not is_unknown(wanted) and wanted in self._known(wanted, obj)

    def verify(self, wanted: str, path: str) -> None:
        algorithm = image_hashes.algorithm_of(wanted)
        if (actual := image_file.digest_of(path, algorithm)) != wanted:
            name = image_hashes.NAMES[algorithm]
            raise Failure(f"The {name} hash of {path} is {actual}, and not the checksum {wanted}.")

    def _known(self, wanted: str, obj: Obj) -> list[str]:
        """The image's hashes of the same algorithm: before and after a conversion."""
        algorithm = image_hashes.algorithm_of(wanted)
        sent, stored = image_hashes.source_hash(obj, algorithm), image_hashes.stored_hashes(obj).get(algorithm)
        if not sent and stored != wanted and image_hashes.was_converted(obj):
            return []
        return [value for value in (sent, stored) if value]


def stated_content(wanted: Values) -> tuple[str, str] | None:
    """How an image's task names its data, and a text that changes with that. Only those of one way can be compared."""
    by_name = {option.name: value for option, value in wanted.items() if value}
    if checksum := by_name.get("checksum"):
        return "checksum" if is_unknown(checksum) else image_hashes.algorithm_of(checksum), checksum
    if (path := by_name.get("filename")) and os.path.exists(path):
        return "file", image_file.digest_of(path, image_file.USUAL_ALGORITHM)
    return next(((name, by_name[name]) for name in ("filename", "uri", "volume") if name in by_name), None)


class Format(Text):
    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        if live is None:
            return wanted
        if not live[glance.HAS_DATA]:  # its formats can still change, and the upload sees to that
            return OMITTED if any(isinstance(option, Data) for option in context.wanted) else wanted
        imports = context.task.params.get("use_import") or any(isinstance(option, Uri) for option in context.wanted)
        is_lost = image_hashes.may_have_been_imported(live) and not image_hashes.recorded(live, self.wire)
        return OMITTED if imports and is_lost else wanted

    def current(self, wanted: Any, obj: Obj) -> Any:
        return wanted if wanted == self.portable(obj) else self.read(obj)

    def portable(self, obj: Obj) -> Any:
        """The format in which the data was sent, since an import may have converted it."""
        return (obj.get(glance.HAS_DATA) and image_hashes.recorded(obj, self.wire)) or self.read(obj)
