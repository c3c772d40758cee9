"""What is known about an image's data: Glance's hashes of it, and our record of where it came from.

An import may convert the data, so the image's own hashes and formats do not always tell what was sent.
"""

from __future__ import annotations

import hashlib
import re

from ..._services import glance
from ..._services.kind import Obj
from ..._store.unknown import is_unknown

NAMES = {"md5": "MD5", "sha256": "SHA-256", "sha512": "SHA-512"}
_BY_LENGTH = {32: "md5", 64: "sha256", 128: "sha512"}

RECORD = "owner_specified.converge."  # followed by an algorithm, by the name of a format's field, or by `EXPECTED`
EXPECTED = "expected_checksum"  # of a URL, whose data only Glance has seen


def checksum(text: str) -> str:
    """It may begin with its algorithm, as for Ansible's `get_url`."""
    label, _colon, value = text.strip().lower().rpartition(":")
    if not re.fullmatch("[0-9a-f]+", value) or len(value) not in _BY_LENGTH or label not in ("", algorithm_of(value)):
        raise ValueError("is not an MD5, SHA-256 or SHA-512 hash")
    return value


def algorithm_of(value: str) -> str:
    return _BY_LENGTH[len(value)]


def stored_hashes(image: Obj) -> dict[str, str]:
    """By algorithm, the best first."""
    hashes = ((image.get("os_hash_algo"), image.get("os_hash_value")), ("md5", image.get("checksum")))
    usable = ((name, value) for name, value in hashes if name in hashlib.algorithms_available and value)
    return {str(name): value for name, value in usable if not is_unknown(value)}


def recorded(image: Obj, key: str) -> str | None:
    """A server's snapshot inherits the properties of the image that the server was made from."""
    return None if "base_image_ref" in image else image.get(RECORD + key)


def source_hash(image: Obj, algorithm: str) -> str | None:
    """Of the data as it was sent."""
    expected = recorded(image, EXPECTED)
    if expected and was_converted(image) and _BY_LENGTH.get(len(expected)) == algorithm:
        return expected
    return recorded(image, algorithm)


def was_converted(image: Obj) -> bool:
    return recorded(image, "disk_format") not in (None, image.get("disk_format"))


def may_have_been_imported(image: Obj) -> bool:
    """A copy to another store, which Nova may start by itself, leaves the same trace."""
    return "os_glance_importing_to_stores" in image


def is_spoilt(image: Obj) -> bool:
    """Glance may store data before it refuses their format. Every later upload then gets a 500."""
    return image["status"] == "queued" and bool(stored_hashes(image))


def is_complete(image: Obj) -> bool:
    """Whether its data is all there, and not just planned."""
    return image[glance.HAS_DATA] and image["status"] not in ("saving", "importing") and not is_unknown(image["size"])
