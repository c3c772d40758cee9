"""The entries of `apply`: each is the options of one module's task, and may use other entries' results."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ansible.module_utils.parsing.convert_bool import boolean

from ..._cloud.errors import Failure
from ..._schema.options import Params
from ..._schema.resource import Resource
from ..._store.unknown import is_unknown, placeholder
from ..state import StateModule

MAX_ENTRIES = 20_000
_REGISTER = re.compile(r"[A-Za-z_]\w*")
_OF_THE_TASK = ("cloud", "auth", "region_name", "region", "project", "project_id", "wait", "timeout")


@dataclass(eq=False)
class Entry:
    module: StateModule
    position: int  # from 1, among those of its kind
    options: Params  # as typed, less `keep` and `register`
    keep: bool = False
    register: str | None = None

    @property
    def resource(self) -> type[Resource]:
        return self.module.resource

    @property
    def is_absent(self) -> bool:
        return str(self.options.get("state")).strip().lower() == "absent"

    def __str__(self) -> str:
        name = self.options.get("name")
        return f"{self.resource.module} {self.position}" + (f' ("{name}")' if isinstance(name, str) and name else "")

    def refs(self, option: str) -> list[str]:
        """The names under which the entries that this option uses are registered."""
        found: list[str] = []
        _with_refs_replaced(self.options[option], lambda path: found.append(_steps(path)[0]))
        return found

    def params(self, registered: Mapping[str, Params]) -> Params:
        """The arguments of the task that it stands for."""
        options = {
            name: _with_refs_replaced(value, lambda path: _value_at(path, registered))
            for name, value in self.options.items()
        }
        return self.module.params(options)


def read_entries(resources: Params, modules: Mapping[str, StateModule], errors: list[str]) -> list[Entry]:
    """All that can be read. What is wrong with the others is added to `errors`."""
    if (count := sum(len(items) for items in resources.values() if isinstance(items, list))) > MAX_ENTRIES:
        raise Failure(f"The option resources has {count} entries, and the limit is {MAX_ENTRIES}. Split the set.")
    entries = []
    for key, items in resources.items():
        module = modules.get(key.strip().removeprefix("converge.openstack."))
        if module is None:
            errors.append(f'"{key}" is none of the kinds that a set can hold: {", ".join(sorted(modules))}.')
        elif not isinstance(items, list):
            # An unset variable must not pass for an empty list, which would make all of its kind leftovers.
            errors.append(f"{key} must be a list of entries. For none, write [].")
        else:
            for position, item in enumerate(items, start=1):
                try:
                    entries.append(_entry(module, position, item))
                except Failure as error:
                    errors.append(f"{module.resource.module} {position}: {error}")
    errors.extend(_misregistered(entries))
    return entries


def _entry(module: StateModule, position: int, item: Any) -> Entry:
    if not isinstance(item, dict):
        raise Failure("An entry must be a dictionary of options.")
    own = {spelling for option in module.options for spelling in (option.name, *option.aliases)}
    if misplaced := [name for name in _OF_THE_TASK if name in item and name not in own]:
        raise Failure(f"The option {misplaced[0]} belongs to the task, and not to an entry.")
    options = dict(item)
    keep, register = options.pop("keep", None), options.pop("register", None)
    if register is not None and not (isinstance(register, str) and _REGISTER.fullmatch(register)):
        raise Failure("The value of register must be made of letters, digits and underscores.")
    try:
        return Entry(module, position, options, keep is not None and boolean(keep), register)
    except TypeError:
        raise Failure("The value of keep must be true or false.") from None


def _misregistered(entries: list[Entry]) -> Iterator[str]:
    first: dict[str, Entry] = {}
    for entry in entries:
        if entry.register and first.setdefault(entry.register, entry) is not entry:
            yield f"{entry}: {first[entry.register]} is registered as {entry.register} too."
    for entry in entries:
        for name in {name for option in entry.options for name in entry.refs(option)} - first.keys():
            yield f'{entry}: It has a ref to "{name}", but no entry has register: {name}.'


def _with_refs_replaced(value: Any, replace: Callable[[str], Any]) -> Any:
    """A path has a dot, so `metadata: {ref: main}` stays what it is."""
    if isinstance(value, dict):
        if value.keys() == {"ref"} and isinstance(value["ref"], str) and "." in value["ref"]:
            return replace(value["ref"])
        return {key: _with_refs_replaced(item, replace) for key, item in value.items()}
    return [_with_refs_replaced(item, replace) for item in value] if isinstance(value, list) else value


def _steps(path: str) -> list[str]:
    return re.findall(r"[^.\[\]]+", path.strip()) or [""]


def _value_at(path: str, registered: Mapping[str, Params]) -> Any:
    value: Any = registered
    for step in _steps(path):
        if is_unknown(value):
            return placeholder()
        if isinstance(value, dict) and step in value:
            value = value[step]
        elif isinstance(value, list) and step.isdecimal() and int(step) < len(value):
            value = value[int(step)]
        else:
            raise Failure(f'The ref "{path}" leads nowhere: there is no "{step}" at that place.')
    if value is None:  # it would count as an omitted option
        raise Failure(f'The ref "{path}" is null.')
    return value
