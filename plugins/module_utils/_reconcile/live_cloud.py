"""Reads, writes and waits on the real cloud, for any kind of object."""

from __future__ import annotations

import itertools
from collections.abc import Callable
from typing import Any, TypeVar

from .._cloud.errors import CloudError, Failure, Refused, doing
from .._cloud.operation import Operation
from .._cloud.retry import backoff
from .._cloud.waiting import Wait
from .._services.kind import Conflict, Kind, Obj, Phase, Reach
from .unknown import holds_unknown

IN_USE_SECONDS = 4.0  # how long a conflict that may be permanent is retried
UNDO_SECONDS = 15.0  # Cinder and Manila mark a deletion at once, so an object still ready by then has been put back
MESSAGE_SECONDS = 1.0  # a user message can follow the error state that it explains

T = TypeVar("T")
# What a task tells later dry-run tasks. A planned change has where, kind, id, and the object or None for a deletion.
# A real change has kind, id and `outdates`, the object's name.
Note = dict[str, Any]


class Stale(CloudError):
    """The object has changed since it was read, so the plan must be made again."""


def sentence(text: str) -> str:
    return text[0].upper() + text[1:]


class LiveCloud:
    def __init__(self, operation: Operation) -> None:
        self.operation = operation
        self.last_seen: dict[str, Obj | None] = {}  # by id, so that a failed wait can still return its object
        self.new_notes: list[Note] = []
        self._guards: dict[str, Obj] = {}

    def list_all(self, kind: Kind, query: Obj, reach: Reach = Reach.OWN, parameters: Obj | None = None) -> list[Obj]:
        """The objects whose fields equal the query's. `parameters` go to the server unchecked."""
        if holds_unknown(query):
            return []
        with doing(f"list {kind.label}s"):
            return self._matching(kind, kind.list_all(self.operation, query, reach, parameters), query, reach)

    def get(self, kind: Kind, known: Obj) -> Obj | None:
        if holds_unknown([known.get(key) for key in ("id", *kind.path_keys)]):
            return None
        with doing(f"read {kind.label} {known['id']}"):
            obj = kind.get(self.operation, known)
        self.last_seen[known["id"]] = obj = obj if obj and kind.phase(obj) is not Phase.GONE else None
        return obj

    def embedded(self, kind: Kind, objects: list[Obj], query: Obj) -> list[Obj]:
        """Objects that came inside another one, as `list_all` would give them for this query."""
        return objects

    def details(self, kind: Kind, obj: Obj) -> Obj:
        with doing(f"read {kind.describe(obj)}"):
            return kind.details(self.operation, obj)

    def is_foreign(self, kind: Kind, obj: Obj) -> bool:
        return kind.owner(obj) not in (None, self.operation.project_id)

    def create(self, kind: Kind, body: Obj, predict: Callable[[], Obj] = dict) -> Obj:
        """`predict` gives the fields that the new object will have beyond `body`. Only a dry run needs them."""
        return self._write(kind, body, lambda: kind.create(self.operation, body), sent=body)

    def update(self, kind: Kind, obj: Obj, fields: Obj) -> Obj | None:
        return self._write(kind, obj, lambda: kind.update(self.operation, obj, fields), sent=fields)

    def call(self, kind: Kind, obj: Obj, method: str, suffix: str, body: Obj | None = None, **options: Any) -> None:
        self._write(kind, obj, lambda: kind.call(self.operation, obj, method, suffix, body, **options), sent=body)

    def delete(self, kind: Kind, obj: Obj, query: Obj | None = None) -> None:
        while True:
            try:
                return self._write(kind, obj, lambda: kind.delete(self.operation, obj, query), sent=None)
            except Refused as error:
                if error.status != 404:
                    raise
                return None
            except Stale:
                current = self.get(kind, obj)
                if current is None or kind.phase(current) is Phase.DELETING or self.settle(kind, current) is None:
                    return None

    def expect(self, kind: Kind, obj: Obj, fields: Obj) -> Obj:
        """Say what a write will change. A dry run takes that for the outcome; a real one reads the outcome."""
        return obj

    def outdate_notes(self, kind: Kind, obj: Obj) -> None:
        """A play may mix real tasks with `check_mode: true`, and what happened counts over what was planned."""
        self.new_notes.append({"kind": kind.label, "id": obj["id"], "outdates": obj.get("name") or None})

    def settle(self, kind: Kind, obj: Obj) -> Obj | None:
        """Wait until the object is ready, failed or gone."""
        wait = Wait(self.operation.deadline, kind.describe(obj))
        current: Obj | None = obj
        while current and kind.phase(current) in (Phase.BUSY, Phase.DELETING):
            wait.pause(kind.state(current))
            current = self.get(kind, current)
        return current

    def await_ready(self, kind: Kind, obj: Obj) -> Obj:
        current = self.settle(kind, obj)
        if current is None:
            raise Failure(sentence(f"{kind.describe(obj)} disappeared while the task waited for it."))
        if kind.phase(current) is Phase.FAILED:
            raise self.failure(kind, current, f"is in state {kind.state(current)}")
        return current

    def await_outcome(self, kind: Kind, obj: Obj, *, is_current: bool) -> Obj:
        """Wait for what a write has started. `is_current` says that `obj` is that write's reply."""
        if kind.writes_lock_the_guard and kind.guard:
            self._await_guard(kind, obj)
            is_current = False
        current = obj if is_current else self.get(kind, obj)
        if current is None:
            raise Failure(sentence(f"{kind.describe(obj)} disappeared while the task changed it."))
        return self.await_ready(kind, current)

    def await_gone(self, kind: Kind, obj: Obj) -> None:
        wait = Wait(self.operation.deadline, f"{kind.describe(obj)} to go")
        # The first polls may still show the error state that the object had before.
        old_state: str | None = kind.state(obj)
        had_begun = False
        while current := self.get(kind, obj):
            phase = kind.phase(current)
            had_begun |= phase is Phase.DELETING
            if kind.state(current) != old_state or wait.elapsed > IN_USE_SECONDS:
                old_state = None
            was_undone = phase is Phase.READY and (had_begun or (kind.keeps_reasons and wait.elapsed > UNDO_SECONDS))
            if was_undone or (phase is Phase.FAILED and old_state is None):
                raise self.failure(kind, current, f"was not deleted: it is in state {kind.state(current)}")
            wait.pause(kind.state(current))
        if kind.writes_lock_the_guard:
            self._await_guard(kind, obj)

    def failure(self, kind: Kind, obj: Obj, what_happened: str, *, this_task_only: bool = False) -> Failure:
        """A failure that the service reported by a state, with its reason if it has left one."""
        wait = Wait(self.operation.deadline, "a reason")
        reason = None
        try:
            while not (reason := kind.explain(self.operation, obj, this_task_only=this_task_only)):
                if not kind.keeps_reasons or not self.operation.written or wait.elapsed > MESSAGE_SECONDS:
                    break
                wait.pause("none yet")
        except Failure:
            pass  # the failure itself matters more than the trouble of explaining it
        requests = self.operation.write_request_ids
        request = f" (request {requests[-1]})" if requests else ""
        says = f" {kind.service.name} says: {reason.rstrip('. ')}." if reason else ""
        return Failure(sentence(f"{kind.describe(obj)} {what_happened}{request}.{says}"))

    def _matching(self, kind: Kind, objects: list[Obj], query: Obj, reach: Reach) -> list[Obj]:
        return [
            obj
            for obj in objects
            if all(kind.matches(obj, key, value) for key, value in query.items())
            and kind.phase(obj) is not Phase.GONE
            and not (reach is Reach.OWN and self.is_foreign(kind, obj))
        ]

    def _write(self, kind: Kind, obj: Obj, send: Callable[[], T], sent: Any) -> T:
        if holds_unknown(sent):
            raise Failure("This task runs for real, but uses a value that a dry run has only planned.")
        wait = Wait(self.operation.deadline, f"{kind.service.name} to accept the request")
        unsure_since = None
        for attempt in itertools.count():
            self._await_guard(kind, obj)
            try:
                return send()
            except Refused as error:
                conflict = kind.conflict(error)
                if error.status == 412 or (conflict and "id" in obj and self._has_moved_on(kind, obj)):
                    raise Stale(error.args[0]) from error
                if conflict is Conflict.UNSURE and unsure_since is None:
                    unsure_since = wait.elapsed
                gave_up = unsure_since is not None and wait.elapsed - unsure_since > IN_USE_SECONDS
                if conflict is None or gave_up or self.operation.deadline.remaining <= 0:
                    raise
                wait.pause(error.text, backoff(min(attempt, 3)))
        raise AssertionError("count() has no end")

    def _has_moved_on(self, kind: Kind, obj: Obj) -> bool:
        current = self.get(kind, obj)
        return current is None or kind.phase(current) in (Phase.BUSY, Phase.DELETING)

    def _await_guard(self, kind: Kind, obj: Obj) -> None:
        """Wait for the outermost parent that a write depends on. If that is gone, the write itself will say so."""
        guard: Obj | None = obj
        guard_kind = kind
        while guard and guard_kind.guard and (guard_kind is kind or kind.writes_lock_the_guard):
            key, guard_kind = guard_kind.guard
            guard_id = guard[key]
            # A parent in between is only the way to the outermost one, and that does not change.
            is_between = kind.writes_lock_the_guard and guard_kind.guard is not None
            guard = (is_between and self._guards.get(guard_id)) or self.get(guard_kind, {"id": guard_id})
            if guard:
                self._guards[guard_id] = guard
        guard = self.settle(guard_kind, guard) if guard and guard_kind is not kind else None
        # The child of a failed volume or share can still be changed or removed.
        if guard and guard_kind.phase(guard) is Phase.FAILED and (kind.writes_lock_the_guard or "id" not in obj):
            problem = f"is in state {guard_kind.state(guard)}, so its {kind.label} cannot be changed"
            raise self.failure(guard_kind, guard, problem)
