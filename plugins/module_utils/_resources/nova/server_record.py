"""What a task stated when it built a server, kept as memos in the server's metadata. Nova shows neither again.

| Topic | Text |
|---|---|
| `image` | `<the image's id>:<the option as it was typed>` |
| `content` | `<way>:<digest>` of the data that the set's own entry for that image names |
| `userdata` | `<salt>:<digest>` |
| `rebuilding` | `1`, from a rebuild's request until it is known to have succeeded |
"""

from __future__ import annotations

import contextlib
import functools
import hashlib
import json

from ..._cloud.run_folder import digest
from ..._schema.marks import InMetadata
from ..._services.kind import Obj
from ..._store.unknown import UNKNOWN, is_unknown

Record = dict[str, str]  # by topic

IMAGE, CONTENT, USER_DATA, REBUILDING = _TOPICS = "image", "content", "userdata", "rebuilding"
_FORMAT = InMetadata()
_LONGEST_TYPED = 180  # Nova takes 255 characters in all
_ROUNDS = 20_000  # whoever can read the server could otherwise try passwords quickly. Each run pays for each server.


def record_of(server: Obj) -> Record:
    memos = {topic: _FORMAT.memo_in(server.get("metadata"), topic) for topic in _TOPICS}
    return {topic: text for topic, text in memos.items() if text is not None}


def with_record(metadata: Obj | None, record: Record) -> Obj:
    for topic in _TOPICS:
        metadata = _FORMAT.with_memo(metadata, topic, record.get(topic))
    return metadata or {}


def image_memo(image_id: str, typed: str) -> str:
    return f"{image_id}:{as_recorded(typed)}"


def as_recorded(typed: str) -> str:
    return typed.strip()[:_LONGEST_TYPED].rstrip()


def recorded_image(server: Obj) -> tuple[str | None, str | None]:
    """Its id, and the option as it was typed."""
    image_id, _colon, typed = record_of(server).get(IMAGE, "").partition(":")
    return image_id or None, typed or None


def user_data_memo(text: str, project_id: str, server_name: str) -> str:
    """The salt is not random, so that a run sends what its plan has."""
    salt = digest(project_id, server_name)[:16]
    return UNKNOWN if is_unknown(text) else f"{salt}:{_digest(text, salt)}"


def has_user_data(server: Obj, text: str) -> bool | None:
    """None if nothing is recorded."""
    salt, _colon, recorded = record_of(server).get(USER_DATA, "").partition(":")
    return _digest(text, salt) == recorded if recorded else None


@functools.lru_cache(maxsize=4096)
def _digest(text: str, salt: str) -> str:
    """Line ends and the layout of JSON vary with the checkout and Ansible's version, and must wipe no disk."""
    text = text.replace("\r\n", "\n").rstrip()
    with contextlib.suppress(ValueError):
        text = json.dumps(json.loads(text), sort_keys=True)
    return hashlib.pbkdf2_hmac("sha256", text.encode(errors="surrogateescape"), salt.encode(), _ROUNDS).hex()[:32]
