"""The options by which `compute_flavor_info` picks flavors by their sizes."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable

from ..._cloud.errors import Failure
from ..._schema.options import Control, is_blank
from ..._schema.spellings import quoted
from ..._schema.task import Context
from ..._services import nova
from ..._services.kind import Obj

_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_EXTREMES: dict[str, Callable[..., int]] = {"MIN": min, "MAX": max}


def _range(name: str, what: str) -> Control:
    doc = (
        f"Only those with this much {what}: a number, a bound such as V(>=2) or V(<8), or V(MIN) or V(MAX) for the "
        "least or the most that any flavor has."
    )
    return Control(doc, name=name, type="str")


_RANGES = {
    "ram": _range("ram", "memory, in MB"),
    "vcpus": _range("vcpus", "processing power, in virtual processors"),
    nova.EPHEMERAL: _range("ephemeral", "room on a second disk, in GB"),
}
_LIMIT = Control("Return no more than this many.", name="limit", type="int")
SWITCHES = (*_RANGES.values(), _LIMIT)


def select(task: Context, flavors: list[Obj]) -> list[Obj]:
    found, limit = flavors, task.typed(_LIMIT)
    if limit is not None and limit < 0:
        raise Failure(f"Invalid limit: it must be a number at least 0, not {limit}.")
    for key, option in _RANGES.items():
        if is_blank(typed := task.typed(option)):
            raise Failure(f"The option {option.name} is empty. Omit it if it should not narrow the list.")
        if typed is not None:
            fits = _test(option.name, typed, [flavor[key] for flavor in flavors])
            found = [flavor for flavor in found if fits(flavor[key])]
    return found[:limit]


def _test(option: str, typed: str, all_sizes: list[int]) -> Callable[[int], bool]:
    if extreme := _EXTREMES.get(typed.strip().upper()):
        bound, sign = extreme(all_sizes, default=0), ""
    elif match := re.fullmatch(r"([<>]=?|)\s*([0-9]+)", typed.strip()):
        bound, sign = int(match[2]), match[1]
    else:
        raise Failure(f"Invalid {option}: {quoted(typed)} is not a number, a bound such as >=2, MIN or MAX.")
    return lambda size: _COMPARISONS[sign](size, bound)
