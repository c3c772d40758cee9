"""Finds, compares and changes an object of which nothing is known but its attributes."""

from __future__ import annotations

import contextlib
import re
from typing import Any

from ..._cloud.errors import Failure
from ..._schema.marks import InDescription, InMetadata, InTags, MarkFormat
from ..._schema.plan import Action
from ..._services.kind import Kind, Obj
from ..._store.live import LiveStore
from ..._store.unknown import holds_unknown
from .sdk_type import SdkType, as_data

_BUSY = re.compile(r"pending.*|.*in.progress|build|creating|deleting|downloading|extending|updating|new")
_FAILED = re.compile("error|failed")
_MARKED: dict[str, tuple[type, MarkFormat]] = {
    "tags": (list, InTags()),
    "metadata": (dict, InMetadata()),
    "description": (str, InDescription()),
}
# A name is sought only among the objects that agree in these. Any other reference may be what the task changes.
_PARENT = re.compile(
    "(project|domain|network|router|security_group|zone|volume|share|load_?balancer|listener|pool|node)_id"
)
_REPLACED_WHOLE = ("metadata", "extra_specs")  # in any other dictionary, the server may have filled in more keys


def find(store: LiveStore, kind: SdkType, wanted: Obj, declared: Kind | None, *, to_delete: bool) -> Obj | None:
    """`declared` is the collection's own kind for such objects, if it has one."""
    identity = {key: wanted[key] for key in ("id", "name") if key in wanted} or wanted
    if holds_unknown([identity, store.project_id]):
        return None
    references = [key for key in wanted if key.endswith("_id") and wanted[key]]
    if "id" in wanted:
        found = list(filter(None, [_read(kind, wanted["id"])]))
        agreeing = ["name", *references] if to_delete else []
    else:
        # The SDK passes over a filter that it does not know, so each object is compared again.
        filters = {key: value for key, value in identity.items() if value is not None}
        found = [as_data(one) for one in kind.listed(filters)]
        agreeing = [*identity, *(key for key in references if to_delete or _PARENT.fullmatch(key))]
    found = [obj for obj in found if not differences({key: wanted[key] for key in agreeing if key in wanted}, obj)]
    project_id = wanted.get("project_id") or store.project_id
    own = [obj for obj in found if not project_id or _belongs_to(store, project_id, obj, declared)]
    if "id" in wanted and found != own:
        raise Failure(f"The {kind.label} {wanted['id']} belongs to another project: set project to act there.")
    if len(own) > 1:
        ids = ", ".join(sorted(str(obj["id"]) for obj in own))
        raise Failure(f"{len(own)} objects of {kind.label} match the task ({ids}): give the id of the one you mean.")
    if own and "id" not in wanted:  # a list may have only some of the fields
        return _read(kind, own[0]["id"])
    return next(iter(own), None)


def _belongs_to(store: LiveStore, project_id: str, obj: Obj, declared: Kind | None) -> bool:
    """The SDK drops the owner of some types, such as a stack's."""
    if owner := obj.get("project_id") or obj.get("tenant_id") or obj.get("owner"):
        return bool(owner == project_id)
    if not (declared and declared.is_listed_by_project):
        return True
    listed = LiveStore(store.operation).in_project(project_id).list_all(declared, {"name": obj["name"]})
    return any(one["id"] == _short(obj["id"]) for one in listed)


def _short(object_id: Any) -> str:
    """Barbican's id is a URL, and its calls take only the end of that."""
    text = str(object_id)
    return text.rpartition("/")[2] if "://" in text else text


def _current(live: Obj, key: str, wanted: Any) -> Any:
    """Glance keeps what it does not know in `properties`. Octavia shows `pool_id` as `pools: [{id: ...}]`."""
    if live.get(key) is not None:
        return live[key]
    lists = {name.replace("_", ""): value for name, value in live.items() if isinstance(value, list)}
    ids = [one["id"] for one in lists.get(key.replace("_", "").removesuffix("id") + "s", ()) if isinstance(one, dict)]
    if ids and key.endswith("_id"):
        return wanted if wanted in ids else ids[0]
    return live["properties"].get(key) if isinstance(live.get("properties"), dict) else None


def differences(wanted: Obj, live: Obj) -> Obj:
    """The attributes to send. The marks of a set stay."""
    differing = {}
    for key, value in wanted.items():
        current = _current(live, key, value)
        marks, (shape, form) = [], _MARKED.get(key, (type(None), None))
        if form and isinstance(current, shape):
            marks, current = form.marks_in(current), form.without_marks(current)
        has_other_keys = key in _REPLACED_WHOLE and set(current or ()) != set(value or ())
        if has_other_keys or not _agrees(value, current):
            differing[key] = form.with_marks(value, marks) if form and marks else value
    return differing


def carry_out(store: LiveStore, kind: SdkType, action: Action, live: Obj | None, sent: Obj, *, waits: bool) -> Obj:
    obj = live or {}
    if action is Action.DELETE:
        kind.call("delete", _short(obj["id"]))
    elif action is not Action.NONE:
        obj = as_data(kind.call("update", _short(live["id"]), **sent) if live else kind.call("create", **sent))
    if not (waits and obj):
        return obj
    wait = store.wait(f"{kind.label} {obj['id']}")
    while current := _read(kind, obj["id"]):
        status = str(current.get("provisioning_status") or current.get("status") or "present")
        if _FAILED.search(status.lower()) and (action is not Action.DELETE or status != obj.get("status")):
            raise Failure(f"The {kind.label} {obj['id']} is in state {status}.")
        if action is not Action.DELETE and not _BUSY.fullmatch(status.lower()):
            return {**obj, **{key: value for key, value in current.items() if value is not None}}
        wait.pause(status)
    if action is not Action.DELETE:
        raise Failure(f"The {kind.label} {obj['id']} disappeared while the task waited for it.")
    return obj


def _read(kind: SdkType, object_id: Any) -> Obj | None:
    from openstack.exceptions import NotFoundException

    with contextlib.suppress(NotFoundException):
        found = kind.call("get" if kind.offers("get") else "find", _short(object_id))
        # Some services take a name in place of the id.
        return as_data(found) if found is not None and _short(found.id).lower() == _short(object_id).lower() else None
    return None


def _agrees(wanted: Any, current: Any) -> bool:
    if all(value in (None, "", [], {}) for value in (wanted, current)) or wanted == current:
        return True
    if isinstance(wanted, list) and isinstance(current, list):
        return len(wanted) == len(current) and all(map(_agrees, wanted, current))
    if isinstance(wanted, dict) and isinstance(current, dict):
        return bool(wanted) and all(_agrees(value, current.get(key)) for key, value in wanted.items())
    spelled = [str(value).lower() if isinstance(current, bool) else str(value) for value in (wanted, current)]
    return isinstance(current, (str, int, float)) and spelled[0] == spelled[1]
