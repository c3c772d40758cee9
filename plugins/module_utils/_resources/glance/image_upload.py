"""Gets data into an image that has none: by an upload, or through Glance's import."""

from __future__ import annotations

from ..._cloud.errors import Refused, Unclear
from ..._cloud.waiting import Wait
from ..._services.glance import IMAGE
from ..._services.kind import Obj
from ..._store.live import LiveStore
from . import image_file, image_hashes


def upload(store: LiveStore, image: Obj, path: str) -> Obj:
    """It checks the hash that Glance then reports."""
    body = _body(store, path)
    was_read_whole = True
    try:
        _send(store, image, "/file", body)
    except (Unclear, Refused) as error:
        # Glance may have stored the data all the same, or another run's. It takes no second upload.
        if isinstance(error, Refused) and error.status != 409:
            raise
        if not store.await_outcome(IMAGE, image, is_current=False)["_has_data"]:
            raise
        was_read_whole = False
    stored = store.await_outcome(IMAGE, image, is_current=False)
    if reported := next(iter(image_hashes.stored_hashes(stored).items()), None):
        algorithm, value = reported
        if value != (body.digest(algorithm) if was_read_whole else image_file.digest_of(path, algorithm)):
            problem = f"holds other data than {path}, by its {algorithm} hash, and must be replaced or deleted"
            raise store.failure(IMAGE, stored, problem)
    return stored


def import_file(store: LiveStore, image: Obj, path: str) -> None:
    if not is_staged(image):
        _send(store, image, "/stage", _body(store, path))
    store.call(IMAGE, image, "POST", "/import", {"method": {"name": "glance-direct"}})


def import_uri(store: LiveStore, image: Obj, uri: str) -> None:
    store.call(IMAGE, image, "POST", "/import", {"method": {"name": "web-download", "uri": uri}})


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
    return image_file.Upload(path, Wait(store.operation.deadline, f"the upload of {path}"))


def _send(store: LiveStore, image: Obj, suffix: str, body: image_file.Upload) -> None:
    size = {"X-OpenStack-Image-Size": str(body.size)}  # so that Glance takes no part for the whole
    store.call(IMAGE, image, "PUT", suffix, data=body.open, headers=size, repeatable=False)
