"""Barbican: secrets and their containers. Neither can change, and names need not be unique."""

from __future__ import annotations

import contextlib
import re
from typing import Any

from .._cloud.endpoints import Service
from .._cloud.errors import CloudError, suppress_status
from .._cloud.operation import Operation
from .._cloud.run_folder import digest
from .._cloud.side_by_side import side_by_side
from .kind import Kind, Obj, Visibility, is_uuid
from .plain_keys import with_dotted_marks, with_hyphenated_marks

BARBICAN = Service("Barbican", ("key-manager",), "v1")

MARKS = "_marks"  # in a container: those of its consumers that are marks
SUCCESSOR = "converge.openstack.memo:1:successor:"  # begins the memo on an object that a namesake has replaced
_ANNOUNCED = "converge.openstack.memo:1:announced:"  # the same on a container, until its successor is whole
OPEN_TO_THE_PROJECT = {"users": [], "project_access": True}
_MARKING_CONSUMER = "converge.openstack"
# A Barbican without microversions ignores this header. Its list of versions has them only if asked with it.
_WITH_CONSUMERS = {"OpenStack-API-Version": "key-manager 1.1"}
_PAGE_SIZE = 100  # the default is 10


def id_in(reference: str) -> str:
    """The id at the end of a URL, whose host may differ from one endpoint to the next. Other text stays as it is."""
    last = reference.strip().rstrip("/").rpartition("/")[2]
    return last.lower() if is_uuid(last) else reference


class BarbicanKind(Kind):
    """A reply has no id, but a URL that ends in it. Nor does it name the project."""

    service = BARBICAN
    is_bound_to_the_token = True
    deletes_at_once = True

    def is_id(self, text: str) -> bool:
        return is_uuid(id_in(text))

    def canonical_id(self, text: str) -> str:
        return id_in(text)

    def id_of(self, fields: Obj) -> str | None:
        return None

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        return {**raw, "id": id_in(raw[self.id_key])}

    def project_filter(self, operation: Operation, visibility: Visibility) -> Obj:
        return {}

    def list_parameters(self, filters: Obj) -> Obj:
        """The name is unquoted twice and then taken for an SQL pattern, in which `_` matches any character."""
        return {"limit": _PAGE_SIZE, **{key: re.sub(r"[%+\\]", "_", name) for key, name in filters.items()}}

    def _list(self, operation: Operation, query: Obj, visibility: Visibility, parameters: Obj) -> list[Obj]:
        listed = super()._list(operation, query, visibility, parameters)
        named = (obj for obj in listed if query.get("name") in (None, obj["name"]))
        return [{**obj, "project_id": operation.project_id} for obj in named]

    def get(self, operation: Operation, known: Obj) -> Obj | None:
        """An administrator can read any project's. Only the list tells which are this project's."""
        if not (obj := super().get(operation, known)):
            return None
        if not (owner := known.get("project_id")):
            listed = BarbicanKind._list(
                self, operation, {"name": obj["name"]} if obj["name"] else {}, Visibility.OWN, {}
            )
            owner = operation.project_id if any(one["id"] == obj["id"] for one in listed) else "(unknown)"
        return {**obj, "project_id": owner}

    def create(self, operation: Operation, body: Obj) -> Obj:
        made = super().create(operation, body)
        if not (whole := self.get(operation, {**made, "project_id": operation.project_id})):
            raise CloudError(f"the new {self.label} has gone at once")
        return whole

    def request(self, operation: Operation, method: str, path: str, **options: Any) -> Any:
        headers = {**(_WITH_CONSUMERS if method == "GET" else {}), **options.pop("headers", {})}
        return super().request(operation, method, path, headers=headers, **options)

    def marks_of(self, obj: Obj) -> list[str]:
        raise NotImplementedError

    def is_unfinished(self, obj: Obj, namesakes: list[Obj]) -> bool:
        """Whether its creation was cut off."""
        raise NotImplementedError

    def has_replaced(self, new: Obj, old: Obj) -> bool:
        return SUCCESSOR + new["id"] in self.marks_of(old) and not self.is_unusable(new)

    def preferred(self, namesakes: list[Obj]) -> list[Obj]:
        """Not one that has been replaced, nor one whose creation was cut off."""
        whole = [obj for obj in namesakes if not self.is_unfinished(obj, namesakes)]
        return [old for old in whole if not any(self.has_replaced(new, old) for new in whole)] or namesakes


