"""What an export may write of a stack's definition."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._cloud.secrets import redacted
from ..._schema.options import Values
from ..._services import heat
from ..._services.kind import Obj
from . import differences
from .definition import HIDDEN, Definition
from .stack_fields import Verbatim, definition_of

if TYPE_CHECKING:
    from .stack import Stack


def _can_be_written(definition: Definition) -> bool:
    """A file may hold a secret, and so may the template and the environment."""
    whole = {"template": definition.template, "environment": definition.environment}
    has_a_secret = differences.concealed(whole, definition.hidden_anywhere) != whole
    return not (definition.needed_files or has_a_secret)


def _plain_parameters(definition: Definition) -> Obj:
    shown = redacted(definition.parameters)
    return {name: value for name, value in definition.parameters.items() if value == shown[name] != HIDDEN}


def with_its_definition(stack: Stack, values: Values, obj: Obj) -> Values:
    definition = definition_of(obj)
    parts: Values = {stack.parameters: _plain_parameters(definition)}
    if _can_be_written(definition):
        parts[stack.template] = definition.template
        parts[stack.environment] = definition.environment and [definition.environment]
    return {**values, **{field: Verbatim(value) for field, value in parts.items() if value}}


def what_it_lacks(_stack: Stack, obj: Obj) -> str | None:
    definition = definition_of(obj)
    parts = ["template and environment"] * (not _can_be_written(definition))
    parts += ["secret parameters"] * (_plain_parameters(definition) != definition.parameters)
    return f"The {', and the '.join(parts)} of {heat.STACK.describe(obj)}." if parts else None
