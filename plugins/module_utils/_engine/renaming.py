"""Finds an object that may still have its former name."""

from __future__ import annotations

import dataclasses
from typing import TypeVar

from .._cloud.errors import Failure
from .._schema.fields import Name
from .._schema.options import RENAMED_FROM
from .._schema.resource import Resource
from .._services.kind import Obj

ResourceT = TypeVar("ResourceT", bound=Resource)


def under_the_name(resource: ResourceT, name: str, former_name: str | None = None) -> ResourceT:
    """The same task, for an object of another name."""
    task, field = resource.task, next(field for field in resource.fields if isinstance(field, Name))
    params = {**task.params, field.name: name}
    wanted = {**task.wanted, field: field.take(params), RENAMED_FROM: former_name}
    return type(resource)(resource.store, dataclasses.replace(task, params=params, wanted=wanted), resource.lookup)


def candidates_by_either_name(resource: Resource, former_name: str, parents: Obj) -> list[Obj]:
    kind, found = resource.kind, resource.candidates(parents)
    as_it_was = under_the_name(resource, former_name, resource.typed_name)
    former = [obj for obj in as_it_was.candidates(parents) if all(obj["id"] != one["id"] for one in found)]
    if not former or resource.lookup.is_anothers(kind, former, found):
        return found
    if resource.is_absent:  # it deletes only what has the name, and says that the other stays
        return [*found, *former]
    if found:
        raise Failure(
            f"Both the {kind.describe(found[0])} and the {kind.describe(former[0])} exist, so renamed_from cannot "
            "tell which one is meant: remove that option, or one of the two."
        )
    return former
