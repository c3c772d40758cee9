"""The entries of `apply`. Each is the options of one module's task, and all are parsed before anything is read."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ansible.module_utils.parsing.convert_bool import boolean

from ..._cloud.errors import Failure
from ..._schema.fields import Field
from ..._schema.graph import Graph
from ..._schema.object_task import id_in
from ..._schema.options import RENAMED_FROM, Option, Params
from ..._schema.reference_fields import Parent
from ..._schema.resource import Resource
from ..._schema.task import Task
from ..._services.kind import Kind
from ..._store.unknown import placeholder
from ..state import StateModule
from .parts import Place, nearest
from .refs import paths_in, registered_name, with_refs_replaced

MAX_ENTRIES = 20_000
_REGISTER = re.compile(r"[A-Za-z_]\w*")
_OF_THE_TASK = (
    "cloud",
    "auth",
    "region_name",
    "region",
    "project",
    "project_id",
    "tenant_id",
    "wait",
    "timeout",
    "check_quota",
)
_CHOOSE_A_PROJECT = ("owner", "owner_domain", "project_domain", "all_projects")  # a set lies in one project


@dataclass(eq=False)
class Entry:
    module: StateModule
    position: int  # from 1, among those of its kind
    options: Params  # as typed, less `keep` and `register`
    basis: Task  # what every task of this entry has: its set, `keep` and `wait`
    register: str | None = None
    place: Place = ()  # of its part

    def __post_init__(self) -> None:
        self.paths_by_option = {name: paths for name, value in self.options.items() if (paths := paths_in(value))}
        self.ref_paths = [path for paths in self.paths_by_option.values() for path in paths]
        self.sources: dict[str, Entry] = {}  # the entries that its refs lead to, by the names that they register
        self.task: Task | None = None  # with planned values in place of its refs; None if that does not parse
        self.error: str | None = None
        self._wanted: dict[Option, Any] = {}
        try:
            params = self._params(lambda _path: placeholder())
        except Failure as error:
            self.error = f"{self}: {error}"
            return
        try:
            self.task = self._parsed(params)
        except Failure as error:
            self.error = None if self.ref_paths else f"{self}: {error}"  # the real values may mend it
            for field in self.resource.fields:
                with contextlib.suppress(Failure):
                    self._wanted.update({field: field.take(params)} if field.is_given(params) else {})

    def __str__(self) -> str:
        name = self.options.get("name")
        return f"{self.resource.module} {self.position}" + (f' ("{name}")' if isinstance(name, str) and name else "")

    @property
    def resource(self) -> type[Resource]:
        return self.module.resource

    @property
    def keep(self) -> bool:
        return self.basis.is_kept

    @functools.cached_property
    def is_absent(self) -> bool:
        return str(self.options.get("state")).strip().lower() == "absent" and not self.resource.only_updates

    @property
    def wanted(self) -> Mapping[Option, Any]:
        """As far as it is known before the plan."""
        return self.task.wanted if self.task else self._wanted

    @property
    def name(self) -> str | None:
        name = (self.task.params if self.task else self.options).get("name")
        return None if name is None else str(name)

    @property
    def former_name(self) -> str | None:
        return None if self.is_absent or not self.task else self.task.wanted.get(RENAMED_FROM)

    def has_the_parents_of(self, other: Entry) -> bool:
        """As far as both give them. Only then do the two search among the same objects."""
        parents = (one for one in self.resource.fields if isinstance(one, Parent) and one in self.wanted)
        return self.resource is other.resource and all(
            other.wanted.get(one) in (None, self.wanted[one]) for one in parents
        )

    @property
    def given_id(self) -> str | None:
        return id_in(self.resource, self.task.params) if self.task else None

    @property
    def refs(self) -> list[str]:
        """The names under which the entries that it uses are registered."""
        return list(dict.fromkeys(map(registered_name, self.ref_paths)))

    @functools.cached_property
    def names(self) -> list[tuple[Kind, str, bool]]:
        """Each kind and name that it refers to, and whether only an option that is set after creation does."""
        fields = (field for field in self.resource.options if isinstance(field, Field) and field in self.wanted)
        return [(*named, field.after_creation) for field in fields for named in field.names_in(self.wanted[field])]

    def task_with(self, value_of_ref: Callable[[str], Any]) -> Task:
        return self.task if self.task and not self.ref_paths else self._parsed(self._params(value_of_ref))

    def _params(self, value_of_ref: Callable[[str], Any]) -> Params:
        return {**self.module.params(with_refs_replaced(self.options, value_of_ref)), **self.basis.params}

    def _parsed(self, params: Params) -> Task:
        return dataclasses.replace(self.basis, params=params, wanted=self.module.parse(params).wanted)


@dataclass(frozen=True)
class TheSet:
    """What an `apply` task asks for, parsed once."""

    name: str
    graph: Graph
    modules: Mapping[str, StateModule]
    entries: Sequence[Entry]
    malformed: Sequence[str]  # what is wrong with those that are not even entries
    named_kinds: Collection[str]  # in `resources`, also with an empty list
    is_torn_down: bool
    prunes: bool
    allow_data_loss: Collection[str]  # each a module's name, alone or followed by a slash and a name or an id
    take_from: Collection[str]
    skipped_services: Collection[str]
    approved: Sequence[str]
    waits: bool
    parallelism: int
    serial: int
    waits_for_health: bool
    checks_quota: bool

    def by_register(self, results: Mapping[Entry, Params]) -> Params:
        """A name that several parts use holds a list."""
        entries: dict[str, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            entries[entry.register or ""].append(entry)
        named = {name: [results[one] for one in entries[name] if one in results] for name in entries}
        return {name: found if len(entries[name]) > 1 else found[0] for name, found in named.items() if found}

    def heir_of(self, entry: Entry) -> Entry | None:
        """The entry that lists this one's former name."""
        if not (name := (entry.former_name or "").strip()):
            return None
        namesakes = (one for one in self.entries if one is not entry and (one.name or "").strip() == name)
        return next((one for one in namesakes if one.has_the_parents_of(entry)), None)


