"""The `_info` modules: every page of a kind, narrowed by name, parent and filters."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any

from .._cloud.errors import Failure
from .._services.kind import Kind, Obj, Reach
from .fields import Field, Values, respell
from .live_cloud import LiveCloud
from .reference_fields import Reference, tidy_id
from .references import NotFound, References, is_usable, looks_like_an_id
from .resource import Resource, present
from .task import Mode, Task

# Filter: whether an object with these tags passes it.
_TAG_FILTERS: dict[str, Callable[[set[str], set[str]], bool]] = {
    "tags": lambda wanted, tags: wanted <= tags,
    "any_tags": lambda wanted, tags: bool(wanted & tags),
    "not_tags": lambda wanted, tags: not wanted <= tags,
    "not_any_tags": lambda wanted, tags: not wanted & tags,
}
_SPELLINGS = {"tags-any": "any_tags", "not-tags": "not_tags", "not-tags-any": "not_any_tags", "tenant_id": "project_id"}


@dataclass(eq=False, repr=False)
class Listing(Task):
    resource: type[Resource]
    result_key: str
    by: Sequence[str] = ()  # options of the resource that work as filters too; its parents always do
    options: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # further filters, named like a result field
    switches: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # options that filter nothing
    name_aliases: Sequence[str] = ()
    name_patterns: bool = False  # a name that no object has is tried as a shell pattern

    @property
    def kind(self) -> Kind:
        return self.resource.kind

    @property
    def fields(self) -> list[Field]:
        return [f for f in self.resource.fields if f.name in self.by or (isinstance(f, Reference) and f.parent)]

    def spec(self) -> dict[str, Any]:
        return {
            "name": {"type": "str", **({"aliases": list(self.name_aliases)} if self.name_aliases else {})},
            "filters": {"type": "dict"},
            "all_projects": {"type": "bool", "default": False},
            **{field.name: field.spec()[field.name] for field in self.fields},
            **self.options,
            **self.switches,
        }

    def project(self, params: Values) -> str | None:
        filtered = _filters_given(params).get("project_id")
        return filtered if params["project"] is None and isinstance(filtered, str) else params["project"]

    def run(self, cloud: LiveCloud, params: Values, result: Values, mode: Mode) -> None:
        filters = self.filters(params)
        if self.project(params) and (params["project"] is None or "project_id" not in filters):
            filters.pop("project_id", None)
            if params["all_projects"] and self.kind.project_key:
                filters["project_id"] = cloud.operation.project_id
        try:
            objects = self._list(cloud, params, filters)
        except NotFound:
            objects = []  # a parent that does not exist has no children
        for key in filters:
            if (
                objects
                and key not in _TAG_FILTERS
                and not any(key in obj or key in self.kind.present(obj) for obj in objects)
            ):
                raise Failure(f'Invalid filters: a {self.kind.label} has no field "{key}".')
        passing = [obj for obj in objects if all(self._passes(obj, key, value) for key, value in filters.items())]
        result[self.result_key] = [
            self.show(cloud, params, {**obj, **cloud.details(self.kind, obj)}) for obj in passing
        ]

    def filters(self, params: Values) -> Values:
        given = {name: params[name] for name in self.options if params[name] is not None}
        return {**_filters_given(params), **given}

    def show(self, cloud: LiveCloud, params: Values, obj: Obj) -> Obj:
        return present(cloud, self.kind, obj)

    def comparable(self, obj: Obj) -> Obj:
        """The object as the options in `by` expect to read it."""
        return obj

    def full_name(self, name: str, references: References) -> str:
        return respell("name", self.kind.canonical_name, name)

    def _list(self, cloud: LiveCloud, params: Values, filters: Values) -> list[Obj]:
        kind, references = self.kind, References(cloud, params)
        given = [field for field in self.fields if field.is_given(params)]
        wanted = {field: field.resolve(field.parse(params), references, None) for field in given}
        query = {field.wire: value for field, value in wanted.items() if isinstance(field, Reference)}
        for parent in self.fields:
            is_required = parent.wire in kind.path_keys or (
                kind.project_key is None and getattr(parent, "parent", False)
            )
            if is_required and parent.wire not in query:
                raise Failure(f"To list {kind.label}s, give {parent.name}.")
        names = kind.result_names
        narrowing = {
            names.get(key, key): value
            for key, value in filters.items()
            if names.get(key, key) in kind.filters and isinstance(value, str) and value and _is_plain(value)
        }
        objects = self._by_name(cloud, params, {**narrowing, **query}, references)
        return [
            obj
            for obj in objects
            if all(kind.matches(obj, key, value) for key, value in query.items())
            and all(
                f.key(f.read(self.comparable(obj))) == f.key(value)
                for f, value in wanted.items()
                if f.wire not in query
            )
        ]

    def _by_name(self, cloud: LiveCloud, params: Values, query: Obj, references: References) -> list[Obj]:
        kind, name = self.kind, params["name"]

        def listed(query: Obj) -> list[Obj]:
            if params["all_projects"]:
                return cloud.list_all(kind, query, Reach.ALL_PROJECTS)
            reach = Reach.VISIBLE if kind.is_shared and not self.project(params) else Reach.OWN
            return [obj for obj in cloud.list_all(kind, query, reach) if is_usable(cloud, kind, obj)]

        if name is None:
            return listed(query)
        if not name.strip():
            raise Failure("The option name is empty. Omit it to list everything.")
        if looks_like_an_id(tidy_id(name)) and (obj := cloud.get(kind, {**query, "id": tidy_id(name)})):
            return [obj]
        found = listed({**query, "name": self.full_name(name, references)})
        if not found and self.name_patterns and set(name) & set("*?["):
            return [obj for obj in listed(query) if fnmatchcase(obj.get("name") or "", name)]
        return found

    def _passes(self, obj: Obj, key: str, wanted: Any) -> bool:
        if key in _TAG_FILTERS:
            tags = wanted if isinstance(wanted, list) else str(wanted).split(",")
            return _TAG_FILTERS[key](set(map(str, tags)), set(obj.get("tags") or ()))
        return contains({**obj, **self.kind.present(obj)}.get(key), wanted)


def _filters_given(params: Values) -> Values:
    return {_SPELLINGS.get(key, key): value for key, value in (params["filters"] or {}).items()}


def _is_plain(value: str) -> bool:
    """Whether the server's exact filter gives what `contains` would. It does not for a boolean written as text."""
    return value.lower() not in ("true", "false")


def contains(actual: Any, wanted: Any) -> bool:
    """Whether a field passes a filter: a part of a dictionary or list is enough, and a list offers alternatives."""
    if isinstance(actual, list):
        return all(
            any(contains(item, one) for item in actual) for one in (wanted if isinstance(wanted, list) else [wanted])
        )
    if isinstance(wanted, list):
        return any(contains(actual, one) for one in wanted)
    if isinstance(actual, dict):
        if isinstance(wanted, str):  # Neutron's own way to filter fixed_ips: "ip_address=192.0.2.5"
            wanted = dict([wanted.partition("=")[::2]])
        return isinstance(wanted, dict) and all(key in actual and contains(actual[key], wanted[key]) for key in wanted)
    if isinstance(actual, bool) or isinstance(wanted, bool):
        return str(actual).lower() == str(wanted).lower()
    return ("" if actual is None else str(actual)) == ("" if wanted is None else str(wanted))
