"""The points at which whoever runs the engine has a say. An ordinary task has none to add, and a set has."""

from __future__ import annotations

from collections.abc import Callable

from .._schema.plan import Plan
from .._schema.resource import Resource
from .._services.kind import Key, Kind, Obj
from .fallout import Fallout
from .finding import find
from .outcome import ChangeRecord


class Supervisor:
    awaits_blockers = True  # False: `vet_deletion` judges them, so the engine neither waits for them nor refuses
    retires_predecessors = False  # True: it deletes them itself, later, for a resource that is `ReplacedByANamesake`

    def __init__(self, record: Callable[[ChangeRecord], None] = lambda _change: None) -> None:
        """`record` gets the change as a failed one before the first write, since the task may be killed at any time."""
        self.record = record

    def find(self, resource: Resource) -> Obj | None:
        """The object that the task is about. It may refuse it."""
        return find(resource)

    def owns(self, obj: Obj) -> bool:
        """Whether the task's object was made for this work, which may then make it again if it has never run."""
        return False

    def knows(self, kind: Kind, obj: Obj) -> bool:
        """Whether other work accounts for a namesake that is seen after a creation, so that it is no twin."""
        return False

    def give_up(self, keys: list[Key]) -> None:
        """The task is about to delete what it has just made, for the sake of a twin."""

    def take_twin(self, resource: Resource, twin: Obj) -> None:
        """The task goes on with an object that another run has just made. It may refuse that."""

    def vet_deletion(self, resource: Resource, fallout: Fallout) -> None:
        """Before the first write of a deletion or a replacement. It may refuse that."""

    def begin(self, resource: Resource, plan: Plan) -> None:
        """After all checks, and before the first write."""
