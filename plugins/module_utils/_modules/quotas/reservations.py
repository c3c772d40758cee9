"""Keeps the replacements that several hosts make at once from counting on the same room in a quota."""

from __future__ import annotations

import contextlib
import uuid
from collections import Counter
from collections.abc import Callable, Iterator

from ..._cloud.run_folder import digest
from ..._cloud.waiting import TimedOut
from ..._store.live import LiveStore
from .forecast import Forecast

Reserved = dict[str, int]  # all that one replacement creates, by service and quota


@contextlib.contextmanager
def reserved(store: LiveStore, try_it: Callable[[], Forecast]) -> Iterator[Forecast]:
    """The forecast, once it either fits beside all replacements under way, or is the only one."""
    cache, name, own = store.operation.connection.cache, f"reserved-{digest(store.project_id)}", uuid.uuid4().hex

    def note(amounts: Reserved) -> None:
        with store.turn("reserving", "another host's reservation"):
            cache.write(name, {key: one for key, one in {**(cache.read(name) or {}), own: amounts}.items() if one})

    with store.turn("replacing", "another host's replacement"):
        wait = store.wait("another host's replacement to leave room in a quota")
        while True:
            others = cache.read(name) or {}  # before the use is read, so that none that ends meanwhile is missed
            forecast = try_it()
            if not others or _fits(forecast, sum(map(Counter, others.values()), Counter())):
                break
            while cache.read(name) == others:
                wait.pause(f"{len(others)} under way")
        store.operation.deadline.restart()  # or the time might run out between the deletion and the creation
        note({} if forecast.refusals else _taken_by(forecast))
    try:
        yield forecast
    finally:
        with contextlib.suppress(TimedOut):  # the task's own failure says more
            note({})


def _fits(forecast: Forecast, others: Counter[str]) -> bool:
    """What only takes the room that it frees competes with nothing."""
    limited = (row for row in forecast.rows if row["limit"] is not None and row["peak"] > row["before"])
    return not forecast.refusals and all(
        row["peak"] + others[f"{row['service']} {row['name']}"] <= row["limit"] for row in limited
    )


def _taken_by(forecast: Forecast) -> Reserved:
    taken: Counter[str] = Counter()
    for move in forecast.moves:
        taken[f"{move.quota.service} {move.quota.name}"] += max(move.amount, 0)
    return dict(taken)