class SecretKind(BarbicanKind):
    def adapt(self, raw: Obj, context: Obj) -> Obj:
        return {**super().adapt(raw, context), "payload_content_type": raw.get("content_types", {}).get("default")}

    def is_unusable(self, obj: Obj) -> bool:
        return not obj["payload_content_type"]  # it has no payload

    def is_unfinished(self, obj: Obj, namesakes: list[Obj]) -> bool:
        return self.is_unusable(obj)

    def marks_of(self, obj: Obj) -> list[str]:
        return list(obj.get("metadata", {}).values())

    def _list(self, operation: Operation, query: Obj, visibility: Visibility, parameters: Obj) -> list[Obj]:
        listed = super()._list(operation, query, visibility, parameters)
        return list(filter(None, side_by_side(operation, self._with_metadata, listed, "the secrets' metadata")))

    def get(self, operation: Operation, known: Obj) -> Obj | None:
        obj = super().get(operation, known)
        return obj and self._with_metadata(operation, obj)

    def _with_metadata(self, operation: Operation, obj: Obj) -> Obj | None:
        """Another user's private secret is listed, but does not show its metadata."""
        with suppress_status(404):
            with suppress_status(403):
                metadata = self.call(operation, obj, "GET", "/metadata", None)["metadata"]
                return {**obj, "metadata": with_dotted_marks(metadata)}
            return obj
        return None

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        self.call(operation, obj, "PUT", "/metadata", {"metadata": with_hyphenated_marks(fields["metadata"])})
        return None


class ContainerKind(BarbicanKind):
    """It has neither metadata nor a description, so each mark is a consumer. Those do not block its deletion."""

    derived_keys = ("secret_id",)

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        consumers = raw.get("consumers", ())
        return {
            **super().adapt(raw, context),
            "secret_refs": [{**one, "secret_id": id_in(one["secret_ref"])} for one in raw.get("secret_refs", ())],
            "consumers": [one for one in consumers if one["name"] != _MARKING_CONSUMER],
            MARKS: [one["URL"] for one in consumers if one["name"] == _MARKING_CONSUMER],
        }

    def values_of(self, obj: Obj, key: str) -> list[Any]:
        return [one[key] for one in obj["secret_refs"]] if key == "secret_id" else super().values_of(obj, key)

    def marks_of(self, obj: Obj) -> list[str]:
        return list(obj[MARKS])

    def fingerprint(self, obj: Obj) -> str:
        """For the memo on its predecessor that is written before its creation, when it has no id yet."""
        members = sorted((one.get("name") or "", one["secret_id"]) for one in obj["secret_refs"])
        return digest(obj["type"], members)[:32]

    def is_unfinished(self, obj: Obj, namesakes: list[Obj]) -> bool:
        others = (old for old in namesakes if old["id"] != obj["id"] and not self.has_replaced(old, obj))
        return any(
            _ANNOUNCED + self.fingerprint(obj) in old[MARKS] and not self.has_replaced(obj, old) for old in others
        )

    def creation_request(self, operation: Operation, fields: Obj) -> Obj:
        return {**fields, "secret_refs": [self._member(operation, one) for one in fields.get("secret_refs", ())]}

    def _member(self, operation: Operation, member: Obj) -> Obj:
        """Barbican takes a secret only by the very URL that it gives."""
        url = (
            member.get("secret_ref")
            or SECRET.call(operation, {"id": member["secret_id"]}, "GET", "", None)["secret_ref"]
        )
        return {"secret_ref": url, **({"name": member["name"]} if member.get("name") else {})}

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        """What comes is added before what goes is removed, and a lost reply makes the engine read again."""
        for key, suffix in ((MARKS, "/consumers"), ("secret_refs", "/secrets")):
            before, after = obj[key], {**obj, **fields}[key]
            for method, items, others in (("POST", after, before), ("DELETE", before, after)):
                for item in (item for item in items if item not in others):
                    body = {"name": _MARKING_CONSUMER, "URL": item} if key == MARKS else self._member(operation, item)
                    self.call(operation, obj, method, suffix, body, repeatable=False)
        return None


SECRET = SecretKind(
    label="secret",
    path="/secrets",
    list_envelope="secrets",
    id_key="secret_ref",
    defaults={
        **dict.fromkeys(("algorithm", "bit_length", "expiration", "mode", "payload_content_type")),
        "secret_type": "opaque",
        "consumers": [],
        "metadata": {},
        "status": "ACTIVE",
    },
)

CONTAINER = ContainerKind(
    label="secret container",
    path="/containers",
    list_envelope="containers",
    id_key="container_ref",
    defaults={"secret_refs": [], "consumers": [], MARKS: [], "status": "ACTIVE"},
)


def payload_of(operation: Operation, secret: Obj) -> bytes:
    accept = {"Accept": secret["payload_content_type"]}
    return b"".join(SECRET.call(operation, secret, "GET", "/payload", None, headers=accept, raw=True).chunks())


def store_payload(operation: Operation, secret: Obj, payload: bytes, content_type: str) -> None:
    """In a creation, a text would lose the white space at its ends. Barbican takes no second payload."""
    SECRET.call(
        operation,
        secret,
        "PUT",
        "",
        None,
        data=lambda: contextlib.nullcontext(payload),
        headers={"Content-Type": content_type},
        repeatable=False,
    )


def acl_of(operation: Operation, kind: Kind, obj: Obj) -> Obj:
    read = kind.call(operation, obj, "GET", "/acl", None)["read"]
    return {"users": sorted(read.get("users", ())), "project_access": read.get("project-access", True)}
