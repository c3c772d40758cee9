"""The module that makes one object present or absent."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .._engine.finding import identity, require_identity
from .._engine.outcome import Outcome
from .._engine.reconcile import reconcile
from .._schema.graph import Graph
from .._schema.options import ID, UNKNOWN_OPTIONS, Params, Switch
from .._schema.plan import Action
from .._schema.resource import Resource, wanted_values
from .._store.live import LiveStore
from .._store.unknown import for_people
from .arguments import tidy_arguments, validated, without_unknown_values
from .module import Mode, Module

STATE = Switch(
    "Whether the object should exist.", name="state", type="str", default="present", choices=["present", "absent"]
)
ALLOW_REPLACE = Switch("Whether a change may delete the object and create a new one.", name="allow_replace")


class StateModule(Module):
    def __init__(self, resource: type[Resource], dependents: Sequence[type[Resource]] = ()) -> None:
        """`dependents` are the resources whose objects can block a deletion, or go with it."""
        self.resource = resource
        self.graph = Graph(dependents)
        own = {option.name for option in resource.options}
        common = [*([] if resource.only_updates else [STATE, ALLOW_REPLACE]), *([ID] if resource.takes_id else [])]
        self.options = [*(option for option in common if option.name not in own), *resource.options]
        self.exclusive = [[option.name for option in options] for options in resource.exclusive]
        self.together = [[option.name for option in options] for options in resource.together]
        self.needs_project = resource.needs_project
        if resource.only_updates:
            self.diff_doc = "Shows the changed options, before and after."

    def params(self, options: Params) -> Params:
        """The arguments of a task that has only this module's own options."""
        rules = {"argument_spec": self.spec, "mutually_exclusive": self.exclusive, "required_together": self.together}
        usable, unknown = without_unknown_values(tidy_arguments(options, self.spec), self.spec)
        return {**validated(usable, rules), UNKNOWN_OPTIONS: unknown}

    def prepare(self, params: Params) -> Any:
        require_identity(self.resource, params)
        return self.resource.module, identity(self.resource, params, wanted_values(self.resource, params))

    def run(self, store: LiveStore, params: Params, result: Params, mode: Mode) -> None:
        def record(outcome: Outcome) -> None:
            mode.record("", outcome.for_the_journal())

        outcome = reconcile(self.resource(store, params, wanted_values(self.resource, params)), self.graph, record)
        record(outcome)
        result.update(to_result(outcome))
        if outcome.error:
            raise outcome.error
        if mode.diff and outcome.action is not Action.NONE:
            result["diff"] = diff_of(outcome.as_change())


def diff_of(change: Params) -> Params:
    header = for_people(f"{change['kind']} {change['name'] or change['id']}")
    return {"before_header": header, "after_header": header, "before": change["before"], "after": change["after"]}


def to_result(outcome: Outcome) -> Params:
    return {
        "changed": outcome.action is not Action.NONE,
        "action": outcome.action.value,
        "changed_options": outcome.changed_options,
        "resource": outcome.subject,
        **({"removes": outcome.removed} if outcome.removed else {}),
        **outcome.results,
    }
