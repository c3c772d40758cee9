"""Carries out a set's plan, in parallel. A job reads its object anew, but may write only what was planned for it."""

from __future__ import annotations

import dataclasses
import functools
from collections import Counter
from collections.abc import Callable, Hashable

from ..._cloud.errors import Failure
from ..._cloud.operation import Operation
from ..._engine.fallout import Fallout
from ..._engine.outcome import ChangeRecord
from ..._engine.scheduler import run_in_order
from ..._schema.fallout import Fate
from ..._schema.plan import Action, Plan
from ..._schema.resource import Resource
from ..._schema.task import Task
from ..._services.kind import Key, Kind, Obj
from ..._store.live import LiveStore
from ..._store.shared_lists import SharedLists, SharingReader
from ..._store.trace import Verb
from ..._store.unknown import holds_unknown, is_unknown, with_real_ids
from .bindings import Bindings, SetLookup
from .dry_pass import DryWork
from .gate import Gate, GatedStore, OutsideThePlan, Permit
from .guards import objections
from .order import Bond, Edges
from .passes import Pass
from .planning import SetPlan
from .report import journal_key, return_key
from .roll import Node, Turn
from .rolling import RollRun
from .survey import Member
from .work import Job, Work

_SLACK_SECONDS = 2.0


class _PinnedLookup(SetLookup):
    """Each name means the object that it meant in the plan."""

    def __init__(self, store: LiveStore, bindings: Bindings, planned: DryWork, real_ids: dict[str, str]) -> None:
        super().__init__(store, bindings, planned.entry)
        lookup = planned.resource.lookup
        meant = {
            name: with_real_ids(min(keys).id, real_ids) for name, keys in lookup.meanings.items() if len(keys) == 1
        }
        self._ids = {name: one for name, one in meant.items() if not is_unknown(one)}
        for key, label in lookup.labels.items():
            if not is_unknown(label):
                self.labels[key._replace(id=with_real_ids(key.id, real_ids))] = label

    def id_meant_by(self, kind: Kind, typed: str) -> str | None:
        return self._ids.get((kind, typed))

    def _look_up(self, kind: Kind, typed: str, query: Obj) -> Obj | None:
        pinned = self.id_meant_by(kind, typed)
        return self._store.get(kind, {**query, "id": pinned}) if pinned else super()._look_up(kind, typed, query)


class _RealWork(Work):
    awaits_blockers = True

    def __init__(self, run: SetRun, job: Job, resource: Resource, gate: Gate) -> None:
        super().__init__(job, resource, run.bindings, lambda change: run.record(journal_key(job), change))
        self._run, self._gate, self._planned = run, gate, run.plan.works[job]

    @property
    def marks_links(self) -> bool:
        """Reading a rule's group, with all its other rules, is worth it only where the plan writes to it."""
        carrier = self.resource.marked_on.carrier.label if self.resource.marked_on else None
        is_planned = any(key.kind == carrier for _verb, key in self._planned.trace.writes)
        return super().marks_links and (is_planned or not self._planned.change.is_fully_planned)

    def perform(self) -> None:
        super().perform()
        planned, real = self._planned.outcome, self.outcome
        if not self.marks_links:
            self.is_marked |= self._planned.is_marked
        if planned.object and real.object:
            self._run.real_ids[planned.object["id"]] = real.object["id"]
        went_along = isinstance(self.job, Member) and self.job.carrier_ids and not (real.found or real.error)
        if went_along and planned.change.action is Action.DELETE:
            real.change = planned.change

    def look_for(self, resource: Resource) -> Obj | None:
        found = self._planned.outcome.found
        known = found and {
            key: with_real_ids(found[key], self._run.real_ids) for key in ("id", *resource.kind.path_keys)
        }
        if isinstance(self.job, Member) or holds_unknown(known) or self._run.is_unsettled(self.job):
            obj = super().look_for(resource)
        else:
            obj = known and self._reread(resource, known)
        if obj:
            self._gate.found(resource.kind.key(obj["id"]))
        return obj

    def begin(self, resource: Resource, plan: Plan) -> None:
        super().begin(resource, plan)
        if self.is_disruptive and plan.live and (turn := self._run.plan.roll.turns.get(self.job)):
            self._run.rolling.take_out(turn, resource.store.operation, plan.live)

    def give_up(self, keys: list[Key]) -> None:
        self._gate.gives_up(keys)

    def take_twin(self, resource: Resource, twin: Obj) -> None:
        """Only what another run of this set has made. A stranger's object would become a member without a plan."""
        super().take_twin(resource, twin)
        if resource.mark_field and not (self.sets_before or resource.marked_on or resource.task.is_kept):
            raise OutsideThePlan(f"adopt {resource.kind.describe(twin)}")
        self._gate.took(resource.kind.key(twin["id"]))

    def _reread(self, resource: Resource, known: Obj) -> Obj | None:
        if resource.takes_id:
            return resource.store.get(resource.kind, known)
        found = super().look_for(resource)  # it has no id of its own, and its pinned ends find it
        return found if found and found["id"] == known["id"] else None

    def sets_of(self, found: Obj) -> list[str]:
        is_as_planned = self._planned.outcome.found and self._planned.outcome.found["id"] == found["id"]
        return self._planned.sets_before if is_as_planned and self.resource.marked_on else super().sets_of(found)

    def vet_deletion(self, resource: Resource, fallout: Fallout) -> None:
        """The guards judge it again, as it is now. What the plan has removed may take a moment to stop blocking."""
        super().vet_deletion(resource, fallout)
        deletion, terms = self.deletions[-1], self._run.terms
        others = tuple(one for one in deletion.others if not (one.fate is Fate.BLOCKING and one.key in terms.going))
        deletion, keys = dataclasses.replace(deletion, others=others), [one.key for one in deletion.going]
        listed = {key: text for key in keys if (text := self.bindings.why_it_stays(key) or terms.listed.get(key))}
        going = terms.going if fallout.key in terms.going else {*terms.going, *keys}
        if found := objections(deletion, dataclasses.replace(terms, listed=listed, going=going)):
            raise Failure(" ".join(found))
        for one in deletion.having(Fate.DELETED, Fate.CUT_OFF) if fallout.key in terms.going else ():
            if one.key not in self._run.foreseen:
                raise OutsideThePlan(f"let the deletion of {deletion.target} affect {one}")


