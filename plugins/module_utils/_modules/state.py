"""The module that makes one object present or absent."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

from .._cloud.errors import Failure
from .._engine.describing import as_json, outdated_as_json, outdated_in_words
from .._engine.doubting import unknown_results
from .._engine.finding import identity, require_identity
from .._engine.neighbours import referred_to
from .._engine.outcome import ChangeRecord, Outcome
from .._engine.reconcile import reconcile
from .._engine.supervisor import Supervisor
from .._schema.fallout import Subject
from .._schema.graph import Graph
from .._schema.options import ID, UNKNOWN_OPTIONS, Control, Params, ProjectChoice
from .._schema.plan import Action, Plan
from .._schema.resource import Resource, wanted_values
from .._schema.spellings import first_few, printable
from .._schema.task import Task
from .._store.live import LiveStore
from .._store.notes import Notes
from .._store.planned import PlannedStore
from .._store.unknown import for_people, placeholder
from .arguments import tidy_arguments, validated, without_unknown_values
from .chosen_addresses import note_chosen_addresses
from .module import Mode, Module
from .quotas import amounts
from .quotas.forecast import Forecast, Planned
from .quotas.reporting import publish
from .quotas.reservations import reserved

STATE = Control(
    "Whether the object should exist.", name="state", type="str", default="present", choices=["present", "absent"]
)
ALLOW_REPLACE = Control("Whether a change may delete the object and create a new one.", name="allow_replace")


class StateModule(Module):
    def __init__(self, resource: type[Resource], dependents: Sequence[type[Resource]] = ()) -> None:
        """`dependents` are the resources whose objects can block a deletion, or go with it."""
        self.resource = resource
        self.graph = Graph(dependents)
        own = {option.name for option in resource.options}
        common = [*([] if resource.only_updates else [STATE, ALLOW_REPLACE]), *([ID] if resource.takes_id else [])]
        self.options = [*(option for option in common if option.name not in own), *resource.options]
        self.exclusive = [[option.name for option in options] for options in resource.exclusive]
        self._project_choice = next((one for one in resource.options if isinstance(one, ProjectChoice)), None)
        self.needs_project = resource.needs_project
        self.unlogged_options = [option.name for option in resource.options if option.may_hold_secrets]
        if resource.only_updates:
            self.diff_doc = "Shows the changed options, before and after."

    def params(self, options: Params) -> Params:
        """The arguments of a task that has only this module's own options."""
        rules = {"argument_spec": self.spec, "mutually_exclusive": self.exclusive}
        usable, unknown = without_unknown_values(tidy_arguments(options, self.spec, self.null_is_empty), self.spec)
        return {**validated(usable, rules), UNKNOWN_OPTIONS: unknown}

    def parse(self, params: Params) -> Task:
        if "id" not in self.spec:  # it may be an alias of the name, and Ansible leaves an alias among the arguments
            params = {key: value for key, value in params.items() if key != "id"}
        require_identity(self.resource, params)
        return Task(params, wanted_values(self.resource, params))

    def identity(self, task: Task) -> Any:
        return self.resource.module, identity(self.resource, task)

    def project(self, params: Params) -> str | None:
        project, choice = super().project(params), self._project_choice
        if choice is None:
            return project
        if params[choice.name] and project not in (None, params[choice.name]):
            raise Failure(f"The options {choice.name} and project contradict each other.")
        if params[choice.domain.name] and not (params[choice.name] or project):
            raise Failure(f"The option {choice.domain.name} needs {choice.name}.")
        return params[choice.name] or project

    def project_domain(self, params: Params) -> str | None:
        return params[self._project_choice.domain.name] if self._project_choice else None

    def unplanned_result(self, task: Task) -> Params:
        subject = Subject(self.resource.module, task.params.get("name"), placeholder(is_id=True))
        change = ChangeRecord(Action.DELETE if task.params.get("state") == "absent" else Action.CREATE, subject)
        return to_result(Outcome(change, unknown_results(self.resource, subject)))

    def run(self, store: LiveStore, task: Task, result: Params, mode: Mode) -> None:
        resource = self.resource(store, task)
        with ExitStack() as until_the_end:
            outcome = reconcile(resource, self.graph, recorder := _Recorder(self, mode, until_the_end))
        change = outcome.change
        note_chosen_addresses(store, task, outcome)
        if recorder.forecast:
            publish(recorder.forecast, store.operation, mode, is_only_planned=bool(outcome.error))
        if isinstance(store, PlannedStore) and change.is_a_change:
            forecast = _forecast(store, resource, outcome)
            publish(forecast, store.operation, mode)
            if forecast.refusals:
                outcome.error, outcome.intended = Failure(" ".join(forecast.refusals)), change
        if outcome.error and (mode.check or recorder.withheld):
            change = recorder.withheld or outcome.intended or change
            change = dataclasses.replace(change, refusals=(str(outcome.error),), has_failed=False, is_only_planned=True)
        if change.is_a_change:
            change = dataclasses.replace(
                change, uses=tuple(filter(None, referred_to(resource, outcome, self.graph).values()))
            )
        mode.record("", change)
        result.update(to_result(outcome))
        warn_of_outdated(store, outdated_as_json(outcome.change))
        if outcome.error:
            raise outcome.error
        if mode.diff and outcome.change.is_a_change:
            result["diff"] = diff_of(as_json(outcome.change))


