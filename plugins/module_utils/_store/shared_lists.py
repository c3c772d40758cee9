"""Lets the threads of a set's run share short lists, such as a project's trunks and floating IPs."""

from __future__ import annotations

import math
import threading
import time
from collections import defaultdict

from .._cloud.operation import Operation
from .._services.kind import Kind, Obj, Visibility
from .live import Reader

_Question = tuple[Kind, Visibility]


class SharedLists:
    def __init__(self) -> None:
        self.locks: dict[_Question, threading.Lock] = defaultdict(threading.Lock)
        self.answers: dict[_Question, tuple[float, list[Obj]]] = {}  # each with the time at which it was asked


class SharingReader(Reader):
    """For one job. It takes another job's list only if that was asked for after this job began, and so is as fresh."""

    def __init__(self, shared: SharedLists, slack: float) -> None:
        """`slack` is how many seconds earlier a list may have been asked for, where the job follows no other."""
        self._shared, self._began = shared, time.monotonic() - slack
        self._asked: set[_Question] = set()

    def list_all(
        self, operation: Operation, kind: Kind, query: Obj, visibility: Visibility, parameters: Obj | None
    ) -> list[Obj]:
        question = (kind, visibility)
        # An administrator's list may hold every project's objects.
        is_whole = not kind.narrowing(query) or (kind.is_scarce and not operation.login.is_admin)
        if parameters or not is_whole or operation.written or question in self._asked:
            return super().list_all(operation, kind, query, visibility, parameters)
        self._asked.add(question)
        with self._shared.locks[question]:
            asked_at, objects = self._shared.answers.get(question, (-math.inf, []))
            if asked_at < self._began:
                asked_at, objects = time.monotonic(), super().list_all(operation, kind, {}, visibility, None)
                self._shared.answers[question] = asked_at, objects
        return objects
