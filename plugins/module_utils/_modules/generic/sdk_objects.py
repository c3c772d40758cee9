"""Finds, compares and changes an object of which nothing is known but its attributes."""

from __future__ import annotations

import contextlib
import re
from typing import Any

from ..._cloud.errors import Failure
from ..._schema.marks import InDescription, InMetadata, InTags, MarkFormat
from ..._schema.plan import Action
from ..._services.kind import Obj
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
_PARENTS = ("project_id", "domain_id", "network_id", "zone_id", "volume_id", "share_id", "load_balancer_id")


def find(store: LiveStore, kind: SdkType, wanted: Obj, *, to_delete: bool) -> Obj | None:
    identity = {key: wanted[key] for key in ("id", "name") if key in wanted} or wanted
    if holds_unknown([identity, store.project_id]):
        return None
    if "id" in wanted:
        found = list(filter(None, [_read(kind, str(wanted["id"]))]))
        agreeing = ["name", *(key for key in wanted if key.endswith("_id"))] if to_delete else []
    else:
        # The SDK passes over a filter that it does not know, so each object is compared again.
        found = [as_data(one) for one in kind.listed({"name": wanted["name"]} if "name" in wanted else wanted)]
        parents = [key for key in wanted if key in _PARENTS or (to_delete and key.endswith("_id"))]
        agreeing = [*identity, *parents]
    found = [obj for obj in found if not differences({key: wanted[key] for key in agreeing if key in wanted}, obj)]
    project_id = wanted.get("project_id") or store.project_id
    own = [obj for obj in found if not project_id or obj.get("project_id") in (None, "", project_id)]
    if "id" in wanted and found != own:
        raise Failure(f"The {kind.label} {wanted['id']} belongs to project {found[0]['project_id']}: set project.")
    if len(own) > 1:
        ids = ", ".join(sorted(str(obj["id"]) for obj in own))
        raise Failure(f"{len(own)} objects of {kind.label} match the task ({ids}): give the id of the one you mean.")
    if own and "id" not in wanted:  # a list may have only some of the fields
        return _read(kind, own[0]["id"])
    return next(iter(own), None)


def differences(wanted: Obj, live: Obj) -> Obj:
    """The attributes to send. The marks of a set stay."""
    differing = {}
    for key, value in wanted.items():
        current = live.get(key)
        marks, (shape, form) = [], _MARKED.get(key, (type(None), None))
        if form and isinstance(current, shape):
            marks, current = form.marks_in(current), form.without_marks(current)
        if not _agrees(value, current):
            differing[key] = form.with_marks(value, marks) if form and marks else value
    return differing


def carry_out(store: LiveStore, kind: SdkType, action: Action, live: Obj | None, sent: Obj, *, waits: bool) -> Obj:
    obj = live or {}
    if action is Action.DELETE:
        kind.call("delete", obj["id"])
    elif action is not Action.NONE:
        obj = as_data(kind.call("update", live["id"], **sent) if live else kind.call("create", **sent))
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


def _read(kind: SdkType, object_id: str) -> Obj | None:
    from openstack.exceptions import NotFoundException

    with contextlib.suppress(NotFoundException):
        found = kind.call("get" if kind.offers("get") else "find", object_id)
        return as_data(found) if found is not None and str(found.id).lower() == object_id.lower() else None
    return None


def _agrees(wanted: Any, current: Any) -> bool:
    """Within a list's items, the server may have filled in more than the task gives."""
    if isinstance(wanted, list) and isinstance(current, list):
        return len(wanted) == len(current) and all(map(_is_within, wanted, current))
    if isinstance(wanted, dict) and isinstance(current, dict):
        return wanted.keys() == current.keys() and all(_agrees(wanted[key], current[key]) for key in wanted)
    is_empty = all(value in (None, "", [], {}) for value in (wanted, current))
    is_scalar = all(isinstance(value, (str, int, float)) for value in (wanted, current))
    return is_empty or wanted == current or (is_scalar and str(wanted) == str(current))


def _is_within(wanted: Any, current: Any) -> bool:
    are_dictionaries = isinstance(wanted, dict) and isinstance(current, dict)
    return _agrees(wanted, {key: current.get(key) for key in wanted} if are_dictionaries else current)
