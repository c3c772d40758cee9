"""The option `prefix` of the modules that list containers and objects."""

from __future__ import annotations

from ..._schema.options import Control, Empty
from ..._schema.task import Context
from ..._services.kind import Obj

OPTION = Control("Only those whose names begin with this.", name="prefix", type="str", on_empty=Empty.OMITTED)


def parameters(context: Context) -> Obj:
    return {"prefix": context.typed(OPTION)}


def having_it(context: Context, objects: list[Obj]) -> list[Obj]:
    """Swift has applied it already, but not to what a dry run has planned."""
    return [obj for obj in objects if obj["name"].startswith(context.typed(OPTION) or "")]
