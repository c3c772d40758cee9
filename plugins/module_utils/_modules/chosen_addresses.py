"""The IP and MAC addresses that servers have chosen in this run. Its dry run had placeholders for them."""

from __future__ import annotations

import re

from .._cloud.run_folder import digest
from .._engine.outcome import Outcome
from .._schema.plan import Action
from .._schema.task import Task
from .._store.live import LiveStore

ADDRESS = re.compile(r"\b(?:\d+(?:\.\d+){3}|[0-9a-f]{1,4}(?::[0-9a-f]{0,4}){2,7})\b")


def note_chosen_addresses(store: LiveStore, task: Task, outcome: Outcome) -> None:
    if outcome.change.action in (Action.CREATE, Action.REPLACE) and not store.is_only_planning:
        stated = ADDRESS.findall(repr([task.params, outcome.found]))
        for address in set(ADDRESS.findall(repr(outcome.results))).difference(stated):
            store.operation.connection.cache.write(f"chosen-{digest(address)}", True)


def was_chosen(store: LiveStore, address: str) -> bool:
    return store.operation.connection.cache.read(f"chosen-{digest(address)}") is not None
