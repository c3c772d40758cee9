"""Reads from a job's sketch what it frees, takes and removes, as the plain data that `order` works on."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable

from ..._schema.fallout import Fate
from ..._schema.graph import Graph, references_in
from ..._schema.plan import Action
from ..._services.claims import Claim
from ..._services.kind import Key, Kind, Obj
from ..._store.trace import Effect
from .dry_pass import DryWork
from .order import Footprint
from .survey import Member


def footprint_of(work: DryWork, graph: Graph, named: Collection[Key] = ()) -> Footprint:
    # Ignore this job's updates to objects that will be pruned. Pruning such an object frees all that it holds, so
    # other jobs should wait for the pruning, and not for this job.
    effects = [one for key, one in work.trace.effects.items() if not (one.after and key in work.bindings.doomed)]
    subject = work.outcome.found or work.outcome.object
    own = work.resource.kind.key(subject["id"]) if subject else None
    if own not in work.trace.effects:
        own = None

    def holds(kind: Kind, obj: Obj) -> list[Claim]:
        # A leftover's name matters to nobody: an entry that had it would have found that object.
        has_a_name = work.entry and kind is work.resource.kind and obj.get("name")
        return [*kind.holds(obj), *([Claim("name", kind.key(obj["name"]), is_exclusive=False)] if has_a_name else [])]

    def relies_on(kind: Kind, obj: Obj) -> list[Claim]:
        return [*kind.relies_on(obj), *(Claim("object", key) for key in _referred(graph, kind, obj))]

    def provides(kind: Kind, obj: Obj) -> list[Claim]:
        return [*kind.provides(obj), Claim("object", kind.key(obj["id"]))]

    affected = [(one, fallout.referring.get(one.key)) for fallout in work.fallouts for one in fallout.affected.values()]
    marked_on = work.resource.marked_on
    carrier_ids = work.job.carrier_ids if isinstance(work.job, Member) else []
    return Footprint(
        own=own,
        touches=frozenset(work.trace.effects),
        frees=_lost(effects, holds),
        takes=_lost((Effect(one.kind, one.after, one.before) for one in effects), holds),
        drops=_lost(effects, relies_on),
        withdraws=_lost(effects, provides),
        waits_for=frozenset(one.key for one, _link in affected if one.fate in (Fate.BLOCKING, Fate.USING, Fate.JOINED)),
        sweeps=frozenset(
            one.key
            for one, link in affected
            if one.fate in (Fate.DELETED, Fate.CUT_OFF) and not (link and link.reference.is_mirror)
        ),
        carriers=frozenset(marked_on.carrier.key(one) for one in carrier_ids) if marked_on else frozenset(),
        replaces=work.change.action is Action.REPLACE,
        wants=frozenset(named if work.outcome.error else ()),
    )


def _lost(effects: Iterable[Effect], claims: Callable[[Kind, Obj], list[Claim]]) -> frozenset[Claim]:
    lost: set[Claim] = set()
    for one in effects:
        before, after = (claims(one.kind, obj) if obj else [] for obj in (one.before, one.after))
        lost |= {*before} - {*after}
    return frozenset(lost)


def _referred(graph: Graph, kind: Kind, obj: Obj) -> list[Key]:
    declared = graph.by_kind.get(kind)
    references = (one for one in references_in(declared.fields if declared else ()) if not one.is_mirror)
    return [
        one.to.key(value) for one in references for value in kind.values_of(obj, one.wire) if isinstance(value, str)
    ]
