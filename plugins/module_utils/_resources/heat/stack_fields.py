"""The options that define a stack. Each is compared by itself, and one request changes them all."""

from __future__ import annotations

import dataclasses
import json
from typing import Any, NamedTuple

from ..._cloud.errors import Failure
from ..._cloud.run_folder import digest
from ..._cloud.secrets import MASK
from ..._schema.container_fields import Tags
from ..._schema.fields import Flag, Labeller, NotReproducible, PredictedByItsStep, Setting
from ..._schema.options import Control, Params, is_blank
from ..._schema.spellings import quoted
from ..._schema.task import Context
from ..._services import heat
from ..._services.kind import Obj, Phase
from . import differences, parameters
from .definition import HIDDEN, Concealed, Definition
from .documents import section
from .sources import Sources

DEFINITION = "_definition"  # in a stack: the fields of a `Definition`
PURGE_PARAMETERS = Control(
    "Return the parameters that the task does not give, in O(parameters) or O(environment), to their defaults. It does "
    "nothing if both are omitted.",
    name="purge_parameters",
)


def definition_of(stack: Obj | None) -> Definition:
    return Definition(**(stack or {}).get(DEFINITION, {}))


def wanted_definition(context: Context, sources: Sources, live: Obj | None) -> Definition:
    """What the task states, and from the stack what it omits."""
    old, environment = definition_of(live), sources.environment
    new = Definition(sources.template or old.template, {**old.files, **sources.files})
    new.environment = old.environment if environment is None else {**environment}
    stated = {**new.environment.pop("parameters", {}), **sources.typed_parameters}
    purges = context.wanted.get(PURGE_PARAMETERS) and (
        environment is not None or context.task.params.get("parameters") is not None
    )
    kept = {name: value for name, value in old.parameters.items() if name in new.declared and not purges}
    new.parameters = {**kept, **{name: value for name, value in stated.items() if value is not None}}
    context.store.hide([list(one.secret_values()) for one in (old, new)] + parameters.parts_of_secrets(new))
    return dataclasses.replace(new, files=new.needed_files)


class Verbatim(NamedTuple):
    """For an export: the value as a task would state it."""

    value: Any


class _Wanted(NamedTuple):
    definition: Definition
    stack: Obj  # the live one, or what is known of a new one


class _PartOfTheDefinition(NotReproducible, PredictedByItsStep):
    """Its values before and after hold only what differs."""

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        new: Obj = {"name": context.task.params.get("name"), "project_id": context.store.project_id, "tags": []}
        return _Wanted(wanted_definition(context, wanted, live), live or new)

    def sides(self, wanted: _Wanted, obj: Obj) -> tuple[Obj, Obj]:
        """The stack's, and the task's."""
        old, new = definition_of(obj), wanted.definition
        hidden = old.hidden_anywhere | new.hidden_anywhere
        before, after = (
            differences.concealed(self.part_of(one, {**wanted.stack, **obj}, hidden), hidden) for one in (old, new)
        )
        return differences.differing(before, after), differences.differing(after, before)

    def part_of(self, definition: Definition, stack: Obj, hidden: set[str]) -> Obj:
        raise NotImplementedError

    def read(self, obj: Obj) -> Any:
        return {}

    def current(self, wanted: Any, obj: Obj) -> Any:
        return self.sides(wanted, obj)[0]

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        before, after = self.sides(wanted, obj)
        return differences.with_visible_changes(after, before)

    def key(self, value: Any) -> Any:
        return digest(value)

    def initial(self, wanted: Any) -> Any:
        return self.sides(wanted, wanted.stack)[1]

    def creation_body(self, value: Any) -> Obj:
        return {}

    def sent_for(self, after: Any) -> Any:
        """As text, since the order in its lists matters."""
        return json.dumps(after, sort_keys=True, default=str)

    def show(self, value: Any, label: Labeller) -> Any:
        return value.value if isinstance(value, Verbatim) else differences.shown(value)


