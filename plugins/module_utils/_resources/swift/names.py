"""What Swift takes as a name, a header and metadata. It drops or cuts some input without an error."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from ..._cloud.errors import Failure
from ..._schema.container_fields import MergingDictionary
from ..._schema.marks import PREFIX
from ..._schema.spellings import quoted
from ..._services import swift
from ..._services.kind import Obj
from ..._services.plain_keys import with_hyphenated_marks
from ..._services.swift_segments import OWN_FOLDER
from ..._store.unknown import is_unknown

_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")
_HEADER_PREFIX = re.compile("^x-(container|object)-meta-")
_UNUSABLE = re.compile(r"[\x00\ud800-\udfff]")


def size_of(text: str) -> int:
    return len(text.encode(errors="surrogateescape"))


def container_name(text: str) -> str:
    if "/" in text or _UNUSABLE.search(text):
        raise ValueError("must be UTF-8 text without a slash")
    return text


def object_name(text: str) -> str:
    if _UNUSABLE.search(text):
        raise ValueError("must be UTF-8 text without the character NUL")
    if text.startswith(OWN_FOLDER):
        raise ValueError(f"is in {OWN_FOLDER}, which holds the segments of large objects")
    return text


def header_value(text: str) -> str:
    """HTTP drops the spaces around it."""
    if _CONTROL.search(text.strip()):
        raise ValueError("holds a line break or another control character, which no header can")
    return text.strip()


def refuse_long_name(name: str, label: str, limits: Mapping[str, int]) -> None:
    if size_of(name) > (most := limits[f"max_{label}_name_length"]):
        raise Failure(f"The name {quoted(name[:40] + '...')} has {size_of(name)} bytes, and Swift takes {most}.")


def excess(metadata: Obj, limits: Mapping[str, int]) -> str | None:
    """In which way the metadata is too much for Swift, as a clause."""
    sizes = {key: (size_of(key), size_of(text)) for key, text in with_hyphenated_marks(metadata).items()}
    for key, (key_size, value_size) in sizes.items():
        if key_size > limits["max_meta_name_length"]:
            return f"the key {quoted(key)} has {key_size} bytes, and Swift takes {limits['max_meta_name_length']}"
        if value_size > limits["max_meta_value_length"]:
            return (
                f"the value of {quoted(key)} has {value_size} bytes, and Swift takes {limits['max_meta_value_length']}"
            )
    if len(sizes) > limits["max_meta_count"]:
        return f"there would be {len(sizes)} keys, and Swift takes {limits['max_meta_count']}"
    if (total := sum(map(sum, sizes.values()))) > limits["max_meta_overall_size"]:
        return f"it would have {total} bytes, and Swift takes {limits['max_meta_overall_size']}"
    return None


def refuse_excess(metadata: Obj, limits: Mapping[str, int]) -> None:
    if clause := excess(metadata, limits):
        raise Failure(f"Invalid metadata: {clause}.")


class HeaderMetadata(MergingDictionary):
    """Swift ignores the letter case of keys. No message quotes a value, which may be a temporary URL key."""

    def parse(self, typed: Any) -> Any:
        metadata: dict[str, str] = {}
        for spelling, text in super().parse(typed).items():
            key = _HEADER_PREFIX.sub("", spelling.strip().lower())
            if not (swift.HEADER_NAME.fullmatch(key) or is_unknown(key)):
                raise Failure(
                    f"Invalid {self.name}: Swift would drop the key {quoted(spelling)}. "
                    "Use ASCII letters, digits and hyphens, and no underscore."
                )
            if key.replace("-", ".").startswith(PREFIX):
                raise Failure(f"Invalid {self.name}: the key {quoted(spelling)} is reserved for the marks of sets.")
            try:
                value = header_value(text)
            except ValueError as error:
                raise Failure(f"Invalid {self.name}: the value of {quoted(spelling)} {error}.") from error
            if metadata.setdefault(key, value) != value:
                raise Failure(f"Invalid {self.name}: the key {quoted(key)} is there in two spellings.")
        return metadata

    def respelled(self, value: Any, obj: Obj) -> Any:
        tidied = {key.lower(): str(value[key]).strip() for key in value} if isinstance(value, dict) else value
        return super().respelled(tidied, obj)
