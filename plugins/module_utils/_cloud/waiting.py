"""The task's deadline, and the one way of waiting within it."""

from __future__ import annotations

import time
from collections.abc import Callable

from .errors import Failure

PROGRESS_SECONDS = 10.0


def poll_interval(waited: float) -> float:
    """The docs promise to notice a change within 0.25 s or 20% of the wait, and at most 5 s late."""
    return min(max(0.2, 0.18 * waited), 4.8)


class TimedOut(Failure):
    """The task's `timeout` ran out."""


class Deadline:
    """When the task must end, with the clock that measures it and a place to report long waits."""

    def __init__(
        self,
        seconds: float,
        report: Callable[[str], None] | None = None,
        spent: float = 0.0,
        now: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], None] = time.sleep,
        is_abandoned: Callable[[], bool] = lambda: False,
    ) -> None:
        self.is_abandoned = is_abandoned  # whether the Ansible that started the task has died
        self.seconds = seconds
        self.report = report
        self.now = now
        self.sleep = sleep
        self._end = now() + seconds - spent

    def restart(self) -> None:
        self._end = self.now() + self.seconds

    @property
    def remaining(self) -> float:
        return self._end - self.now()

    @property
    def spent(self) -> float:
        return self.seconds - self.remaining


class Wait:
    """One wait. The caller looks at what it waits for, and calls `pause` between looks."""

    def __init__(self, deadline: Deadline, what: str) -> None:
        self._deadline = deadline
        self._what = what
        self._started = self._last_look = deadline.now()
        self._next_report = self._started + PROGRESS_SECONDS

    @property
    def elapsed(self) -> float:
        return self._deadline.now() - self._started

    def report(self, state: str) -> None:
        if self._deadline.report:
            self._deadline.report(f"Waiting for {self._what}: {state}, {self.elapsed:.0f} s so far")

    def pause(self, state: str, seconds: float | None = None) -> None:
        """Sleep for `seconds`, or until the next poll is due. `state` is what the last look showed."""
        deadline = self._deadline
        if deadline.remaining <= 0:
            raise TimedOut(f"Timed out after {deadline.seconds:g} s waiting for {self._what}; last state: {state}.")
        if seconds is None:
            # Counted from the start of the last look, so that a slow server does not stretch the schedule.
            seconds = self._last_look + poll_interval(self._last_look - self._started) - deadline.now()
        wake = deadline.now() + min(seconds, deadline.remaining)
        while self._next_report <= max(wake, deadline.now()):
            deadline.sleep(max(0.0, self._next_report - deadline.now()))
            self.report(state)
            self._next_report = deadline.now() + PROGRESS_SECONDS
        deadline.sleep(max(0.0, wake - deadline.now()))
        self._last_look = deadline.now()