class _Recorder(Supervisor):
    def __init__(self, module: StateModule, mode: Mode, until_the_end: ExitStack) -> None:
        super().__init__(lambda begun: mode.record("", begun))
        self._module, self._mode, self._until_the_end = module, mode, until_the_end
        self.withheld: ChangeRecord | None = None  # a replacement that its trial has refused
        self.forecast: Forecast | None = None

    def begin(self, resource: Resource, plan: Plan) -> None:
        """A replacement is first tried as a dry run, since a full quota would show only after the deletion."""
        is_checked = resource.task.params.get("check_quota") and amounts.counts(resource.kind)
        if plan.action is Action.REPLACE and is_checked and not self._mode.check:
            self.forecast = self._until_the_end.enter_context(reserved(resource.store, lambda: self._try(resource)))
            if refusals := self.forecast.refusals:
                raise Failure(f"Cannot replace {resource.kind.describe(plan.live or {})}. {' '.join(refusals)}")
            self.withheld = None

    def _try(self, resource: Resource) -> Forecast:
        store = PlannedStore(resource.store.operation.sibling(), Notes())
        outcome = reconcile(trial := type(resource)(store, resource.task), self._module.graph, Supervisor())
        self.withheld = outcome.intended or outcome.change
        if outcome.error:  # the forecast would lack the rest
            raise outcome.error
        return _forecast(store, trial, outcome)


def _forecast(store: PlannedStore, resource: Resource, outcome: Outcome) -> Forecast:
    works = [Planned(None, resource, outcome, store.trace.steps)]
    forecast = Forecast(store, works, is_checked=bool(resource.task.params.get("check_quota")))
    forecast.judge()
    return forecast


def warn_of_outdated(store: LiveStore, outdated: list[Params]) -> None:
    if outdated:
        store.operation.warnings.append(for_people(f"Outdated: {first_few(list(map(outdated_in_words, outdated)))}."))


def diff_of(change: Params) -> Params:
    header = printable(for_people(f"{change['kind']} {change['name'] or change['id']}"))
    return {"before_header": header, "after_header": header, "before": change["before"], "after": change["after"]}


def to_result(outcome: Outcome) -> Params:
    change = outcome.change
    return {
        "changed": change.is_a_change,
        "action": change.action.value,
        "changed_options": [option.name for option in change.options],
        "resource": dataclasses.asdict(change.subject),
        **({"removes": list(map(dataclasses.asdict, change.removed))} if change.removed else {}),
        **({"wipes": list(map(dataclasses.asdict, change.wiped))} if change.wiped else {}),
        **outcome.results,
    }
