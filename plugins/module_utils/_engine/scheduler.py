"""Runs steps in threads, each after those that it must follow."""

from __future__ import annotations

import queue
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Mapping
from graphlib import TopologicalSorter
from typing import TypeVar

T = TypeVar("T")


def run_in_order(
    follows: Mapping[T, Collection[T]],
    work: Callable[[T], None],
    parallelism: int,
    lane: Callable[[T], Hashable | None] = lambda _step: None,
) -> None:
    """Steps of one lane run one at a time.

    If `work` raises, no further step starts, and the error is raised once the running ones have ended. An interruption
    is raised at once: the threads are daemons, and end with the process.
    """
    sorter = TopologicalSorter(follows)
    sorter.prepare()
    ready: deque[T] = deque()
    behind: dict[Hashable, deque[T]] = defaultdict(deque)  # for each busy lane, the steps that wait for it
    ended: queue.SimpleQueue[tuple[T, Exception | None]] = queue.SimpleQueue()
    running, first_error = 0, None

    def run(step: T) -> None:
        try:
            work(step)
        except Exception as error:
            ended.put((step, error))
        else:
            ended.put((step, None))

    while sorter.is_active() and (running or not first_error):
        for step in sorter.get_ready():
            if (key := lane(step)) is not None and key in behind:
                behind[key].append(step)
            else:
                ready.append(step)
                if key is not None:
                    behind[key] = deque()
        while ready and running < parallelism and not first_error:
            threading.Thread(target=run, args=(ready.popleft(),), daemon=True).start()
            running += 1
        step, error = ended.get()
        running, first_error = running - 1, first_error or error
        sorter.done(step)
        if (key := lane(step)) is not None:
            if behind[key]:
                ready.append(behind[key].popleft())
            else:
                del behind[key]
    if first_error:
        raise first_error