def kind_name(key: object) -> str:
    return str(key).strip().removeprefix("converge.openstack.")


def read_entries(
    parts: Sequence[tuple[Place, Params]], modules: Mapping[str, StateModule], basis: Task, errors: list[str]
) -> list[Entry]:
    """All that have the form of an entry. What is wrong with the others is added to `errors`."""
    lists = [(place, key, items) for place, part in parts for key, items in part.items()]
    if (count := sum(len(items) for _place, _key, items in lists if isinstance(items, list))) > MAX_ENTRIES:
        raise Failure(f"The option resources has {count} entries, and the limit is {MAX_ENTRIES}. Split the set.")
    entries = []
    positions: Counter[str] = Counter()  # a kind may stand in several parts, and under its short name and its full one
    for place, key, items in lists:
        name = kind_name(key)
        if name not in modules:
            errors.append(f'"{key}" is none of the kinds that a set can hold: {", ".join(sorted(modules))}.')
        elif not isinstance(items, list):
            # An unset variable must not pass for an empty list, which would make all of its kind leftovers.
            errors.append(f"{key} must be a list of entries. For none, write [].")
        else:
            for item in items:
                positions[name] += 1
                try:
                    entries.append(_entry(modules[name], positions[name], item, basis, place))
                except Failure as error:
                    errors.append(f"{name} {positions[name]}: {error}")
    errors.extend(_link_refs(entries))
    errors.extend(_misrenamed(entries))
    return entries


def _entry(module: StateModule, position: int, item: Any, basis: Task, place: Place) -> Entry:
    if not isinstance(item, dict):
        raise Failure("An entry must be a dictionary of options.")
    misplaced = [name for name in _OF_THE_TASK if name in item and name not in module.spellings]
    if misplaced := misplaced + [name for name in _CHOOSE_A_PROJECT if item.get(name)]:
        option = misplaced[0] if misplaced[0] in _OF_THE_TASK else f"{misplaced[0]} chooses a project, and project"
        raise Failure(f"The option {option} belongs to the task, and not to an entry.")
    options = {str(name): value for name, value in item.items()}
    keep, register = options.pop("keep", None), options.pop("register", None)
    if register is not None and not (isinstance(register, str) and _REGISTER.fullmatch(register)):
        raise Failure("The value of register must be made of letters, digits and underscores.")
    try:
        # A blank line is null, and must not put what was meant to be kept into the set.
        is_kept = boolean(keep) if "keep" in item else False
    except TypeError:
        raise Failure("The value of keep must be true or false.") from None
    return Entry(module, position, options, dataclasses.replace(basis, is_kept=is_kept), register, place)


def _link_refs(entries: list[Entry]) -> Iterator[str]:
    """Fill in each entry's `sources`, and say what stands in the way of that."""
    registered: dict[str, dict[Place, Entry]] = defaultdict(dict)
    for entry in entries:
        if entry.register and (first := registered[entry.register].setdefault(entry.place, entry)) is not entry:
            yield f"{entry}: {first} is registered as {entry.register} too."
    for entry in entries:
        for name in entry.refs:
            own = registered[name].get(entry.place)
            meant = [own] if own else nearest(entry.place, list(registered[name].items()))
            if len(meant) == 1:
                entry.sources[name] = meant[0]
            elif meant:
                both = f"{meant[0]} or {meant[1]}"
                yield f'{entry}: Its ref to "{name}" could mean {both}, so register those under different names.'
            else:
                yield f'{entry}: It has a ref to "{name}", but no entry has register: {name}.'


def _misrenamed(entries: list[Entry]) -> Iterator[str]:
    renaming: dict[tuple[type[Resource], str], list[Entry]] = defaultdict(list)
    for entry in (entry for entry in entries if entry.former_name):
        name = str(entry.former_name).strip()
        for other in (one for one in renaming[entry.resource, name] if one.has_the_parents_of(entry)):
            yield f'{entry}: {other} is renamed from "{name}" too.'
        renaming[entry.resource, name].append(entry)
