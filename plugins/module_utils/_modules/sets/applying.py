"""Carries out a set's plan, in parallel. Each step reads its object anew, so the plan only says which steps to take."""

from __future__ import annotations

from collections.abc import Hashable

from ..._engine.scheduler import run_in_order
from ..._schema.plan import Action
from ..._services.kind import Kind, Obj
from ..._store.live import LiveStore
from ..._store.snapshot import SteadyReferences
from ..._store.unknown import holds_unknown
from .members import Member
from .order import Step
from .passes import Pass, is_a_change
from .planning import SetPlan


class SetRun(Pass):
    def __init__(self, plan: SetPlan) -> None:
        changing = {_kind_of(job) for job, outcome in plan.outcomes.items() if is_a_change(outcome)}
        reader = SteadyReferences(plan.snapshot, changing)
        super().__init__(plan.the_set, lambda operation: LiveStore(operation, reader))
        self._plan = plan
        self._needed = {need for step in plan.steps for need in step.follows}
        self._lanes: dict[Hashable, Hashable] = {job: self._lane(job) for job in plan.outcomes}

    def run(self) -> None:
        plan, parallelism = self._plan, self.the_set.parallelism
        if not any(map(is_a_change, plan.outcomes.values())):
            for step in plan.steps:
                self.accept(step, plan.outcomes[step])
            return
        run_in_order({step: step.follows for step in plan.steps}, self._take, parallelism, self._lanes.get)
        run_in_order(plan.pruning_order, self._prune, parallelism, self._lanes.get)

    def _take(self, step: Step) -> None:
        plan = self._plan
        if self.has_lost_a_need(step):
            return
        for member in plan.making_room.get(step, ()):
            self._prune(member)
        planned = plan.outcomes[step]
        uses_a_change = any(is_a_change(self.outcomes[need]) for need in step.needs)
        is_outdated = step.entry.register and holds_unknown(planned.results)
        if not (is_a_change(planned) or uses_a_change or is_outdated):
            self.accept(step, planned)
            return
        # What was not planned as destructive is refused, if the object has changed since.
        may_replace = planned.action is Action.REPLACE or bool(planned.as_change()["removes"])
        self.perform(
            step, waits=self.the_set.waits or step in self._needed or bool(plan.doomed_ids), may_replace=may_replace
        )
        self._report(step)

    def _prune(self, job: Hashable) -> None:
        if isinstance(job, Member) and not self.errors and not self.is_claimed(job):
            self.prune(job, self._plan.doomed_ids)
            self._report(job)

    def _report(self, job: Step | Member) -> None:
        outcome, report = self.outcomes.get(job), self.the_set.operation.deadline.report
        if report and outcome and is_a_change(outcome):
            what = (
                f"{outcome.action.value} {outcome.subject['kind']} {outcome.subject['name'] or outcome.subject['id']}"
            )
            report(f"{'Failed' if outcome.error else 'Done'}: {' '.join(what.split())}")

    def _lane(self, job: Step | Member) -> Hashable | None:
        """Octavia takes one write at a time for each load balancer. The others would only poll, and hold a thread."""
        kind = _kind_of(job)
        obj: Obj | None = self._plan.outcomes[job].object if isinstance(job, Step) else job.obj
        if not kind.writes_make_the_parent_busy or not is_a_change(self._plan.outcomes[job]):
            return None
        while obj and kind.waits_for:
            key, kind = kind.waits_for
            known = {"id": obj[key]}
            obj = self._plan.read(kind, known) if kind.waits_for else known
        return obj["id"] if obj else None


def _kind_of(job: Step | Member) -> Kind:
    return (job.entry.resource if isinstance(job, Step) else job.resource).kind
