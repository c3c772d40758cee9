"""`resources` as parts: mappings of entries, in lists that nest freely."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from ansible.module_utils.common.validation import check_type_dict

from ..._cloud.errors import Failure
from ..._schema.options import Params

Place = tuple[int, ...]  # a part's index in each list around it, from the outermost

T = TypeVar("T")


def parts_of(resources: Any, place: Place = ()) -> Iterator[tuple[Place, Params]]:
    if isinstance(resources, list):
        for index, inner in enumerate(resources):
            yield from parts_of(inner, (*place, index))
        return
    try:
        yield place, check_type_dict(resources)  # an ad-hoc command gives it as text
    except TypeError:
        # An unset variable must not pass for an empty part, which would make leftovers of all that it should list.
        what = f"Part {'.'.join(str(index + 1) for index in place)} of resources" if place else "The option resources"
        raise Failure(
            f"{what} must be a dictionary of entries by kind, or a list of such. For none, write []."
        ) from None


def nearest(place: Place, others: Sequence[tuple[Place, T]]) -> list[T]:
    """Those in the same part, or else in the smallest list around it that has any."""
    for depth in range(len(place), -1, -1):
        if found := [one for where, one in others if where[:depth] == place[:depth]]:
            return found
    return []
