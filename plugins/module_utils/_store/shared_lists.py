"""Lets the threads of a set's run share short lists, such as a project's trunks and floating IPs."""

from __future__ import annotations

import math
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import Future
from dataclasses import dataclass, field

from .._cloud.operation import Operation
from .._services.kind import Kind, Obj, Visibility
from .live import Reader

_Question = tuple[Kind, Visibility]
_GATHERING_SECONDS = 1.0
_MOST_NAMES = 10  # in one URL


@dataclass
class _Round:
    names: list[str] = field(default_factory=list)
    is_full: threading.Event = field(default_factory=threading.Event)
    answer: Future[list[Obj]] = field(default_factory=Future)


class SharedLists:
    def __init__(self, creations: Counter[Kind], threads: int) -> None:
        """`creations` are those that the run has before it."""
        self._creations, self._most_names = creations, min(threads, _MOST_NAMES)
        self._rounds: dict[Kind, _Round] = {}
        self._mutex = threading.Lock()
        self.locks: dict[_Question, threading.Lock] = defaultdict(threading.Lock)
        self.answers: dict[_Question, tuple[float, list[Obj]]] = {}  # each with the time at which it was asked

    def named(self, operation: Operation, kind: Kind, name: str) -> list[Obj]:
        """Each job looks for a twin of its new object. Those that do so at about one time ask in one request."""
        with self._mutex:
            this_round = self._rounds.setdefault(kind, _Round())
            this_round.names.append(name)
            self._creations[kind] -= 1
            is_first = len(this_round.names) == 1
            if len(this_round.names) >= self._most_names or self._creations[kind] <= 0:
                self._rounds.pop(kind).is_full.set()
        if is_first:
            this_round.is_full.wait(_GATHERING_SECONDS)
            with self._mutex:
                if self._rounds.get(kind) is this_round:
                    del self._rounds[kind]
            try:
                this_round.answer.set_result(kind.list_all(operation, {}, Visibility.OWN, {"name": this_round.names}))
            except Exception as error:
                this_round.answer.set_exception(error)
        return this_round.answer.result()


class SharingReader(Reader):
    """For one job. It takes another job's list only if that was asked for after this job began, and so is as fresh."""

    def __init__(self, shared: SharedLists, slack: float) -> None:
        """`slack` is how many seconds earlier a list may have been asked for, where the job follows no other."""
        self._shared, self._began = shared, time.monotonic() - slack
        self._asked: set[_Question] = set()

    def list_all(
        self, operation: Operation, kind: Kind, query: Obj, visibility: Visibility, parameters: Obj | None
    ) -> list[Obj]:
        is_by_name = "name" in query and visibility is Visibility.OWN and not parameters
        if is_by_name and operation.written and kind.lists_several_names:
            return self._shared.named(operation, kind, query["name"])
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