class SetRun(Pass[_RealWork]):
    def __init__(self, plan: SetPlan, operation: Operation, record: Callable[[str, ChangeRecord], None]) -> None:
        super().__init__(plan.the_set, operation)
        self.plan, self.record = plan, record
        self.real_ids: dict[str, str] = {}
        self.rolling = RollRun(plan.roll, plan.the_set, lambda change: record(return_key(change), change))
        self._unfinished_turns: dict[Turn, str] = {}  # each with its error
        self.terms = plan.terms()
        deletions = [deletion for work in plan.works.values() for deletion in work.deletions]
        self.foreseen: set[Key] = {one.key for deletion in deletions for one in (deletion.target, *deletion.others)}
        self.bindings.doomed = plan.final.bindings.doomed
        self._shared = SharedLists(Counter(), 1)
        self._lone_leftovers: set[Job] = set()
        self._awaited: set[Node] = set()
        self._operations: list[Operation] = []

    @property
    def has_written(self) -> bool:
        return any(operation.written for operation in self._operations)

    @property
    def failures(self) -> list[str]:
        return [*self.errors.values(), *self._unfinished_turns.values()]

    def run(self) -> None:
        phases = self.plan.run_order()
        if not (any(map(self._has_work, self.plan.works.values())) or self.plan.roll.all_turns):
            for work in self.plan.works.values():
                self._take_as_planned(work)
            return
        self._awaited = {job for phase in phases for earlier in phase.values() for job in earlier}
        if any(isinstance(job, Member) for job in self.plan.works):  # nothing is pruned until all else has succeeded
            self._awaited = set(self.plan.works)
        lanes: dict[Node, Hashable | None] = {job: self._lane(work) for job, work in self.plan.works.items()}
        for phase in phases:
            works = (self.plan.works[job] for job in phase if not isinstance(job, Turn))
            creating = (work for work in works if work.change.action is Action.CREATE)
            self._shared = SharedLists(Counter(work.resource.kind for work in creating), self.the_set.parallelism)
            self._lone_leftovers = {job for job in phase if isinstance(job, Member) and not phase[job]}
            run_in_order(phase, functools.partial(self._take, phase), self.the_set.parallelism, lanes.get)

    def is_unsettled(self, job: Job) -> bool:
        """Whether only the real values show which object the job means."""
        return job in self.plan.rivals or not self.plan.works[job].change.is_fully_planned

    def work_for(self, job: Job, task: Task) -> _RealWork:
        planned = self.plan.works[job]
        gate = Gate(self._permit(planned), self.real_ids)
        store = GatedStore(
            self.operation.sibling(), SharingReader(self._shared, _SLACK_SECONDS * (job in self._lone_leftovers)), gate
        )
        self._operations.append(store.operation)
        lookup = _PinnedLookup(store, self.bindings, planned, self.real_ids)
        resource = job.resource(store, dataclasses.replace(task, is_awaited=job in self._awaited), lookup)
        work = _RealWork(self, job, resource, gate)
        store.on_unplanned_deletion = work.vet_further_deletion
        return work

    def _permit(self, planned: DryWork) -> Permit:
        change, found, kind = planned.change, planned.outcome.found, planned.resource.kind
        writes = list(planned.trace.writes)
        options = {*planned.trace.options, *(option.name for option in change.options)}
        if found and (first := planned.resource.interim_mark_field) and first.has_marks(found):
            options.add(first.name)  # another run may set the tag meanwhile, and leave the description to this one
        # A replacement that hinges on an unknown value may turn out to be an update, and a creation an adoption.
        others = [member.key for member in self.plan.rivals.get(planned.job, ())]
        if found and change.action in (Action.UPDATE, Action.REBUILD, Action.REPLACE):
            others.append(kind.key(found["id"]))
        writes += [(Verb.CHANGE, key) for key in others]
        return Permit(
            writes, options, is_new=bool(found and is_unknown(found["id"])), is_open=not change.is_fully_planned
        )

    def _has_work(self, planned: DryWork) -> bool:
        return planned.change.is_a_change or bool(planned.trace.writes or planned.resource.store.operation.gaps)

    def _take(self, phase: Edges[Node], job: Node) -> None:
        needs = [one for one, bond in phase[job].items() if bond is not Bond.PREFERENCE and not isinstance(one, Turn)]
        if isinstance(job, Turn):
            self._end(job, needs)
            return
        planned, turn = self.plan.works[job], self.plan.roll.turns.get(job)
        if self.failures and (isinstance(job, Member) or (turn and not turn.resumed)):
            self.skipped.add(job)
        if self.has_lost(job, needs) or (isinstance(job, Member) and job.key in self.bindings):
            return
        if not (self._has_work(planned) or self._must_look_again(planned)):
            self._take_as_planned(planned)
            return
        if turn:
            self.operation.deadline.restart()
        if work := self.perform(job):
            if turn:
                self.rolling.note(turn, work)
            self._report(work)

    def _end(self, turn: Turn, needs: list[Job]) -> None:
        """The members of a server that is not whole stay out."""
        if self.failures if turn.job is None else any(job in self.errors or job in self.skipped for job in needs):
            return
        self._operations.append(operation := self.operation.sibling())
        try:
            self.rolling.end(turn, operation, self.done[turn.job].outcome.object if turn.job else None)
        except Failure as error:
            self._unfinished_turns[turn] = f"{turn.job or 'An unfinished roll'}: {error}"
        self.operation.deadline.restart()

    def _must_look_again(self, planned: DryWork) -> bool:
        """Whether a job with nothing to do must look again, because its plan rests on what others have since done."""
        entry, outcome = planned.entry, planned.outcome
        if entry is None:
            return False
        if holds_unknown((outcome.found or {}).get("id")) or (entry.register and holds_unknown(outcome.results)):
            return True
        try:
            paths, final = entry.ref_paths, self.plan.final
            return any(self.value_of_ref(entry, path) != final.value_of_ref(entry, path) for path in paths)
        except Failure:
            return True

    def _take_as_planned(self, planned: DryWork) -> None:
        if planned.entry and planned.outcome.object and not planned.resource.only_updates:
            self.bindings.entries.setdefault(planned.resource.kind.key(planned.outcome.object["id"]), planned.entry)
        self.accept(planned)

    def _report(self, work: Work) -> None:
        change, report = work.change, self.operation.deadline.report
        self.record(journal_key(work.job), change)
        if report and change.is_a_change:
            what = f"{change.action.value} {change.subject.kind} {change.subject.name or change.subject.id}"
            report(f"{'Failed' if change.has_failed else 'Done'}: {' '.join(what.split())}")

    def _lane(self, planned: DryWork) -> Hashable | None:
        """Octavia takes one write at a time for each load balancer. The others would only poll, and hold a thread."""
        kind, obj = planned.resource.kind, planned.outcome.object or planned.outcome.found
        if not kind.writes_make_the_parent_busy or not planned.change.is_a_change:
            return None
        while obj and kind.waits_for:
            key, kind = kind.waits_for
            known = {"id": obj[key]}
            obj = self.plan.read(kind, known) if kind.waits_for else known
        return obj["id"] if obj else None
