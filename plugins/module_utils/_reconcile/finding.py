"""Finds the one object that a task is about."""

from __future__ import annotations

from .._cloud.errors import Failure
from .._services.kind import Obj
from .fields import Values
from .reference_fields import Reference, tidy_id
from .references import NotFound, looks_like_an_id, only_one, refuse_foreign
from .resource import Resource


def require_identity(resource: type[Resource], params: Values) -> None:
    def is_given(option: str) -> bool:
        return params.get(option) is not None and str(params[option]).strip() != ""

    if params.get("id") is not None and not is_given("id"):
        raise Failure("The option id is empty.")
    in_path = [field.name for field in resource.fields if field.wire in resource.kind.path_keys]
    ways = [*resource.found_by, *([("id", *in_path)] if resource.has_id else [])]
    if not any(all(map(is_given, options)) for options in ways):
        raise Failure(f"To find the {resource.kind.label}, give {', or '.join(' and '.join(way) for way in ways)}.")


def id_given(params: Values) -> str | None:
    """The id in `id`, or else in `name`."""
    name = tidy_id(params.get("name") or "")
    return tidy_id(params["id"]) if params.get("id") else name if looks_like_an_id(name) else None


def find(resource: Resource) -> Obj | None:
    absent = resource.params["state"] == "absent"
    try:
        # A parent given by id is taken at its word first, which saves a request whenever the object exists.
        parents = _parents(resource, trust_ids=True)
        live = _search(resource, parents)
        if live is None and (checked := _parents(resource, trust_ids=False)) != parents:
            live = _search(resource, checked)
    except NotFound:
        if absent:
            return None
        raise
    if live is None:
        if (object_id := id_given(resource.params)) and not absent:
            hint = "" if resource.params.get("id") else " A name in the shape of a UUID is taken for an id."
            raise NotFound(f"No {resource.kind.label} has the id {object_id}.{hint}")
        return None
    refuse_foreign(resource.cloud, resource.kind, live)
    if absent and not resource.is_named_as_given(live):
        resource.warnings.append(f"The {resource.kind.describe(live)} stays, because the task gives another name.")
        return None
    return live


def check_parents(resource: Resource, live: Obj) -> None:
    """Before a write to an object that has no project of its own, see whose its parents are."""
    for field in resource.fields:
        if resource.kind.project_key is None and isinstance(field, Reference) and field.parent:
            resource.references.require(field, live[field.wire])


def _parents(resource: Resource, *, trust_ids: bool) -> Obj:
    parents = {}
    for field in resource.fields:
        typed = resource.wanted.get(field.name)
        if not (typed and isinstance(field, Reference) and field.parent):
            continue
        if resource.params.get("id") and field.wire not in resource.kind.path_keys:
            continue
        trusted = (
            trust_ids and looks_like_an_id(typed) and not (field.within and resource.params.get(field.within.name))
        )
        parents[field.wire] = typed if trusted else resource.references.require(field, typed)["id"]
    return parents


def _search(resource: Resource, parents: Obj) -> Obj | None:
    if object_id := id_given(resource.params):
        live = resource.cloud.get(resource.kind, {**parents, "id": object_id})
        if live or resource.params.get("id"):
            return live
    name = resource.params.get("name")
    return only_one(resource.kind, resource.search(parents), f'the name "{name}"' if name else "the task")
