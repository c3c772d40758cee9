"""Many requests about one object at a time, such as the segments of an upload."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from .operation import Operation
from .waiting import PROGRESS_SECONDS, Wait

ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")


def side_by_side(
    operation: Operation,
    work: Callable[[Operation, ItemT], ResultT],
    items: Sequence[ItemT],
    what: str,
    threads: int = 10,
) -> list[ResultT]:
    """The results, in the order of the items. After a failure no further item is begun. `what` names the items."""
    if len(items) < 2:
        return [work(operation, item) for item in items]
    errors: list[BaseException] = []

    def attempt(item: ItemT) -> ResultT:
        if errors:
            raise errors[0]
        own = operation.sibling()
        try:
            return work(own, item)
        except Exception as error:
            errors.append(error)
            raise
        finally:
            if own.written:
                operation.written = True

    results: list[ResultT] = []
    wait, next_report, pool = Wait(operation.deadline, what), PROGRESS_SECONDS, ThreadPoolExecutor(threads)
    try:
        for result in pool.map(attempt, items):
            results.append(result)
            if wait.elapsed >= next_report:
                wait.report(f"{len(results)} of {len(items)} done")
                next_report = wait.elapsed + PROGRESS_SECONDS
    finally:
        pool.shutdown(cancel_futures=True)
    return results
