"""Reads a project into tasks, in an order in which they can run. All it knows of a resource is its field table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from .._cloud.errors import Failure
from .._services.kind import Kind, Obj, Phase, is_uuid
from .container_fields import Items
from .fields import Field, Values
from .live_cloud import LiveCloud, sentence
from .plan import stated_values
from .reference_fields import Reference, ReferenceSet, Source
from .references import References
from .resource import Resource


@dataclass(frozen=True)
class ExportedTask:
    module: str
    title: str
    options: Values


@dataclass
class _Entry:
    task: ExportedTask
    bare_task: ExportedTask  # makes the object without what is set after creation, which breaks a cycle
    needs: list[str] = field(default_factory=list)


class Exporter:
    def __init__(self, cloud: LiveCloud) -> None:
        self.left_out: list[str] = []
        self._cloud = cloud
        self._references = References(cloud, {})
        self._own: dict[Kind, tuple[dict[str, Obj], Counter[str | None]]] = {}
        self._labels: dict[tuple[Kind, str], str] = {}

    def tasks(self, resources: Sequence[type[Resource]]) -> list[ExportedTask]:
        modules = {resource.module for resource in resources}
        entries: dict[str, _Entry] = {}
        for resource in in_dependency_order(resources):
            if resource.exported_within not in modules:
                entries.update(self._entries(resource(self._cloud, {})))
        return list(_in_running_order(entries))

    def _entries(self, resource: Resource) -> Iterator[tuple[str, _Entry]]:
        kind = resource.kind
        objects = sorted(resource.existing(), key=lambda obj: (resource.title(obj), obj["id"]))
        parents = [f.wire for f in resource.fields if isinstance(f, Reference) and f.parent]

        def place(obj: Obj) -> tuple[object, ...]:
            return (obj.get("name"), *(obj.get(key) for key in (*parents, *resource.told_apart_by)))

        places = Counter(map(place, objects))
        for obj in objects:
            if kind.phase(obj) in (Phase.FAILED, Phase.DELETING):
                self.left_out.append(sentence(f"{kind.describe(obj)} is in state {kind.state(obj)}."))
            elif entry := self._entry(resource, obj, has_own_name=_is_usable(obj) and places[place(obj)] == 1):
                yield obj["id"], entry
        self.left_out += resource.warnings

    def _entry(self, resource: Resource, obj: Obj, has_own_name: bool) -> _Entry | None:
        values = {
            name: value
            for name, value in stated_values(resource.fields, obj, resource.server_defaults(obj)).items()
            if resource.field(name).exported and value not in resource.field(name).usual
        }
        values = resource.tidy_export({**values, **self._sources(resource, obj)}, obj)
        if not values:
            return None
        needs: list[str] = []

        def label(kind: Kind, object_id: str) -> str:
            object_id = obj["id"] if object_id == Reference.ITSELF else object_id
            needs.append(object_id)
            return self._label(kind, object_id)

        options = {f.name: f.show(values[f.name], label) for f in resource.fields if f.name in values}
        if not has_own_name:
            if not _is_usable(obj):
                options.pop("name", None)
            found_otherwise = any("name" not in way and set(way) <= set(options) for way in resource.found_by)
            if resource.has_id and (not found_otherwise or obj.get("name")):
                options = {"id": obj["id"], **options}
        title = sentence(f"{resource.kind.label} {resource.title(obj) or obj['id']}")
        bare = {
            name: value for name, value in options.items() if name == "id" or not resource.field(name).after_creation
        }
        return _Entry(ExportedTask(resource.module, title, options), ExportedTask(resource.module, title, bare), needs)

    def _sources(self, resource: Resource, obj: Obj) -> Values:
        """The first source that the object records. A clone also records the image of its original."""
        for source in resource.fields:
            if isinstance(source, Source) and obj.get(source.wire):
                if self._cloud.get(source.to, {"id": obj[source.wire]}):
                    return {source.name: obj[source.wire]}
                self.left_out.append(f"The {source.name} that {resource.kind.describe(obj)} was made from is gone.")
                break
        return {}

    def _label(self, kind: Kind, object_id: str) -> str:
        """The name, if that leads back to this object."""
        if (kind, object_id) not in self._labels:
            if kind not in self._own:
                objects = self._cloud.list_all(kind, {})
                self._own[kind] = {obj["id"]: obj for obj in objects}, Counter(obj.get("name") for obj in objects)
            own, names = self._own[kind]
            obj = own.get(object_id) or self._cloud.get(kind, {"id": object_id}) or {}
            leads_back = _is_usable(obj) and (
                names[obj["name"]] == 1 if object_id in own else self._found_by_name(kind, obj["name"]) == object_id
            )
            self._labels[kind, object_id] = obj["name"] if leads_back else object_id
        return self._labels[kind, object_id]

    def _found_by_name(self, kind: Kind, name: str) -> str | None:
        try:
            return self._references.require(Reference(kind.label, kind), name)["id"]
        except Failure:
            return None


def in_dependency_order(resources: Sequence[type[Resource]]) -> list[type[Resource]]:
    by_kind = {resource.kind: resource for resource in resources}
    ordered: list[type[Resource]] = []
    seen = set()

    def visit(resource: type[Resource]) -> None:
        if resource not in seen:
            seen.add(resource)
            for kind in _referred_kinds(resource.fields):
                if kind in by_kind:
                    visit(by_kind[kind])
            ordered.append(resource)

    # Those that many others need come first, and otherwise each service's resources stay together.
    needed = Counter(kind.service for resource in resources for kind in _referred_kinds(resource.fields))
    for resource in sorted(resources, key=lambda r: (-needed[r.kind.service], r.kind.service.name, r.module)):
        visit(resource)
    return ordered


def _referred_kinds(fields: Sequence[Field]) -> Iterator[Kind]:
    for one in fields:
        if isinstance(one, (Reference, ReferenceSet)) and not isinstance(one, Source):
            yield one.to
        elif isinstance(one, Items):
            yield from _referred_kinds(one.parts)


def _is_usable(obj: Obj) -> bool:
    name = obj.get("name") or ""
    return bool(name) and name == name.strip() and not is_uuid(name)


def _in_running_order(entries: dict[str, _Entry]) -> Iterator[ExportedTask]:
    exists: set[str] = set()
    started: set[str] = set()

    def visit(object_id: str) -> Iterator[ExportedTask]:
        started.add(object_id)
        for needed in entries[object_id].needs:
            if needed == object_id or needed in exists or needed not in entries:
                continue
            if needed in started:
                exists.add(needed)
                yield entries[needed].bare_task
            else:
                yield from visit(needed)
        exists.add(object_id)
        yield entries[object_id].task

    for object_id in entries:
        if object_id not in started:
            yield from visit(object_id)
