"""The objects that refer to one that is to be deleted: those that block that, and those that go with it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from .._cloud.endpoints import NotInCatalog
from .._cloud.errors import Refused
from .._schema.graph import Graph, Link
from .._schema.reference_fields import OnDelete
from .._schema.resource import Resource
from .._schema.spellings import first_few
from .._services.kind import Keeper, Kind, NotOffered, Obj, Visibility


@dataclass(frozen=True)
class Dependent:
    link: Link
    obj: Obj

    @property
    def kind(self) -> Kind:
        return self.link.child.kind


def dependents(resource: Resource, graph: Graph, live: Obj) -> list[Dependent]:
    """All that refer to the object in a way that matters, less what a service makes and removes by itself."""
    return [one for link in graph.links_to(resource.kind) for one in _through(resource, link, live)]


def blockers(resource: Resource, graph: Graph, live: Obj) -> list[Dependent]:
    blocking = (OnDelete.BLOCK, *(() if resource.cascades else (OnDelete.CASCADE_IF_ASKED,)))
    links = [link for link in graph.links_to(resource.kind) if link.reference.on_delete in blocking]
    return [one for link in links if link.reference.blocks(live) for one in _through(resource, link, live)]


def going_along(resource: Resource, graph: Graph, live: Obj) -> list[Dependent]:
    """What the service deletes with the object, and with those in turn."""
    cascading = (OnDelete.CASCADE, *((OnDelete.CASCADE_IF_ASKED,) if resource.cascades else ()))
    found: dict[tuple[Kind, str], Dependent] = {}

    def visit(kind: Kind, parent: Obj) -> None:
        resource.lookup.remember(kind, parent)
        for link in graph.links_to(kind):
            for one in _through(resource, link, parent) if link.reference.on_delete in cascading else ():
                if found.setdefault((one.kind, one.obj["id"]), one) is one:
                    visit(one.kind, one.obj)

    visit(resource.kind, live)
    return list(found.values())


def unlinked(resource: Resource, graph: Graph, live: Obj) -> list[Dependent]:
    links = [link for link in graph.links_to(resource.kind) if link.reference.on_delete is OnDelete.UNLINK]
    return [one for link in links for one in _through(resource, link, live)]


def describe_all(objects: list[Dependent]) -> str:
    return first_few([one.kind.describe(one.obj) for one in objects])


def _through(resource: Resource, link: Link, parent: Obj) -> Iterator[Dependent]:
    kind, reference = link.child.kind, link.reference
    try:
        objects = resource.store.list_all(kind, {reference.wire: parent[reference.stores]}, Visibility.VISIBLE)
    except (NotInCatalog, NotOffered):
        return
    except Refused as error:
        if error.status == 403 and kind.service is not resource.kind.service:
            return  # this user can have no such objects
        raise
    yield from (Dependent(link, obj) for obj in objects if kind.keeper(obj) is not Keeper.SERVICE)
