"""Why an image cannot be created, replaced or filled, found before the first write."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._cloud.errors import Failure, doing
from ..._schema.plan import Plan
from ..._services import glance
from ..._store.unknown import known
from . import image_file, image_formats, image_hashes
from .image_deletion import refuse_if_protected
from .image_upload import formats_to_send, import_method

if TYPE_CHECKING:
    from .image import Image


def check(image: Image, plan: Plan) -> None:
    has_source = bool(image.wanted.keys() & {image.filename, image.uri, image.volume})
    is_new = plan.live is None
    if (
        is_new
        and image.given_id
        and not (image.name in image.wanted and has_source and image.volume not in image.wanted)
    ):
        raise Failure(f"No image has the id {image.given_id}. To create one with it, give name, and filename or uri.")
    if plan.replaces and not has_source:
        raise Failure("To replace the image, give filename, uri or volume.")
    if plan.replaces and not image.keeps_the_old():
        refuse_if_protected(image, plan.replaces)
    if plan.change_of(image.state) and not has_source and not (plan.live or {}).get(glance.HAS_DATA):
        raise Failure("An image without data cannot be inactive: give filename, uri or volume.")
    if is_new and not has_source:
        image.warn("The new image has no data, since the task gives no filename, uri or volume.")
    if plan.change_of(image.filename) or plan.change_of(image.uri):
        _check_data(image, plan)
    if plan.change_of(image.volume):
        _refuse_unverifiable_checksum(image)
        image.store.creating_login("Cinder makes an image from a volume only for a user")


def _check_data(image: Image, plan: Plan) -> None:
    formats = formats_to_send(image, plan.live or {change.field.wire: change.after for change in plan.changes})
    must_be_unpacked = image_formats.is_a_plain_disk(**formats) and not image.wanted[image.allow_compressed]
    if path := image.wanted.get(image.filename):
        image_file.size_of(path)
        if must_be_unpacked:
            image_formats.refuse_compressed_file(path)
        image_formats.refuse_qcow2_as_raw(path, formats["disk_format"])
        if checksum := image.wanted.get(image.checksum):
            image.checksum.verify(known(checksum), path)
    else:
        if must_be_unpacked:
            image_formats.refuse_compressed_uri(image.wanted[image.uri])
        _refuse_unverifiable_checksum(image)
    if method := import_method(image):
        with doing("list Glance's import methods"):
            offered = image.store.read(image.kind, "/info/import")["import-methods"]["value"]
        if method not in offered:
            raise Failure(f"This cloud's Glance does not offer the import method {method}.")


def _refuse_unverifiable_checksum(image: Image) -> None:
    if (checksum := image.wanted.get(image.checksum)) and image_hashes.algorithm_of(known(checksum)) == "sha256":
        raise Failure(
            "Glance computes no SHA-256 hash, so checksum cannot be verified. Give an MD5 or SHA-512 hash, or "
            "upload the data with filename."
        )
