"""The objects that a task's object refers to, for the picture of a plan. It makes no request."""

from __future__ import annotations

from .._schema.fallout import Subject
from .._schema.graph import Graph, references_in
from .._schema.resource import Resource
from .._services.kind import Key, Kind
from .._store.lookup import looks_like_an_id
from .outcome import Outcome


def referred_to(resource: Resource, outcome: Outcome, graph: Graph) -> dict[Key, Subject | None]:
    """None for one whose name is not known, and for what every project has, such as a flavor."""
    found: dict[Key, Subject | None] = {}

    def add(kind: Kind, object_id: str, typed: str | None = None) -> None:
        name = resource.lookup.labels.get(kind.key(object_id)) or typed
        is_shown = name and not looks_like_an_id(kind, name) and (kind.project_key or not kind.is_shared)
        module = graph.by_kind[kind].module if kind in graph.by_kind else kind.label
        found[kind.key(object_id)] = Subject(module, name, object_id) if is_shown else None

    for obj in filter(None, (outcome.found, outcome.object)):
        for reference in (one for one in references_in(resource.fields) if one.stores == "id" and not one.is_mirror):
            for value in resource.kind.values_of(obj, reference.wire):
                if value and isinstance(value, str):
                    add(reference.to, value)
    for (kind, typed), keys in resource.lookup.meanings.items():
        for key in keys:
            add(kind, key.id, typed)
    return found
