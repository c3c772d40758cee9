"""A secret's payload. Objects, plans and notes hold only its digest."""

from __future__ import annotations

import base64
import binascii
import functools
import hashlib
import os
from typing import Any

from ..._cloud.errors import Failure
from ..._cloud.secrets import MASK
from ..._schema.fields import UNREPORTED, Labeller, NotReproducible
from ..._schema.task import Context
from ..._services.kind import Obj
from ..._store.unknown import UNKNOWN, is_unknown

DIGEST = "_payload_digest"  # in a secret; None if it has no payload
TEXT, BINARY = "text/plain", "application/octet-stream"
_MOST_READ = 16 << 20  # far beyond any limit of Barbican's; a wrong path may lead to a disk image


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class Payload:
    """It is read once, so a set's run sends what its plan has seen."""

    def __init__(self, *, text: str | None = None, path: str | None = None, is_base64: bool = False) -> None:
        self._text, self._path, self._is_base64 = text, path, is_base64
        self.usual_type = BINARY if path or is_base64 else TEXT
        self.is_unknown = is_unknown(text or path)

    def __repr__(self) -> str:
        return "<payload>"

    @functools.cached_property
    def data(self) -> bytes:
        data = (self._text or "").encode(errors="surrogateescape")
        try:
            if self._path:
                with open(self._path, "rb") as file:
                    data = file.read(_MOST_READ)
            data = base64.b64decode(b"".join(data.split()), validate=True) if self._is_base64 else data
        except OSError as error:
            is_a_path = os.sep in str(self._path) and os.path.isdir(os.path.dirname(str(self._path)))
            what = self._path if is_a_path else "payload_file"  # it may hold the payload itself, by mistake
            raise Failure(f"Cannot read {what}: {error.strerror}.") from None
        except binascii.Error:
            raise Failure("The payload is not in Base64, which payload_content_encoding says.") from None
        if not data:
            raise Failure(f"The file {self._path} is empty, and a secret needs a payload.")
        return data


class _Filling(str):
    """The digest of the first payload of a secret that has none."""


class PayloadField(NotReproducible):
    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        return UNKNOWN if wanted.is_unknown else digest_of(wanted.data)

    def read(self, obj: Obj) -> Any:
        return obj.get(DIGEST, UNREPORTED)

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        return wanted if obj["payload_content_type"] else _Filling(wanted)

    def needs_replacement(self, after: Any) -> bool:
        return not isinstance(after, _Filling)

    def predict(self, after: Any) -> Obj:
        return {DIGEST: str(after)}

    def show(self, value: Any, label: Labeller) -> Any:
        return value and MASK


class PayloadText(PayloadField):
    TYPE = {"type": "raw"}

    def parse(self, typed: Any) -> Any:
        if not isinstance(typed, str):  # YAML has made 1.1 of 1.10, and 83 of 0123
            raise Failure("The option payload must be text: quote it, or pass it through string or to_json.")
        return typed


class PayloadFile(PayloadField):
    TYPE = {"type": "path"}
