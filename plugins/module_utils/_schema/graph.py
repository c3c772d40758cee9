"""What the references between resources imply: who depends on whom, and so in which order things can be done."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from .._services.kind import Kind
from .fields import Field
from .reference_fields import OnDelete, Parent, Reference
from .resource import Resource


@dataclass(frozen=True)
class Link:
    """Objects of `child` point to another object through `reference`."""

    child: type[Resource]
    reference: Reference


def parent_of(resource: type[Resource]) -> Parent:
    return next(field for field in resource.fields if isinstance(field, Parent))


def references_in(fields: Iterable[Field]) -> Iterator[Reference]:
    """Also those inside lists and dictionaries."""
    for field in fields:
        if isinstance(field, Reference):
            yield field
        yield from references_in(field.parts())


class Graph:
    def __init__(self, resources: Sequence[type[Resource]]) -> None:
        self.resources = resources
        self.by_module = {resource.module: resource for resource in resources}
        # The resource that makes and deletes the objects of each kind.
        self.by_kind = {resource.kind: resource for resource in resources if not resource.only_updates}
        # The same, also for the variant of a kind that a module has which only acts on existing objects.
        self.by_label = {(kind.service, kind.label): resource for kind, resource in self.by_kind.items()}
        self._links: dict[Kind, list[Link]] = {}

    def acts_on_another(self, resource: type[Resource]) -> bool:
        """Whether its object is another module's, as that of a server's action is."""
        return resource.only_updates and (resource.kind.service, resource.kind.label) in self.by_label

    def links_to(self, kind: Kind) -> list[Link]:
        """The references that matter when an object of this kind is deleted."""
        if kind not in self._links:
            self._links[kind] = [
                Link(resource, reference)
                for resource in self.resources
                for reference in references_in(resource.fields)
                if reference.to is kind and reference.on_delete is not OnDelete.KEEP
            ]
        return self._links[kind]

    def affected_by_deleting(self, kind: Kind) -> list[type[Resource]]:
        """The resources whose objects can block such a deletion, or go with it."""
        found: dict[type[Resource], None] = {}
        waiting = [kind]
        while waiting:
            for link in self.links_to(waiting.pop()):
                goes_along = link.reference.on_delete in (OnDelete.CASCADE, OnDelete.CASCADE_IF_ASKED)
                if goes_along and link.child not in found:
                    waiting.append(link.child.kind)
                found[link.child] = None
        return list(found)
