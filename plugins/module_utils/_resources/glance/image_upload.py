"""Gets data into an image that has none: by an upload, or through Glance's import."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._cloud.errors import Refused, Unclear
from ..._schema.plan import Change
from ..._services import glance
from ..._services.glance import IMAGE
from ..._services.kind import Obj
from ..._store.live import LiveStore, Stale
from . import image_file, image_hashes

if TYPE_CHECKING:
    from .image import Image


def fill(image: Image, live: Obj, changes: list[Change]) -> Obj | None:
    path, checksum = image.wanted.get(image.filename), image.wanted.get(image.checksum)
    imports = import_method(image) is not None
    if not is_staged(live):
        formats = formats_to_send(image, live)
        fields = formats | record_of_source(live, path, checksum, formats if imports else {})
        if fields := {key: value for key, value in fields.items() if value != live.get(key)}:
            live = image.store.update(image.kind, live, fields) or live
    if path and not (imports or is_staged(live)):
        return upload(image.store, live, path)
    if path:
        if not is_staged(live):
            _send(image.store, live, "/stage", _body(image.store, path))
        image.store.call(IMAGE, live, "POST", "/import", {"method": {"name": "glance-direct"}})
        return None
    method = {"name": "web-download", "uri": image.wanted[image.uri]}
    image.store.call(IMAGE, live, "POST", "/import", {"method": method})
    if checksum and image.waits:
        imported = image.store.await_outcome(image.kind, live, is_current=False)
        if image_hashes.was_converted(imported):
            image.warn("Glance has converted the data, so checksum was not verified. With filename it would be.")
    return None


def formats_to_send(image: Image, live: Obj) -> Obj:
    fields = (image.disk_format, image.container_format)
    return {field.wire: image.wanted.get(field) or live.get(field.wire) or field.default for field in fields}


def import_method(image: Image) -> str | None:
    if image.uri in image.wanted:
        return "web-download"
    return "glance-direct" if image.wanted[image.use_import] else None


def upload(store: LiveStore, image: Obj, path: str) -> Obj:
    """It checks the hash that Glance then reports."""
    body = _body(store, path)
    was_read_whole = True
    try:
        _send(store, image, "/file", body)
    except (Unclear, Refused) as error:
        # Glance may have stored the data all the same, or another run's. It takes no second upload.
        if isinstance(error, Refused) and error.status not in (409, 410):
            raise
        if not store.await_outcome(IMAGE, image, is_current=False)[glance.HAS_DATA]:
            # Another upload was in the way and has broken off: before this one, or during it, which Glance calls gone.
            if "from saving" in str(error) or (isinstance(error, Refused) and error.status == 410):
                raise Stale(error.args[0]) from error
            raise
        was_read_whole = False
    stored = store.await_outcome(IMAGE, image, is_current=False)
    if reported := next(iter(image_hashes.stored_hashes(stored).items()), None):
        algorithm, value = reported
        if value != (body.digest(algorithm) if was_read_whole else image_file.digest_of(path, algorithm)):
            problem = f"holds other data than {path}, by its {algorithm} hash, and must be replaced or deleted"
            raise store.failure(IMAGE, stored, problem)
    return stored


def is_staged(image: Obj) -> bool:
    return bool(image["status"] == "uploading")


def record_of_source(image: Obj, path: str | None, checksum: str | None, imported_as: Obj) -> Obj:
    """The properties that let later runs compare what Glance's own hashes cannot tell. None removes an outdated one.

    `imported_as` holds the formats for an import, and is empty for an upload.
    """
    record = dict(imported_as)
    if path and imported_as:
        record[image_file.USUAL_ALGORITHM] = image_file.digest_of(path, image_file.USUAL_ALGORITHM)
    if checksum and (imported_as or image_hashes.algorithm_of(checksum) == "sha256"):
        record[image_hashes.algorithm_of(checksum) if path else image_hashes.EXPECTED] = checksum
    outdated = {key: None for key in image if key.startswith(image_hashes.RECORD)}
    return outdated | {image_hashes.RECORD + key: value for key, value in record.items()}


def _body(store: LiveStore, path: str) -> image_file.Upload:
    return image_file.Upload(path, store.wait(f"the upload of {path}"))


def _send(store: LiveStore, image: Obj, suffix: str, body: image_file.Upload) -> None:
    size = {"X-OpenStack-Image-Size": str(body.size)}  # so that Glance takes no part for the whole
    store.call(IMAGE, image, "PUT", suffix, data=body.open, headers=size, repeatable=False)
