"""Forks that may ask for the same object take turns, so that it is created once.

An object's place is its project and then its region. A task locks the narrowest place that it is sure of, and holds
a shared lock on each wider one. So a task that knows neither waits for all others that ask for the same identity.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from .._cloud.operation import Operation
from .._cloud.run_folder import Cache, digest
from .._cloud.waiting import Deadline


def place_of(operation: Operation) -> list[str]:
    """The project's id also stands for the cloud, whose Keystone may have several addresses."""
    if not operation.project_id:
        return []
    region = operation.connection.profile.region_of_all_services
    return [operation.project_id, region] if region else [operation.project_id]


@contextmanager
def turn(cache: Cache, identity: object, place: Sequence[str], deadline: Deadline) -> Iterator[None]:
    """A task whose identity is None only reads, and waits for nobody."""
    with ExitStack() as locks:
        for depth in range(0 if identity is None else len(place) + 1):
            name = f"turn-{digest(identity, place[:depth])}"
            what = "another host's task on the same object"
            locks.enter_context(cache.lock(name, deadline, what, shared=depth < len(place)))
        yield
