"""One task's arguments, parsed once, and what options may consult while it runs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .._cloud.errors import Failure
from .._store.live import LiveStore
from .._store.lookup import Lookup
from .options import UNKNOWN_OPTIONS, Option


@dataclass(frozen=True)
class Task:
    """What is asked of one object, by an ordinary task or by an entry of `apply`. The default asks nothing."""

    params: Mapping[str, Any] = field(default_factory=dict)  # as typed, by name
    wanted: Mapping[Option, Any] = field(default_factory=dict)  # in canonical form, with references as typed
    set_name: str | None = None  # of the `apply` that it is a part of
    former_sets: Sequence[str] = ()  # those that this `apply` takes members from
    is_kept: bool = False  # the object is to stay out of that set
    is_leftover: bool = False  # no entry asks for this deletion: the object has left the set's list
    is_awaited: bool = False  # other work needs the object ready, even with `wait: false`

    @property
    def waits(self) -> bool:
        """As the user asked. Whether others wait for the object must not change what it gets."""
        return self.params.get("wait", True)

    @property
    def unknown_options(self) -> Sequence[str]:
        return self.params.get(UNKNOWN_OPTIONS) or ()


NO_TASK = Task()


class Context:
    """A task, and its way to the cloud."""

    def __init__(self, store: LiveStore, task: Task, lookup: Lookup | None = None) -> None:
        self.store = store
        self.task = task
        self.wanted = task.wanted
        self.lookup = lookup or Lookup(store)

    def typed(self, option: Option) -> Any:
        """The option's value before it was tidied."""
        return self.task.params.get(option.name)

    def refuse(self, message: str) -> None:
        """Fail from a hook that also runs while a set is sketched, when other entries may yet remove the cause."""
        if self.store.runs_checks:
            raise Failure(message)

    def warn(self, message: str) -> None:
        self.store.operation.warnings.append(message)
