"""Carries out the turns of a roll."""

from __future__ import annotations

import contextlib
import dataclasses
from collections import defaultdict
from collections.abc import Callable

from ..._cloud.errors import Failure
from ..._cloud.operation import Operation
from ..._engine.outcome import ChangeRecord
from ..._services import nova
from ..._services.kind import Obj
from ..._store.live import LiveStore
from . import traffic
from .entries import TheSet
from .roll import Roll, Turn
from .work import Work


class RollRun:
    """Its writes pass no gate. They go only to the members that lead to a server whose disruption the plan holds."""

    def __init__(self, roll: Roll, the_set: TheSet, record: Callable[[ChangeRecord], None]) -> None:
        self.returns: list[ChangeRecord] = []
        self._roll, self._set, self._record = roll, the_set, record
        self._taken: dict[Turn, list[Obj]] = defaultdict(list)

    def take_out(self, turn: Turn, operation: Operation, server: Obj) -> None:
        """The pools are read now, since a member may have joined one since the plan."""
        store = LiveStore(operation)
        members = traffic.all_members(store) if self._roll.sees_members else []
        for member in traffic.leading_to(store, server, [one for one in members if one["admin_state_up"]]):
            self._taken[turn].append(member)
            traffic.take_out(store, member, self._set, turn.server_name)

    def note(self, turn: Turn, work: Work) -> None:
        """After the turn's job. If that has failed and left the server as it was, its members need not stay out."""
        paused = sorted(map(traffic.subject_of, self._taken[turn]), key=lambda one: str(one.name))
        work.amend(paused=tuple(paused))
        if not (work.outcome.error and work.outcome.found and self._taken[turn]):
            return
        operation = work.resource.store.operation
        operation.deadline.restart()
        with contextlib.suppress(Failure):  # the job's failure matters more, and the next run enables them
            store = LiveStore(operation)
            if (server := store.get(nova.SERVER, work.outcome.found)) and nova.SERVER.state(server) == "ACTIVE":
                traffic.put_back(store, self._taken[turn], self._set, awaits_health=False)

    def end(self, turn: Turn, operation: Operation, server: Obj | None) -> None:
        members = list({member["id"]: member for member in (*turn.resumed, *self._taken[turn])}.values())
        awaits_health = self._set.waits_for_health and server is not None and server["status"] == "ACTIVE"
        has_failed = True
        try:
            traffic.put_back(LiveStore(operation), members, self._set, awaits_health=awaits_health)
            has_failed = False
        finally:
            for member in turn.resumed:
                change = dataclasses.replace(self._roll.return_of(member), has_failed=has_failed)
                self.returns.append(change)
                self._record(change)
