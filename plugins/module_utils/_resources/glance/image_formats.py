"""Refuses data that is not what its image will say. Glance takes any bytes for a raw disk, which then does not boot."""

from __future__ import annotations

from urllib.parse import urlsplit

from ..._cloud.errors import Failure
from . import image_file

# The usual end of the name: how such a file begins.
_COMPRESSIONS = {
    ".gz": b"\x1f\x8b\x08",
    ".xz": b"\xfd7zXZ\x00",
    ".bz2": b"BZh",
    ".zst": b"\x28\xb5\x2f\xfd",
    ".lz4": b"\x04\x22\x4d\x18",
    ".lz": b"LZIP",
    ".lzma": b"\x5d\x00\x00",
    ".zip": b"PK\x03\x04",
    ".7z": b"7z\xbc\xaf\x27\x1c",
    ".rar": b"Rar!\x1a\x07",
}
_QCOW2 = b"QFI\xfb"
_AS_IT_IS = "Set allow_compressed: true only if it is meant to be sent as it is."


def is_a_plain_disk(disk_format: str, container_format: str) -> bool:
    """Kernels, ramdisks and archives are often compressed."""
    return disk_format not in ("aki", "ari") and container_format in ("bare", "ami")


def refuse_compressed_file(path: str) -> None:
    start = image_file.start_of(path)
    for suffix, magic in _COMPRESSIONS.items():
        if start.startswith(magic):
            raise Failure(f"{path} is compressed ({suffix}), so its image would not boot. Unpack it. {_AS_IT_IS}")


def refuse_compressed_uri(uri: str) -> None:
    try:
        path = urlsplit(uri).path.lower()
    except ValueError as error:
        raise Failure("Invalid uri: it is not a URL.") from error
    if path.endswith(tuple(_COMPRESSIONS)):
        raise Failure(
            f"By its name, the file at uri is compressed, so its image would not boot. Unpack it, and give filename. "
            f"{_AS_IT_IS}"
        )


def refuse_qcow2_as_raw(path: str, disk_format: str) -> None:
    if disk_format == "raw" and image_file.start_of(path).startswith(_QCOW2):
        raise Failure(f"{path} is a qcow2 file, and would be sent as raw. Set disk_format: qcow2.")
