"""Describes a deletion and its fallout as the plain data that the guards judge."""

from __future__ import annotations

from ..._engine.fallout import Fallout
from ..._schema.fallout import Affected, Fate
from ..._schema.graph import Graph
from ..._schema.marks import part_mark_of
from ..._schema.resource import Resource
from ..._services.kind import Key, Phase
from . import links
from .consent import consent_name
from .guards import Casualty, Deletion


def deletion_of(resource: Resource, graph: Graph, fallout: Fallout, sets: list[str], asked_by: str | None) -> Deletion:
    """`sets` are those of the object that is deleted."""
    served = next((one.key for one in fallout.having(Fate.SERVED)), None)
    target = _casualty(resource, graph, Affected(fallout.kind, fallout.target, Fate.DELETED), sets, served)
    holder = fallout.key if target.holds_data else None
    others = (
        _casualty(resource, graph, one, None, holder if one.part_of == fallout.key else None)
        for one in fallout.affected.values()
        if not _is_leaving(one, resource.store.operation.project_id)
    )
    return Deletion(target, tuple(others), asked_by, is_a_replacement=fallout.is_replaced)


def _is_leaving(one: Affected, project_id: str) -> bool:
    return one.fate is Fate.BLOCKING and (
        one.kind.phase(one.obj) is Phase.DELETING or one.kind.is_removed_by_a_service(one.obj, project_id)
    )


def _casualty(resource: Resource, graph: Graph, one: Affected, sets: list[str] | None, holder: Key | None) -> Casualty:
    declared = graph.by_kind.get(one.kind)
    if declared is None or one.fate not in (Fate.DELETED, Fate.CUT_OFF):
        return Casualty(one.key, str(one), one.kind.label, one.fate)
    other, part = resource.other(declared), part_mark_of(one.obj)
    owner = part and graph.by_module.get(part.owner_module)
    is_kept = sets is None and any(not mark.set_name for mark in links.marks_of(other, graph, one.obj))
    return Casualty(
        key=one.key,
        words=one.kind.describe(one.obj),
        module=declared.module,
        fate=one.fate,
        name=consent_name(one.kind, one.obj.get("name") or ""),
        sets=tuple(links.sets_of(other, graph, one.obj) if sets is None else sets),
        is_foreign=resource.store.is_foreign(one.kind, one.obj),
        is_kept=is_kept,
        holds_data=declared.holds_data,
        needs_no_mark=one.needs_no_mark,
        part_of=one.part_of or (owner.kind.key(part.owner_id) if part and owner else None),
        covered_by=holder,
    )
