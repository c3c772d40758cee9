"""Puts the turns of a roll into a set's order. These are pure functions of plain data, and make no request."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from .order import Bond, Edges, JobT, ancestors, bind, descendants


def with_turns(edges: Edges[JobT], ends: Mapping[JobT, JobT], serial: int, first: Collection[JobT]) -> Edges[JobT]:
    """At most `serial` turns are open at a time. No edge that is added makes a circle.

    `ends` has, for each job that opens a turn, the node that closes it, in the order that is wished for. A turn closes
    after all that builds on its job, such as the attachment of a volume, unless that needs a later turn. `first` are
    the jobs that go before any turn, if they need none.
    """
    edges = {job: dict(earlier) for job, earlier in edges.items()}
    earlier_turns = {job: ancestors(edges, [job]).intersection(ends) - {job} for job in ends}
    turns: list[JobT] = []
    while len(turns) < len(ends):
        done = set(turns)
        turns.append(next(job for job in ends if job not in done and earlier_turns[job] <= done))
    independent = set(first) - descendants(edges, turns)
    for place, job in enumerate(turns):
        edges[ends[job]] = {job: Bond.NEED}
        before = [*earlier_turns[job], *turns[max(place - serial, 0) : max(place - serial + 1, 0)]]
        for other in (*(ends[one] for one in before), *(independent if place < serial else ())):
            bind(edges, job, other, Bond.PREFERENCE)
    opening_or_closing = {*turns, *ends.values()}
    for job in turns:
        later = descendants(edges, [ends[job]])
        for other in descendants(edges, [job]) - later - opening_or_closing:
            bind(edges, ends[job], other, Bond.USE)
    return edges
