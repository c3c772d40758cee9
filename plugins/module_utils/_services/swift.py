"""Swift: containers and objects. Their names are their ids, and their fields travel in headers."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from .._cloud.endpoints import Service
from .._cloud.errors import Failure, Refused, suppress_status
from .._cloud.operation import Operation
from .._cloud.run_folder import digest
from .._cloud.side_by_side import side_by_side
from .._cloud.transport import Reply
from .kind import Conflict, Kind, Obj, Visibility, path_segment
from .plain_keys import with_dotted_marks, with_hyphenated_marks

SWIFT = Service("Swift", ("object-store",), "v1", proof_of_origin="X-Trans-Id")

# Those of a cluster that does not publish its own.
USUAL_LIMITS = {
    "max_container_name_length": 256,
    "max_object_name_length": 1024,
    "max_meta_name_length": 128,
    "max_meta_value_length": 256,
    "max_meta_count": 90,
    "max_meta_overall_size": 4096,
    "max_file_size": 5 << 30,
    "max_manifest_segments": 1000,
    "min_segment_size": 1,
}

# Swift keeps these among a container's metadata.
IN_METADATA = {
    "temp_url_key": "temp-url-key",
    "temp_url_key_2": "temp-url-key-2",
    "quota_bytes": "quota-bytes",
    "quota_count": "quota-count",
}
NO_QUOTA = -1
HAS_VERSIONS = "_has_versions"  # in a container: versioning is on or once was, so it may hold old versions
_DIGEST = "\ndigest "  # no header can begin so
_CONTAINER_META = "x-container-meta-"
_CONTAINER_HEADERS = {
    "read_ACL": "x-container-read",
    "write_ACL": "x-container-write",
    "storage_policy": "x-storage-policy",
    "sync_to": "x-container-sync-to",
    "sync_key": "x-container-sync-key",
    "versions_location": "x-versions-location",
    "history_location": "x-history-location",
    **{key: _CONTAINER_META + name for key, name in IN_METADATA.items()},
}
HEADER_NAME = re.compile(r"[!#$%&'*+.^`|~0-9a-z-]+")  # Swift's web server drops a header with an underscore
# A replica that has missed a write would answer with what was there before.
NEWEST = {"X-Newest": "true"}


def headers_of(reply: Reply) -> dict[str, str]:
    """With names in lower case. Swift sends UTF-8, which Python reads as Latin-1."""
    # Python stops reading headers at the first name that is not ASCII, and takes the rest for a body.
    rest = str(reply.response.raw._original_response.msg.get_payload() or "")
    unread = (line.partition(": ")[::2] for line in rest.split("\r\n") if line)
    return {_decoded(name).lower(): _decoded(value) for name, value in (*reply.headers.items(), *unread)}


def _decoded(text: str) -> str:
    return text.encode("latin-1", "surrogateescape").decode(errors="surrogateescape")


def as_sent(headers: Mapping[str, Any]) -> dict[str, str]:
    for name in (name for name in headers if not name.isascii()):
        raise Failure(f'The header "{name}", which another client has set, cannot be sent: its name is not ASCII.')
    return {name: str(value).encode(errors="surrogateescape").decode("latin-1") for name, value in headers.items()}


def with_prefix(headers: Mapping[str, str], prefix: str) -> dict[str, str]:
    return {name.removeprefix(prefix): value for name, value in headers.items() if name.startswith(prefix)}


def digest_key(key: str) -> str:
    """A dry run's notes drop a container's secret keys, so it also holds their digests."""
    return f"_digest_of_{key}"


def digest_of(secret: str | None) -> str | None:
    return secret and (secret if secret.startswith(_DIGEST) else _DIGEST + digest(secret))


def capabilities(operation: Operation) -> Obj:
    """What the cluster says about itself. Empty if it does not."""

    def ask() -> Obj:
        with suppress_status(400, 401, 403, 404, 405, 412):
            stated = operation.request(SWIFT, "GET", "/info", at_root=True)
            return stated if isinstance(stated, dict) else {}
        return {}

    return dict(operation.discovered(SWIFT, "capabilities", ask))


def limits(operation: Operation) -> dict[str, int]:
    stated = {key: value for part in ("swift", "slo") for key, value in capabilities(operation).get(part, {}).items()}
    return {key: stated.get(key, usual) for key, usual in USUAL_LIMITS.items()}


class SwiftKind(Kind):
    service = SWIFT
    is_bound_to_the_token = True
    deletes_at_once = True

    def is_id(self, text: str) -> bool:
        return False

    def canonical_name(self, name: str) -> str:
        return name  # Swift tells "a" from "a "

    def pages(self, operation: Operation, path: str, parameters: Obj) -> Iterator[list[Obj]]:
        """Swift gives no link, so only an empty page tells that a list has ended."""
        position: Obj = {}
        while True:
            page = None
            with suppress_status(404):
                page = self.request(operation, "GET", path, query={"format": "json", **parameters, **position})
            if not page:
                return
            if not isinstance(page, list):
                raise Failure(f"The reply of Swift holds no {self.plural}.")
            following = {"marker": page[-1]["name"], "version_marker": page[-1].get("version_id")}
            if following == position:
                raise Failure(f"Swift keeps returning the same page of {self.plural}.")
            position = following
            yield page

    def head(self, operation: Operation, path: str) -> dict[str, str] | None:
        with suppress_status(404):
            return headers_of(self.request(operation, "HEAD", path, headers=NEWEST, raw=True))
        return None


class ContainerKind(SwiftKind):
    def id_of(self, fields: Obj) -> str | None:
        return fields.get("name")

    def _list(self, operation: Operation, query: Obj, visibility: Visibility, parameters: Obj) -> list[Obj]:
        """The account's list has no metadata, and its counts lag behind."""
        if "name" in query:
            names = [] if "/" in query["name"] else [query["name"]]
        else:
            pages = self.pages(operation, "", {"prefix": parameters.get("prefix")})
            names = [item["name"] for page in pages for item in page]
        return list(filter(None, side_by_side(operation, self._read, names, "the containers' metadata")))

    def get(self, operation: Operation, known: Obj) -> Obj | None:
        return self._read(operation, known["id"])

    def _read(self, operation: Operation, name: str) -> Obj | None:
        if (headers := self.head(operation, f"/{path_segment(name)}")) is None:
            return None
        fields: Obj = {key: headers.get(header) for key, header in _CONTAINER_HEADERS.items()}
        metadata = {
            key: text for key, text in with_prefix(headers, _CONTAINER_META).items() if key not in IN_METADATA.values()
        }
        quotas = {key: fields[key] or "" for key in ("quota_bytes", "quota_count")}
        return {
            **fields,
            **{key: int(text) if text.isdecimal() else NO_QUOTA for key, text in quotas.items()},
            **{digest_key(key): digest_of(fields[key]) for key in ("temp_url_key", "temp_url_key_2")},
            "id": name,
            "name": name,
            "project_id": operation.project_id,
            "metadata": with_dotted_marks(metadata),
            "is_versioned": headers.get("x-versions-enabled", "").lower() == "true",
            HAS_VERSIONS: "x-versions-enabled" in headers,
            "object_count": int(headers.get("x-container-object-count", 0)),
            "bytes_used": int(headers.get("x-container-bytes-used", 0)),
            "content_type": headers.get("content-type"),
            "timestamp": headers.get("x-timestamp"),
        }

    def create(self, operation: Operation, body: Obj) -> Obj:
        self.call(operation, {"id": body["name"]}, "PUT", "", None, headers=self._headers(body, {}))
        if (made := self._read(operation, body["name"])) is None:
            raise Failure(f'The container "{body["name"]}" was deleted as soon as it had been made.')
        return made

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        """Swift merges, so only the keys that change are sent. An empty value removes one."""
        self.call(operation, obj, "POST", "", None, headers=self._headers(fields, obj["metadata"]), repeatable=True)
        return None

    def _headers(self, fields: Obj, old_metadata: Obj) -> dict[str, str]:
        before, after = map(with_hyphenated_marks, (old_metadata, fields.get("metadata", old_metadata)))
        changed = {key: after.get(key, "") for key in {*before, *after} if before.get(key) != after.get(key)}
        stated = {header: fields[key] for key, header in _CONTAINER_HEADERS.items() if key in fields}
        return as_sent(
            {
                **{_CONTAINER_META + key: text for key, text in changed.items()},
                **{header: "" if value in (None, NO_QUOTA) else value for header, value in stated.items()},
                **({"x-versions-enabled": fields["is_versioned"]} if "is_versioned" in fields else {}),
            }
        )

    def conflict(self, error: Refused) -> Conflict | None:
        """A container learns a moment later that its last object has gone."""
        return Conflict.UNSURE if error.status == 409 and "conflict when trying" in error.text else None


CONTAINER = ContainerKind(
    label="container",
    path="",
    id_key="name",
    unique=True,
    secret_keys=("temp_url_key", "temp_url_key_2", "sync_key"),
    defaults={
        **dict.fromkeys(_CONTAINER_HEADERS.keys() - {"storage_policy"}),
        "quota_bytes": NO_QUOTA,
        "quota_count": NO_QUOTA,
        "metadata": {},
        "is_versioned": False,
        HAS_VERSIONS: False,
    },
)


def keeps_old_versions(container: Obj) -> bool:
    return any(container.get(key) for key in (HAS_VERSIONS, "is_versioned", "versions_location", "history_location"))


def object_path(container: str, name: str) -> str:
    return f"/{path_segment(container)}/{path_segment(name)}"


def listed_in(operation: Operation, container: str, prefix: str | None) -> Iterator[Obj]:
    """The container's objects, as its list has them."""
    for page in CONTAINER.pages(operation, f"/{path_segment(container)}", {"prefix": prefix}):
        yield from page
