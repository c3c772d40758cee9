"""Finds the one object that a task is about."""

from __future__ import annotations

import contextlib
from typing import Any

from .._cloud.errors import Failure
from .._schema.fields import Field, Name
from .._schema.options import Params, is_blank
from .._schema.reference_fields import Parent, Reference
from .._schema.resource import Resource
from .._schema.spellings import quoted
from .._schema.task import Task
from .._services.kind import Obj
from .._store.lookup import NotFound, looks_like_an_id, only_one, refuse_foreign, without_passing_twins
from .._store.unknown import NotKnownYet, known
from .renaming import candidates_by_either_name


def require_identity(resource: type[Resource], params: Params) -> None:
    def is_given(option: str) -> bool:
        return params.get(option) is not None and not is_blank(params[option])

    if params.get("id") is not None and not is_given("id"):
        raise Failure("The option id is empty.")
    in_path = [field.name for field in resource.fields if field.wire in resource.kind.path_keys]
    ways = [[option.name for option in options] for options in resource.found_by]
    ways += [["id", *in_path]] if resource.takes_id else []
    if ways and not any(all(map(is_given, options)) for options in ways):
        raise Failure(f"To find the {resource.kind.label}, give {', or '.join(' and '.join(way) for way in ways)}.")


def identity(resource: type[Resource], task: Task) -> Any:
    """Equal for tasks that may ask for the same object, however they spell it. They take turns."""
    params, wanted = task.params, task.wanted
    options = next((options for options in resource.found_by if all(option in wanted for option in options)), ())
    return [wanted[option] for option in options] or params.get("id") or params.get("name")


def find(resource: Resource) -> Obj | None:
    found = without_passing_twins(resource.store, resource.kind, lambda: _matches(resource))
    return only_one(resource.kind, found, f'the name "{resource.typed_name}"' if resource.typed_name else "the task")


def _matches(resource: Resource) -> list[Obj]:
    try:
        # A parent given by id is taken at its word first, which saves a request whenever the object exists.
        parents = _parents(resource, trust_ids=True)
        found = _candidates(resource, parents)
        if not found and (checked := _parents(resource, trust_ids=False)) != parents:
            found = _candidates(resource, checked)
    except NotFound:
        if resource.is_absent:
            return []
        raise
    is_for_a_new_one = resource.may_be_given_an_id and resource.has_id_option
    if not found and resource.given_id and not resource.is_absent and not is_for_a_new_one:
        hint = "" if resource.has_id_option else " A name in the shape of a UUID is taken for an id."
        raise NotFound(
            f"No {resource.kind.label} has the id {resource.given_id}.{hint}", resource.kind, resource.given_id
        )
    for obj in found:
        refuse_foreign(resource.store, resource.kind, obj)
    found = resource.lookup.own_among(resource.kind, found)
    if resource.is_absent:
        found = _those_that_may_go(resource, found)
    elif len(found) > 1:
        found = [obj for obj in found if not _disagreements(resource, obj)] or found
    return found


def check_parents(resource: Resource, live: Obj) -> None:
    """Before a write to an object that has no project of its own, see whose its parents are."""
    for field in resource.fields:
        if resource.kind.project_key is None and isinstance(field, Parent) and live.get(field.wire):
            with contextlib.suppress(NotKnownYet):
                field.find(known(live[field.wire]), resource)


def _parents(resource: Resource, *, trust_ids: bool) -> Obj:
    parents = {}
    for field in resource.fields:
        typed = resource.wanted.get(field)
        if not (typed and isinstance(field, Parent)):
            continue
        if resource.has_id_option and field.wire not in resource.kind.path_keys:
            continue
        is_narrowed = field.within and resource.wanted.get(field.within)
        is_trusted = trust_ids and looks_like_an_id(field.to, typed) and not is_narrowed
        parents[field.wire] = typed if is_trusted else field.find(typed, resource)["id"]
    return parents


def _candidates(resource: Resource, parents: Obj) -> list[Obj]:
    if resource.given_id:
        live = resource.store.get(resource.kind, {**parents, "id": resource.given_id})
        if live or resource.has_id_option:
            return [live] if live else []
    if resource.former_name:
        return candidates_by_either_name(resource, resource.former_name, parents)
    return resource.candidates(parents)


def _those_that_may_go(resource: Resource, found: list[Obj]) -> list[Obj]:
    """`absent` deletes only an object that agrees with everything in the task that identifies it."""
    judged = [(obj, _disagreements(resource, obj)) for obj in found]
    for obj, fields in () if any(not fields for _obj, fields in judged) else judged:
        options = " and ".join(field.name for field in fields)
        resource.warn(f"The {resource.kind.describe(obj)} stays, because the task gives another {options}.")
    return [obj for obj, fields in judged if not fields and _has_the_exact_name(resource, obj)]


def _has_the_exact_name(resource: Resource, obj: Obj) -> bool:
    """Otherwise a task that has deleted "db " would delete "db" on its next run."""
    typed = resource.typed_name or ""
    if resource.given_id or typed in (typed.strip(), obj.get("name")):
        return True
    resource.warn(
        f"The {resource.kind.describe(obj)} stays, because the task's name {quoted(typed)} has spaces around it."
    )
    return False


def _disagreements(resource: Resource, obj: Obj) -> list[Field]:
    fields = [field for field in resource.fields if field.identifies and field in resource.wanted]
    # Names and parents are in the object's own reply, so they need none of the requests that `enrich` may make.
    if not all(isinstance(field, (Name, Parent)) for field in fields):
        obj = resource.enrich(obj)
    return [field for field in fields if not _agrees(resource, field, obj)]


def _agrees(resource: Resource, field: Field, obj: Obj) -> bool:
    try:
        is_narrowed = isinstance(field, Reference) and field.within and resource.wanted.get(field.within)
        # Without the object, a reference is looked up even if it is the object's own id. That checks what narrows it.
        return field.agrees(field.resolve(resource.wanted[field], resource, None if is_narrowed else obj), obj)
    except NotFound:  # what the task names is gone, so only an object that refers to nothing agrees
        return isinstance(field, Reference) and not isinstance(field, Parent) and not field.read(obj)
