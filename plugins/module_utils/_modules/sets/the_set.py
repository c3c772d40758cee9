"""What an `apply` task asks for, parsed once."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ..._schema.graph import Graph
from .entries import Entry


@dataclass(frozen=True)
class TheSet:
    name: str
    graph: Graph
    entries: Sequence[Entry]
    malformed: Sequence[str]  # what is wrong with those that are not even entries
    named_kinds: Collection[str]  # in `resources`, also with an empty list
    is_torn_down: bool
    prunes: bool
    allow_data_loss: Collection[str]
    skipped_services: Collection[str]
    approved: str | None
    waits: bool
    parallelism: int
