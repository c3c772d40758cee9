"""How the use of each quota rises and falls over a run. These are pure functions of plain data."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple


class Quota(NamedTuple):
    service: str
    name: str  # as the service has it
    scope: str = ""  # the id of the object that it is counted in, as a zone, if that is not the whole project


class Move(NamedTuple):
    job: Hashable
    quota: Quota
    amount: int  # negative where it frees some
    is_checked: bool = True  # False: the service counts it, and never refuses it


@dataclass
class Course:
    """Each figure counts from the use at the start."""

    net: int = 0
    peak: int | None = None  # the highest at which the service checks it. None: it never does.
    gross: int = 0  # as if all that takes some came before all that frees some


def courses(moves: Iterable[Move]) -> dict[Quota, Course]:
    """A service checks only when something asks for more, and then also if as much has just been freed."""
    found: dict[Quota, Course] = defaultdict(Course)
    for move in moves:
        course = found[move.quota]
        course.net += move.amount
        if move.amount > 0:
            course.gross += move.amount
        if move.amount > 0 and move.is_checked:
            course.peak = course.net if course.peak is None else max(course.peak, course.net)
    return dict(found)


def waits(moves: Iterable[Move], tight: Collection[Quota]) -> Iterator[tuple[Any, Any]]:
    """Pairs of a job and an earlier one that it must follow, so that no check of a tight quota sees more than the peak.

    What takes some follows what frees some. What takes some unchecked also follows the checks.
    """
    freeing: dict[Quota, dict[Hashable, None]] = defaultdict(dict)
    checked: dict[Quota, dict[Hashable, None]] = defaultdict(dict)
    for job, quota, amount, is_checked in (move for move in moves if move.quota in tight):
        if amount > 0:
            earlier = (*freeing[quota], *(() if is_checked else checked[quota]))
            yield from ((job, other) for other in earlier if other != job)
        if amount < 0 or is_checked:
            (freeing if amount < 0 else checked)[quota][job] = None
