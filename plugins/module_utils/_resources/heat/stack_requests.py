"""The request that gives a stack its definition."""

from __future__ import annotations

import math
from collections.abc import Collection
from typing import NamedTuple

from ..._cloud.errors import Failure
from ..._schema.spellings import first_few, quoted
from ..._services import heat
from ..._services.kind import Obj, Phase
from . import differences, parameters
from .definition import HIDDEN, Definition
from .stack_fields import definition_of

_HEATS_OWN_MINUTES = 60


class Request(NamedTuple):
    method: str
    body: Obj
    tags: list[str]


def request_for(stack: Obj, new: Definition, tags: Collection[str], rolls_back: bool | None, seconds: int) -> Request:
    """`stack` is the live one, or holds only the name and project of a new one."""
    old, exists = definition_of(stack), "id" in stack
    has_failed = exists and heat.STACK.phase(stack) is Phase.FAILED
    marked = parameters.with_memos(stack, tags, new, trusts_the_old=not has_failed)
    unknown = [name for name, value in new.parameters.items() if value == HIDDEN]
    defaults = {name: value for name, value in new.defaults.items() if value != HIDDEN}
    environment = {**new.environment, "parameter_defaults": defaults}
    minutes = math.ceil(seconds / 60)
    body = {
        "template": new.template,
        "files": new.files,
        "environment": environment,
        "parameters": {name: value for name, value in new.parameters.items() if name not in unknown},
        **({"tags": ",".join(marked)} if marked else {}),
        **({} if rolls_back is None else {"disable_rollback": not rolls_back}),
        **({"timeout_mins": minutes} if minutes > (stack.get("timeout_mins") or _HEATS_OWN_MINUTES) else {}),
    }
    if not exists:
        return Request("POST", {**body, "stack_name": stack["name"]}, marked)
    if not new.has_unknown_values:
        return Request("PUT", body, marked)
    # Only a PATCH keeps a hidden value that the task does not give. It also keeps all of the environment.
    sinks = [
        sink for sink in new.environment.get("event_sinks", ()) if sink not in old.environment.get("event_sinks", ())
    ]
    if lost := [
        path for path, value in differences.differing(new.environment, old.environment).items() if value is None
    ]:
        raise Failure(
            f"To remove {first_few(lost)} from the environment, give the hidden parameters too: "
            f"{first_few(list(map(quoted, [*unknown, *new.defaults.keys() - defaults.keys()])))}."
        )
    patch = {
        "environment": {**environment, "event_sinks": sinks},
        "clear_parameters": [name for name in old.parameters if name not in new.parameters and name in new.declared],
        "tags": ",".join(marked),
    }
    return Request("PATCH", {**body, **patch}, marked)
