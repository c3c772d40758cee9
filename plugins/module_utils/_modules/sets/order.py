"""The order of a set's changes. These are pure functions of plain data, and make no request."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import TypeVar

from ..._services.claims import Claim
from ..._services.kind import Key

JobT = TypeVar("JobT", bound=Hashable)


class Bond(IntEnum):
    """Why one job follows another, from the strongest reason to the weakest. In a circle the weakest gives way."""

    NEED = 0  # it refers to what the other makes
    CLAIM = 1  # it takes what the other frees
    CARRIER = 2  # it deletes the object that carries the other's mark
    BLOCKER = 3  # it deletes what is in use until the other has run
    USE = 4  # it removes what the other stops using, or would take the other's object along
    PREFERENCE = 5

    @property
    def can_give_way(self) -> bool:
        return self > Bond.CLAIM


Edges = dict[JobT, dict[JobT, Bond]]  # for each job, those that come before it


@dataclass(frozen=True)
class Footprint:
    """What one job does, as far as that matters to others."""

    own: Key | None = None  # the object that it changes or deletes
    touches: frozenset[Key] = frozenset()  # all that it makes, changes or deletes
    frees: frozenset[Claim] = frozenset()
    takes: frozenset[Claim] = frozenset()
    drops: frozenset[Claim] = frozenset()  # what its objects stop relying on
    withdraws: frozenset[Claim] = frozenset()  # what its objects stop providing
    waits_for: frozenset[Key] = frozenset()  # the objects that stand in its deletion's way
    sweeps: frozenset[Key] = frozenset()  # those that its deletion would take along or cut off
    carriers: frozenset[Key] = frozenset()  # those that hold the mark of what it deletes
    replaces: bool = False  # a new object takes the place of its own
    wants: frozenset[Key] = frozenset()  # what it names and could not have, perhaps because another holds that


class Circle(Exception):
    def __init__(self, jobs: Sequence[Hashable]) -> None:
        self.jobs = jobs


def bind(edges: Edges[JobT], later: JobT, earlier: JobT, bond: Bond) -> None:
    if later != earlier:
        edges[later][earlier] = min(bond, edges[later].get(earlier, bond))


def edges_between(footprints: Mapping[JobT, Footprint]) -> Edges[JobT]:
    """Whatever frees something comes before whatever takes it, and whatever uses something before its removal."""

    def index(terms: Callable[[Footprint], Iterable[Hashable]]) -> dict[Hashable, list[JobT]]:
        jobs: dict[Hashable, list[JobT]] = defaultdict(list)
        for job, footprint in footprints.items():
            for term in terms(footprint):
                jobs[term].append(job)
        return jobs

    owning, touching = index(lambda one: [one.own]), index(lambda one: one.touches)
    dropping, releasing = index(lambda one: one.drops), index(lambda one: {claim.scope for claim in one.frees})
    freeing: dict[Hashable, list[tuple[Claim, JobT]]] = defaultdict(list)
    for job, footprint in footprints.items():
        for claim in footprint.frees:
            freeing[claim.what, claim.scope].append((claim, job))

    edges: Edges[JobT] = {job: {} for job in footprints}
    for job, footprint in footprints.items():
        for claim in footprint.takes:
            for freed, other in freeing.get((claim.what, claim.scope), ()):
                if freed.overlaps(claim):
                    bind(edges, job, other, Bond.CLAIM if claim.is_exclusive else Bond.USE)
        for terms, jobs, bond in (
            (footprint.wants, releasing, Bond.BLOCKER),
            (footprint.waits_for - footprint.carriers, touching, Bond.BLOCKER),
            (footprint.withdraws, dropping, Bond.USE),
            (footprint.sweeps, owning, Bond.USE),
        ):
            for other in (other for term in terms for other in jobs.get(term, ())):
                bind(edges, job, other, bond)
    for job, footprint in footprints.items():
        carrying = {other for key in footprint.carriers for other in owning.get(key, ())}
        # A roll that stops halfway should leave the servers that it has not reached in their group.
        replacing = (
            [other for other in footprints if other in carrying and footprints[other].replaces] if carrying else []
        )
        for other in replacing[:-1]:
            bind(edges, job, other, Bond.PREFERENCE)
        for other in carrying.difference(replacing[:-1]):
            if edges[job].get(other, Bond.PREFERENCE).can_give_way:
                edges[job].pop(other, None)
            bind(edges, other, job, Bond.CARRIER)
    return edges


def in_order(edges: Edges[JobT]) -> tuple[list[JobT], Edges[JobT]]:
    """The jobs, each after those that it follows, and the edges less those that gave way. Ties go as listed."""
    kept = {job: dict(earlier) for job, earlier in edges.items()}
    while True:
        sorter: TopologicalSorter[JobT] = TopologicalSorter(dict.fromkeys(kept, ()))
        for job, earlier in kept.items():
            sorter.add(job, *earlier)
        try:
            return list(sorter.static_order()), kept
        except CycleError as error:
            circle: list[JobT] = error.args[1]
        first, second = max(pairwise(circle), key=lambda pair: kept[pair[1]][pair[0]])
        if not kept[second][first].can_give_way:
            raise Circle(circle[1:])
        del kept[second][first]


def ancestors(edges: Edges[JobT], jobs: Iterable[JobT]) -> set[JobT]:
    """These jobs, and all that must come before them."""
    found = set(jobs)
    waiting = list(found)
    while waiting:
        news = [job for job in edges[waiting.pop()] if job not in found]
        found.update(news)
        waiting += news
    return found


def descendants(edges: Edges[JobT], jobs: Iterable[JobT]) -> set[JobT]:
    """These jobs, and all that must come after them."""
    backwards: Edges[JobT] = {job: {} for job in edges}
    for job, earlier in edges.items():
        for other, bond in earlier.items():
            backwards[other][job] = bond
    return ancestors(backwards, jobs)


def among(edges: Edges[JobT], jobs: Collection[JobT]) -> Edges[JobT]:
    return {job: {one: bond for one, bond in edges[job].items() if one in jobs} for job in edges if job in jobs}


def as_relied_on(jobs: Iterable[tuple[JobT, Collection[Key], Collection[Key]]]) -> dict[JobT, set[JobT]]:
    """For jobs in the order of the plan, each with what it read and what it touched: whose changes it counted on."""
    last_to_touch: dict[Key, JobT] = {}
    follows = {}
    for job, read, touched in jobs:
        follows[job] = {last_to_touch[key] for key in (*read, *touched) if key in last_to_touch}
        last_to_touch.update(dict.fromkeys(touched, job))
    return follows
