"""The `_info` modules: every page of a kind, narrowed by name, parent and filters."""

from __future__ import annotations

from fnmatch import fnmatchcase
from typing import Any

from .._cloud.errors import Failure
from .._engine.permissions import explained
from .._schema.fields import Field, Name
from .._schema.options import Control, Params, is_blank
from .._schema.policies import Info
from .._schema.reference_fields import Parent, Reference
from .._schema.resource import Resource
from .._schema.task import Task
from .._services.kind import Kind, Obj, Visibility
from .._store.live import LiveStore
from .._store.lookup import NotFound, whereabouts
from .filters import Filters, filters_given
from .module import Mode, Module

FILTERS = Control("Fields of the result, with the values that they must have.", name="filters", type="dict")
ALL_PROJECTS = Control("List the objects of all projects.", name="all_projects")


class InfoModule(Module):
    def __init__(self, resource: type[Resource]) -> None:
        self.resource, self.kind = resource, resource.kind
        self.info = info = resource.info or Info(resource.module)
        self.needs_project = resource.needs_project
        self.fields = [
            option
            for option in resource.options
            if isinstance(option, Field) and (option in info.by or isinstance(option, Parent))
        ]
        self.own_fields = [field for field in info.by if field not in resource.options]
        self.fields += self.own_fields
        patterns = " A name that none has is tried as a pattern with C(*) and C(?)." if info.name_patterns else ""
        doc = f"Only the {self.kind.plural} with this name or id.{patterns}"
        self.name = Control(doc, name="name", type="str", aliases=info.name_aliases)
        self.options = [self.name, FILTERS, ALL_PROJECTS, *self.fields, *info.filters, *info.switches]
        self.null_is_empty = set()  # a null filter opens nothing

    def is_required(self, field: Field) -> bool:
        """Whether the API lists these objects only within this parent."""
        is_parent = isinstance(field, Parent) and field.required_to_create
        is_in_path = field.wire in self.kind.path_keys
        return self.info.needs_parent and (is_in_path or (self.kind.project_key is None and is_parent))

    def project(self, params: Params) -> str | None:
        given, filtered = super().project(params), filters_given(params).get("project_id")
        return filtered if given is None and self.needs_project and isinstance(filtered, str) else given

    def unplanned_result(self, parsed: Any) -> Params:
        return {key: [] for key in self.info.result_keys}

    def run(self, store: LiveStore, params: Params, result: Params, mode: Mode) -> None:
        resource = self.resource(store, Task(params, {f: f.take(params) for f in self.fields if f.is_given(params)}))
        for field in self.fields:
            if is_blank(params[field.name]) and field not in resource.wanted:
                raise Failure(f"The option {field.name} is empty. Omit it if it should not narrow the list.")
        filters = Filters(resource, self._filters(store, params))
        try:
            objects = self._list(resource, params, filters.for_the_server())
            if not objects and params["name"] is not None and not params["all_projects"]:
                self._warn_of_other_projects(resource, self.kind, params["name"])
        except NotFound as error:
            objects = []  # a parent that does not exist has no children
            if error.kind:
                self._warn_of_other_projects(resource, error.kind, error.typed)
        except Failure as error:
            raise explained(resource, error) from None
        objects = self.info.select(resource, filters.passing(objects))
        listed = [resource.to_result({**obj, **store.details(self.kind, obj)}) for obj in objects]
        result.update(dict.fromkeys(self.info.result_keys, listed))
        if params["name"] is not None and len(objects) == 1:
            result.update(self.info.about_one(resource, objects[0]))

    def _warn_of_other_projects(self, resource: Resource, kind: Kind, name: str) -> None:
        if hint := whereabouts(resource.store, kind, name):
            resource.warn(f'No {kind.label} "{name}" was found in this project.{hint} Or list it with all_projects.')

    def _filters(self, store: LiveStore, params: Params) -> Params:
        given = {option.name: params[option.name] for option in self.info.filters if option.is_given(params)}
        filters = {**filters_given(params), **given}
        if self.project(params) and (params["project"] is None or "project_id" not in filters):
            filters.pop("project_id", None)
            if params["all_projects"] and self.kind.project_key:
                filters["project_id"] = store.operation.project_id
        return filters

    def _list(self, resource: Resource, params: Params, narrowing: Obj) -> list[Obj]:
        kind, wanted = self.kind, resource.resolve(None)
        further = (field for field in self.own_fields if field in resource.wanted)
        wanted.update({field: field.resolve(resource.wanted[field], resource, None) for field in further})
        fields = [field for field in self.fields if field in wanted]
        query = {field.wire: wanted[field] for field in fields if isinstance(field, Reference)}
        for field in self.fields:
            if self.is_required(field) and field.wire not in query:
                raise Failure(f"To list {kind.plural}, give {field.name}.")
        found = self._by_name(resource, params, {**narrowing, **query})
        return [
            obj
            for obj in map(resource.enrich, found)
            if all(kind.matches(obj, key, value) for key, value in query.items())
            and all(field.agrees(wanted[field], obj) for field in fields if field.wire not in query)
        ]

    def _by_name(self, resource: Resource, params: Params, query: Obj) -> list[Obj]:
        kind, store, name = self.kind, resource.store, params["name"]

        def listed(query: Obj) -> list[Obj]:
            parameters = self.info.parameters(resource)
            if params["all_projects"]:
                return store.list_all(kind, query, Visibility.ALL_PROJECTS, parameters)
            visibility = Visibility.VISIBLE if kind.is_shared and not self.project(params) else Visibility.OWN
            return [obj for obj in store.list_all(kind, query, visibility, parameters) if store.is_usable(kind, obj)]

        if name is None:
            return listed(query)
        if is_blank(name):
            raise Failure("The option name is empty. Omit it to list everything.")
        if (
            resource.given_id
            and not resource.has_id_option
            and (obj := store.get(kind, {**query, "id": resource.given_id}))
        ):
            return [obj]
        field = next((field for field in resource.fields if isinstance(field, Name)), None)
        full_name = field.resolve(field.parse(name), resource, None) if field else name
        exact = listed({**query, "name": name}) if name != name.strip() else []
        found = exact or listed({**query, "name": full_name})
        if not found and kind.has_free_form_ids and (obj := store.get(kind, {**query, "id": name.strip()})):
            return [obj]
        if not found and self.info.name_patterns and set(name) & set("*?["):
            return [obj for obj in listed(query) if fnmatchcase(obj.get("name") or "", name)]
        return found
