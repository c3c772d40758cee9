"""Reads a project into tasks, in an order in which they can run. All it knows of a resource is its declaration."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from graphlib import TopologicalSorter

from .._cloud.errors import Failure, NotInCatalog, NotOffered, Refused
from .._engine.predicting import server_defaults
from .._schema.fields import Rank
from .._schema.graph import parent_of, references_in
from .._schema.options import Params, Values
from .._schema.plan import stated_values
from .._schema.policies import Export
from .._schema.reference_fields import Parent, Reference, Source
from .._schema.resource import Resource
from .._services.kind import Keeper, Kind, Obj, Phase, is_uuid
from .._services.neutron import NEUTRON
from .._store.live import LiveStore, sentence
from .._store.lookup import Lookup


@dataclass(frozen=True)
class ExportedTask:
    module: str
    title: str
    options: Params
    is_bare: bool = False  # a later task of the same object states the rest


@dataclass
class _Entry:
    task: ExportedTask
    bare_task: ExportedTask  # makes the object without what is set after creation, which breaks a cycle
    needs: list[tuple[Kind, str]] = field(default_factory=list)


class Exporter:
    def __init__(self, store: LiveStore, *, skips_what_is_closed: bool) -> None:
        """`skips_what_is_closed`: a service that the cloud lacks or forbids is left out, and is no failure."""
        self.left_out = store.operation.warnings  # so resources add to it with `warn`
        self.lacking: list[str] = []  # content that no task can hold
        self._managers: dict[str, tuple[Kind, str]] = {}  # for the id of each object that another manages, that other
        self._store = store
        self._skips_what_is_closed = skips_what_is_closed
        self._lookup = Lookup(store)
        self._own: dict[Kind, tuple[dict[str, Obj], Counter[str | None]]] = {}
        self._labels: dict[tuple[Kind, str], str] = {}

    def tasks(self, resources: Sequence[type[Resource]]) -> list[ExportedTask]:
        kinds = {resource.kind for resource in resources}
        entries: dict[tuple[Kind, str], _Entry] = {}
        has_read_any = not resources
        found: list[tuple[Resource, Export, list[Obj]]] = []
        for declared in parents_first(resources):
            policy, resource = declared.export or Export(), declared(self._store)
            resource.lookup = self._lookup
            if isinstance(policy.within, Reference) and policy.within.to in kinds:
                continue
            objects = self._objects_unless_closed(resource, policy)
            has_read_any |= objects is not None
            found.append((resource, policy, objects or []))
            for obj in objects or ():
                self._managers.update(dict.fromkeys(policy.manages(resource, obj), (resource.kind, obj["id"])))
        for resource, policy, objects in found:
            entries.update(self._entries(resource, policy, objects))
        if not has_read_any:  # a mistyped region must not empty the last export
            raise Failure(self.left_out[0] if self.left_out else "The cloud offers none of these kinds.")
        return list(_in_running_order(entries))

    def _objects_unless_closed(self, resource: Resource, policy: Export) -> list[Obj] | None:
        try:
            objects = policy.objects(resource) if policy.objects else project_objects(resource)
        except (NotOffered, Refused) as error:
            if not self._skips_what_is_closed or (isinstance(error, Refused) and error.status != 403):
                raise
            if isinstance(error, (NotInCatalog, Refused)):  # without the extension, there are no such objects
                self.left_out.append(str(error).partition(" (request ")[0].rstrip(".") + ".")
            return None
        for obj in objects:
            self._lookup.remember(resource.kind, obj)
        return [obj for obj in objects if resource.kind.keeper(obj) is not Keeper.SERVICE]

    def _entries(
        self, resource: Resource, policy: Export, objects: list[Obj]
    ) -> Iterator[tuple[tuple[Kind, str], _Entry]]:
        kind = resource.kind
        parents = [field for field in resource.fields if isinstance(field, Parent)]

        def place(obj: Obj) -> tuple[object, ...]:
            return (obj.get("name"), *(obj.get(field.wire) for field in (*parents, *policy.told_apart_by)))

        places, ranks = Counter(map(place, objects)), [one for one in resource.fields if isinstance(one, Rank)]
        for obj in sorted(
            objects, key=lambda obj: ([rank.read(obj) for rank in ranks], resource.title(obj), obj["id"])
        ):
            if obj["id"] in self._managers:
                continue
            if kind.phase(obj) in (Phase.FAILED, Phase.DELETING):
                self.left_out.append(sentence(f"{kind.describe(obj)} is in state {kind.state(obj)}."))
            elif entry := self._entry(
                resource, policy, obj, has_own_name=_has_a_usable_name(resource, obj) and places[place(obj)] == 1
            ):
                self.lacking += filter(None, [policy.lacks(resource, obj)])
                yield (kind, obj["id"]), entry

    def _entry(self, resource: Resource, policy: Export, obj: Obj, has_own_name: bool) -> _Entry | None:
        stated = stated_values(resource.fields, obj, server_defaults(resource, obj))
        values: Values = {
            field: stated[field]
            for field in resource.fields
            if field in stated and field.exported and stated[field] not in field.typical_values
        }
        values = policy.tidy(resource, {**values, **self._sources(resource, obj)}, obj)
        if not values:
            return None
        needs: list[tuple[Kind, str]] = []

        def label(kind: Kind, object_id: str) -> str:
            object_id = obj["id"] if object_id == Reference.ITSELF else object_id
            needs.append(self._managers.get(object_id, (kind, object_id)))
            return self._label(kind, object_id)

        options = {field.name: field.show(values[field], label) for field in resource.fields if field in values}
        for misread in (one for one in resource.fields if one.says_none(options)):
            if isinstance(misread, Reference) and misread.to.is_id(values[misread]):
                options[misread.name] = values[misread]
            else:
                del options[misread.name]
                self.left_out.append(
                    f'The {misread.name} of {resource.kind.describe(obj)} is "none", which in a task would clear it.'
                )
        if not has_own_name:
            if not _has_a_usable_name(resource, obj):
                options.pop("name", None)
            ways = [{option.name for option in way} for way in resource.found_by]
            found_otherwise = any("name" not in way and way <= set(options) for way in ways)
            if resource.takes_id and (not found_otherwise or obj.get("name")):
                options = {"id": obj["id"], **options}
        title = sentence(f"{resource.kind.label} {resource.title(obj) or obj['id']}")
        later = {field.name for field in resource.fields if field.after_creation}
        bare = {name: value for name, value in options.items() if name not in later}
        return _Entry(
            ExportedTask(resource.module, title, options),
            ExportedTask(resource.module, title, bare, is_bare=True),
            needs,
        )

    def _sources(self, resource: Resource, obj: Obj) -> Values:
        """The first source that the object records. A clone also records the image of its original."""
        for source in resource.fields:
            if isinstance(source, Source) and obj.get(source.wire):
                if self._lookup.by_id(source.to, obj[source.wire]):
                    return {source: obj[source.wire]}
                self.left_out.append(f"The {source.name} that {resource.kind.describe(obj)} was made from is gone.")
                break
        return {}

    def _label(self, kind: Kind, object_id: str) -> str:
        """The name, if that leads back to this object."""
        if (kind, object_id) not in self._labels:
            if kind not in self._own:
                objects = self._store.list_all(kind, {})
                self._own[kind] = {obj["id"]: obj for obj in objects}, Counter(obj.get("name") for obj in objects)
            own, names = self._own[kind]
            obj = own.get(object_id) or self._store.get(kind, {"id": object_id}) or {}
            leads_back = _is_usable(obj) and (
                names[obj["name"]] == 1 if object_id in own else self._found_by_name(kind, obj["name"]) == object_id
            )
            self._labels[kind, object_id] = obj["name"] if leads_back else object_id
        return self._labels[kind, object_id]

    def _found_by_name(self, kind: Kind, name: str) -> str | None:
        try:
            return (self._lookup.by_name_or_id(kind, name, {}) or {}).get("id")
        except Failure:
            return None


def project_objects(resource: Resource) -> list[Obj]:
    """All that the project has of a resource. Some are listed only within their parent."""
    kind, store = resource.kind, resource.store
    if kind.is_listed_by_project:
        return store.list_all(kind, {})
    parent = parent_of(type(resource))
    owners = store.list_all(parent.to, {})
    return [obj for owner in owners for obj in store.list_all(kind, {parent.wire: owner["id"]})]


def _has_a_usable_name(resource: Resource, obj: Obj) -> bool:
    """Where a task takes no id, nothing but the name can find the object."""
    return _is_usable(obj) or bool(obj.get("name") and not resource.takes_id)


def _is_usable(obj: Obj) -> bool:
    name = obj.get("name") or ""
    return bool(name) and name == name.strip() and not is_uuid(name)


def parents_first(resources: Sequence[type[Resource]]) -> list[type[Resource]]:
    """Each resource after those that it refers to. Otherwise one service's stay together, with the networks first."""
    by_kind = {resource.kind: resource for resource in resources}
    sorter: TopologicalSorter[type[Resource]] = TopologicalSorter()
    for resource in resources:
        needed = (one for one in references_in(resource.fields) if not (isinstance(one, Source) or one.after_creation))
        kinds = {*(one.to for one in needed if one.to is not resource.kind), *resource.comes_after}
        sorter.add(resource, *(by_kind[kind] for kind in kinds if kind in by_kind))
    sorter.prepare()
    ordered: list[type[Resource]] = []
    ready: list[type[Resource]] = []

    def rank(resource: type[Resource]) -> tuple[object, ...]:
        service = resource.kind.service
        return (
            not ordered or service is not ordered[-1].kind.service,
            service is not NEUTRON,
            service.name,
            resource.module,
        )

    while sorter.is_active():
        ready = sorted([*ready, *sorter.get_ready()], key=rank)
        ordered.append(ready.pop(0))
        sorter.done(ordered[-1])
    return ordered


def _in_running_order(entries: dict[tuple[Kind, str], _Entry]) -> Iterator[ExportedTask]:
    exists: set[tuple[Kind, str]] = set()
    started: set[tuple[Kind, str]] = set()

    def visit(key: tuple[Kind, str]) -> Iterator[ExportedTask]:
        started.add(key)
        for needed in entries[key].needs:
            if needed == key or needed in exists or needed not in entries:
                continue
            if needed in started:
                exists.add(needed)
                yield entries[needed].bare_task
            else:
                yield from visit(needed)
        exists.add(key)
        yield entries[key].task

    for key in entries:
        if key not in started:
            yield from visit(key)
