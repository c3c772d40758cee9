"""All that a stack is made from, whether a task states it or Heat has it. Nothing here does I/O."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..._services.kind import Obj
from . import documents
from .documents import section

HIDDEN = "******"  # what Heat shows of a hidden parameter


class Concealed(NamedTuple):
    """It is compared by its value, and shown in other words."""

    value: Any
    words: str


@dataclass
class Definition:
    template: Obj = field(default_factory=dict)
    files: Obj = field(default_factory=dict)
    environment: Obj = field(default_factory=dict)  # less its parameters
    parameters: Obj = field(default_factory=dict)  # those that were given

    @classmethod
    def as_heat_has_it(cls, template: Obj, files: Obj, environment: Obj) -> Definition:
        """Heat adds empty sections, and registers each nested template under its own name."""
        registry = {key: one for key, one in environment.get("resource_registry", {}).items() if one and one != key}
        sections = {**environment, "resource_registry": registry, "encrypted_param_names": None, "parameters": None}
        return cls(
            template, files, {key: one for key, one in sections.items() if one}, environment.get("parameters", {})
        )

    def as_data(self) -> Obj:
        """For a dry run's notes."""
        parameters = {name: HIDDEN if name in self.hidden else value for name, value in self.parameters.items()}
        defaults = {name: HIDDEN if name in self.hidden_anywhere else value for name, value in self.defaults.items()}
        return {
            "template": self.template,
            "files": self.files,
            "environment": {**self.environment, **({"parameter_defaults": defaults} if defaults else {})},
            "parameters": parameters,
        }

    @property
    def defaults(self) -> Obj:
        return dict(self.environment.get("parameter_defaults", {}))

    @property
    def has_unknown_values(self) -> bool:
        """Heat also masks the hidden ones among `parameter_defaults`."""
        return HIDDEN in (*self.parameters.values(), *self.defaults.values())

    @property
    def declared(self) -> Obj:
        return section(self.template, "parameters")

    @property
    def hidden(self) -> set[str]:
        return hidden_in(self.template)

    @functools.cached_property
    def whole_template(self) -> Obj:
        """With each file's content in place of its name, which depends on the client that has sent it."""
        return dict(documents.with_files_replaced(self.template, self._content))

    @functools.cached_property
    def whole_environment(self) -> Obj:
        registry = documents.with_templates_replaced(self.environment.get("resource_registry"), self._content)
        return {**self.environment, **({"resource_registry": registry} if registry else {})}

    @functools.cached_property
    def needed_files(self) -> Obj:
        needed = {}

        def add(name: str, is_a_template: bool) -> None:
            if name in self.files and name not in needed:
                needed[name] = self.files[name]
                documents.with_files_replaced(documents.parsed(needed[name], name) if is_a_template else {}, add)

        documents.with_files_replaced(self.template, add)
        documents.with_templates_replaced(self.environment.get("resource_registry"), add)
        return needed

    def _content(self, name: str, is_a_template: bool, including: tuple[str, ...] = ()) -> Any:
        if name not in self.files or name in including:
            return name
        if not is_a_template:  # a script may hold a secret
            return Concealed(self.files[name], f"a file of {len(self.files[name].encode())} bytes")
        inner = functools.partial(self._content, including=(*including, name))
        return documents.with_files_replaced(documents.parsed(self.files[name], name), inner)

    @functools.cached_property
    def hidden_anywhere(self) -> set[str]:
        """In a nested template too."""
        return {name for one in mappings_in([self.whole_template, self.whole_environment]) for name in hidden_in(one)}

    def secret_values(self) -> Iterator[Any]:
        for mapping in mappings_in([self.whole_template, self.whole_environment, {"parameters": self.parameters}]):
            for name, entry in section(mapping, "parameters").items():
                if name in hidden_in(mapping):
                    yield entry.get("default", entry.get("Default"))
            for key in ("parameters", "parameter_defaults", "properties"):
                given = mapping[key] if isinstance(mapping.get(key), dict) else {}
                values = (given[name] for name in given.keys() & self.hidden_anywhere)
                is_stated = mapping.get("parameters") is self.parameters or key == "parameter_defaults"
                yield from (one for one in values if one != HIDDEN and (is_stated or not isinstance(one, dict)))


def hidden_in(template: Obj) -> set[str]:
    parameters = section(template, "parameters").items()
    return {name for name, one in parameters if str(one.get("hidden", one.get("NoEcho"))).lower() == "true"}


def arguments_of(value: Any, *functions: str) -> list[list[Any]]:
    """Those of each call of these functions, anywhere in the value."""
    calls = (mapping[name] for mapping in mappings_in(value) for name in functions if name in mapping)
    return [call if isinstance(call, list) else [call] for call in calls if call]


def mappings_in(value: Any) -> Iterator[Obj]:
    if isinstance(value, dict):
        yield value
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from mappings_in(item)
