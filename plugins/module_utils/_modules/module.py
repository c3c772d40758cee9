"""What every module is to the layer that runs it."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from .._engine.outcome import ChangeRecord
from .._schema.fields import Field
from .._schema.options import Option, Params
from .._schema.outputs import Output
from .._store.live import LiveStore


@dataclass(frozen=True)
class Mode:
    check: bool
    diff: bool
    # Enters a change in the run's journal. A later one under the same key, within one task, replaces it.
    record: Callable[[str, ChangeRecord], None] = lambda _key, _change: None
    # Tells the plan something about the whole task, such as `quotas`, `unread_quotas` or `plan_ids`, each a list.
    publish: Callable[[Params], None] = lambda _facts: None


class Module:
    """One instance describes a module, and serves any number of tasks."""

    options: Sequence[Option]  # besides those that all modules have
    results: Sequence[Output] = ()  # for the documentation of a module that is no resource's
    diff_doc = ""
    exclusive: Sequence[Sequence[str]] = ()
    needs_project = True
    unlogged_options: Sequence[str] = ()  # secrets may be anywhere in these, so Ansible must not repeat them

    @functools.cached_property
    def spec(self) -> Params:
        return {option.name: option.spec() for option in self.options}

    @functools.cached_property
    def spellings(self) -> set[str]:
        return {spelling for option in self.options for spelling in (option.name, *option.aliases)}

    @functools.cached_property
    def null_is_empty(self) -> set[str]:
        """The names of the options, and of their parts, that do not take a null for omitted."""
        parts = (part for option in self.options if isinstance(option, Field) for part in option.parts())
        return {option.name for option in (*self.options, *parts) if option.null_is_empty}

    def parse(self, params: Params) -> Any:
        """Refuse bad input without any request. `identity` and `run` get what this returns."""
        return params

    def identity(self, parsed: Any) -> Any:
        """Tasks that return the same value, other than None, take turns."""
        return None

    def project(self, params: Params) -> str | None:
        """The project to act in, if it is not that of the login."""
        is_its_own = any(option.name == "project" for option in self.options)
        return None if is_its_own else params["project"]

    def project_domain(self, params: Params) -> str | None:
        """The domain in which to look for that project, if not in all."""
        return None

    def unplanned_result(self, parsed: Any) -> Params:
        """For a dry run of a task that cannot yet log in. Later tasks may use its keys."""
        return {}

    def run(self, store: LiveStore, parsed: Any, result: Params, mode: Mode) -> None:
        """Fill in `result`, as far as possible even when raising `Failure`."""
        raise NotImplementedError