class Template(_PartOfTheDefinition):
    TYPE = {"type": "raw"}

    def parse(self, typed: Any) -> Any:
        if not isinstance(typed, (str, dict)) or not typed:
            raise Failure("The option template must be a path or a dictionary, and not empty.")
        if isinstance(typed, str) and ("\n" in typed.strip() or typed.lstrip().startswith("{")):
            raise Failure("The option template holds text, and not a path. For a template's text, add | from_yaml.")
        return typed

    def part_of(self, definition: Definition, stack: Obj, hidden: set[str]) -> Obj:
        return definition.whole_template

    def initial(self, wanted: Any) -> Any:
        """The plan of a creation lists the resources by themselves."""
        count = len(section(wanted.definition.template, "resources"))
        return Concealed(wanted.definition.whole_template, f"{count} resource{'s' * (count != 1)}")

    def predict(self, after: Any) -> Obj:
        return {heat.REQUEST: None}  # it holds the hidden parameters


class Environment(_PartOfTheDefinition):
    TYPE = {"type": "list", "elements": "raw"}

    def parse(self, typed: Any) -> Any:
        if not all(isinstance(item, (str, dict)) and not is_blank(item) for item in typed):
            raise Failure("Each item of environment must be a path or a dictionary.")
        return typed

    def part_of(self, definition: Definition, stack: Obj, hidden: set[str]) -> Obj:
        def comparable(name: str, value: Any) -> Any:
            topic = parameters.default_name(name)
            if value == HIDDEN:
                return parameters.recorded_digest(stack, topic) or HIDDEN
            return parameters.digest_of(stack, topic, value) if name in hidden else value

        defaults = {name: comparable(name, value) for name, value in definition.defaults.items()}
        return {**definition.whole_environment, **({"parameter_defaults": defaults} if defaults else {})}


class Parameters(_PartOfTheDefinition):
    TYPE = {"type": "dict"}

    def parse(self, typed: Any) -> Any:
        for name in (name for name in typed if typed[name] is None or typed[name] == HIDDEN):
            what = "null" if typed[name] is None else "the stars that Heat shows in place of a hidden value"
            raise Failure(f"Invalid parameters: the value of {quoted(name)} is {what}. Give it a value, or omit it.")
        return typed

    def sides(self, wanted: _Wanted, obj: Obj) -> tuple[Obj, Obj]:
        """A value that the stack has only by default must be sent too, or the next template could change it."""
        old, new, stack = definition_of(obj), wanted.definition, {**wanted.stack, **obj}
        in_effect = {name: value for name, value in obj.get("parameters", {}).items() if name in new.parameters}
        hidden = old.hidden | new.hidden

        def comparable(name: str, value: Any) -> Any:
            if value == HIDDEN and name in hidden:
                return Concealed(parameters.recorded_digest(stack, name), MASK)
            value = parameters.canonical(value, new.declared.get(name) or old.declared.get(name, {}))
            return Concealed(parameters.digest_of(stack, name, value), MASK) if name in hidden else value

        before = {name: comparable(name, value) for name, value in {**in_effect, **old.parameters}.items()}
        after = {name: comparable(name, value) for name, value in new.parameters.items()}
        before = {name: one for name, one in before.items() if name in old.parameters or one != after[name]}
        names = [name for name in sorted({*before, *after}) if digest(before.get(name)) != digest(after.get(name))]
        return {name: before.get(name) for name in names}, {name: after.get(name) for name in names}


class Rollback(Flag):
    def read(self, obj: Obj) -> Any:
        return not obj[self.wire]

    def body(self, after: Any, before: Any) -> Obj:
        return {self.wire: not after}

    def predict(self, after: Any) -> Obj:
        return {self.wire: not after}


class StackTags(Tags, PredictedByItsStep):
    """They go as one text with commas."""

    def take(self, params: Params) -> Any:
        return super().take(
            {**params, self.name: [tag for item in params[self.name] for tag in (item or "").split(",")]}
        )


class Status(Setting, PredictedByItsStep):
    """After a failure Heat has the new template all the same, so an equal one does not mean that all is done."""

    COMPLETE = "COMPLETE"

    def read(self, obj: Obj) -> Any:
        return heat.STACK.state(obj) if heat.STACK.phase(obj) is Phase.FAILED else self.COMPLETE

    def creation_body(self, value: Any) -> Obj:
        return {}
