"""How a resource takes part in the modules beside its own: its `_info` module, `export` and `apply`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from .._services.kind import Kind, Obj
from .fields import Field
from .options import Control, Option, Params, Values
from .outputs import Output
from .reference_fields import Reference


@dataclass(frozen=True)
class Info:
    result_key: str  # or several with spaces between them, each of which holds the list
    by: Sequence[Field] = ()  # narrow the list, as its parents always do: the resource's options, or this module's own
    needs_parent: bool = True  # False: the kind can also list the objects of all parents
    filters: Sequence[
        Control
    ] = ()  # further options, each named like the result field or tag filter that it stands for
    switches: Sequence[Option] = ()  # options that are no filters
    # (resource, objects) -> those to return, for a switch that no field of the result stands for
    select: Callable[[Any, list[Obj]], list[Obj]] = lambda _resource, objects: objects
    parameters: Callable[[Any], Obj | None] = lambda _resource: None  # for the server's list, from the switches
    name_aliases: Sequence[str] = ()
    name_patterns: bool = False  # a name that no object has is tried as a shell pattern
    other_names: Sequence[str] = ()  # openstack.cloud's names for the module, which become redirects
    # (resource, object) -> further keys of the result, where `name` finds exactly one object
    about_one: Callable[[Any, Obj], Params] = lambda _resource, _obj: {}
    results_about_one: Sequence[Output] = ()

    @property
    def result_keys(self) -> list[str]:
        return self.result_key.split()


@dataclass(frozen=True)
class Export:
    """Each function takes an instance of the resource first, and may warn through it of what no option can state."""

    # The project's objects, where that is not simply the kind's list or its parents' lists.
    objects: Callable[[Any], list[Obj]] | None = None
    # (resource, values, object) -> the values, less what a service chose. None of them: leave the object out.
    tidy: Callable[[Any, Values, Obj], Values] = lambda _resource, values, _obj: values
    # (resource, object) -> the ids of the objects that it has made and manages, and that so get no task of their own
    manages: Callable[[Any, Obj], list[str]] = lambda _resource, _obj: []
    # (resource, object) -> a sentence for the top of the file, about content that no task can hold
    lacks: Callable[[Any, Obj], str | None] = lambda _resource, _obj: None
    told_apart_by: Sequence[Field] = ()  # fields, besides parents, that let two objects share a name
    within: Reference | None = None  # the reference to a parent whose own task states these objects


@dataclass(frozen=True)
class MarkedOn:
    """Where `apply` stores the mark of a "link": an object without tags, metadata or a description that can change.

    Another object, the carrier, holds the mark. A volume attachment's is in its volume's metadata.
    """

    carrier: Kind
    option: str  # of the carrier: its tags or its metadata
    carrier_ids: Callable[[Obj], list[str]]  # from the link, or from the request that creates it
    accepts: Callable[[Obj], bool] = lambda _carrier: True  # whether the service would take the write just now
    # The link exists before its carriers, as a server group before its servers. Those in the set get the mark later.
    comes_first: bool = False
