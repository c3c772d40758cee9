"""Plans a whole set before anything is written.

1. A sketch takes the entries in the order of their references, and refuses nothing. It shows which object each entry
   means, and so which members are left over, and what each job frees and takes.
2. `order` makes a graph from that. A leftover is pruned early only if an entry must wait for it.
3. The jobs are planned in that order, now with every check. The remaining leftovers follow.
4. The guards judge each deletion, and a trial rerun shows whether entries undo each other.
5. The quotas are added up, and the servers that are disrupted get their turns.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence

from ..._cloud.errors import Failure
from ..._schema.fields import Name
from ..._schema.plan import Action, hinges_on_unknown
from ..._schema.resource import Resource
from ..._services.kind import Key, Kind, Obj
from ..._store.live import LiveStore
from ..._store.notes import Notes
from ..._store.planned import PlannedStore
from ..._store.unknown import is_unknown
from ..quotas.forecast import Forecast, Planned
from . import consent, handover
from .contradictions import contradictions
from .dry_pass import DryPass, DryWork
from .entries import TheSet
from .footprints import footprint_of
from .guards import GUARDS, Terms, has_consent, objections
from .order import Bond, Circle, Edges, Footprint, among, ancestors, as_relied_on, bind, edges_between, in_order
from .roll import Node, Roll
from .steps import Step, steps_for
from .survey import Member, Survey
from .work import Job


class SetPlan:
    def __init__(self, the_set: TheSet, store: LiveStore, survey: Survey, notes: Notes) -> None:
        operation = store.operation
        self.the_set, self.survey = the_set, survey
        self.phases: list[Edges[Job]] = []  # the entries with the early leftovers, and then the other leftovers
        self.named: dict[Key, str] = {}
        self.rivals: dict[Job, list[Member]] = {}  # the leftovers that a new object may turn out to be
        self._first_sight: dict[Job, DryWork] = {}  # of each leftover, before anything else has happened
        self.errors: list[str] = []
        self.refused: dict[Job, list[str]] = {}  # those of the errors that are about one job
        self._is_tentative = False  # an entry has failed, so it is not sure which members are left over
        self.warnings: list[str] = []
        self._start = DryPass(the_set, operation, survey.snapshot, notes, runs_checks=True)
        self.sketch = DryPass(the_set, operation, survey.snapshot, notes, runs_checks=False)
        self.final = DryPass(the_set, operation, survey.snapshot, notes, runs_checks=True)

        steps: Edges[Job] = {job: dict(earlier.items()) for job, earlier in steps_for(list(the_set.entries)).items()}
        for step in in_order(steps)[0]:
            self.sketch.perform(step)
        if the_set.is_torn_down:
            self._spare_the_kept()
        else:
            self._plan_entries(steps)
        self._is_tentative = any(isinstance(job, Step) for job in self.final.errors)
        if not (self.errors or self._is_tentative):
            self._plan_handovers()
        if (the_set.prunes or self.final.bindings.superseded) and not self.errors:
            self._plan_late_pruning()
        self._judge()
        planned = [
            Planned(job, work.resource, work.outcome, work.trace.steps)
            for job, work in self.works.items()
            if not work.outcome.error
        ]
        self.forecast = Forecast(store, planned, is_checked=the_set.checks_quota, reader=survey.snapshot)
        self.forecast.judge(will_be_applied=not self.errors)
        self.errors += self.forecast.refusals
        self.roll = Roll(the_set, self.works, self.store_at_the_start(), self._store_at_the_end())
        if self.roll.turns and not self.errors:
            self.roll.show_pauses(self.run_order()[0])

    @property
    def is_idle(self) -> bool:
        return not (any(work.change.is_a_change for work in self.works.values()) or self.roll.all_turns)

    @property
    def works(self) -> dict[Job, DryWork]:
        return self.final.works

    @property
    def leftovers(self) -> list[Member]:
        bindings = self.final.bindings
        return [
            one for key, one in self.survey.members.items() if key not in bindings and key not in bindings.superseded
        ]

    def terms(self) -> Terms:
        deletions = [deletion for work in self.works.values() for deletion in work.deletions]
        going = {one.key for deletion in deletions for one in deletion.going}
        replaced = {deletion.target.key for deletion in deletions if deletion.is_a_replacement}
        the_set, staying = self.the_set, self.final.bindings.staying()
        return Terms(the_set.name, the_set.allow_data_loss, staying, self.named, going, replaced)

    def run_order(self) -> list[Edges[Node]]:
        """The phases, in which each job also follows those whose changes its plan has counted on."""
        relied = as_relied_on((job, one.trace.relied_on, one.trace.effects) for job, one in self.works.items())
        phases = [among(phase, self.works) for phase in self.phases]
        for phase in phases:
            for job, earlier in phase.items():
                earlier.update({other: Bond.USE for other in relied[job] if other in phase and other not in earlier})
        for job, other in self.forecast.waits():
            for phase in (phase for phase in phases if job in phase and other in phase):
                bind(phase, job, other, Bond.USE)
        return self.roll.in_order(phases)

    def read(self, kind: Kind, known: Obj) -> Obj | None:
        """The object as the plan leaves it or, if the plan deletes it, as it is."""
        return self._store_at_the_end().get(kind, known) or self.store_at_the_start().get(kind, known)

    def _store_at_the_end(self) -> PlannedStore:
        return PlannedStore(self.final.operation, self.final.notes, self.survey.snapshot)

    def store_at_the_start(self) -> PlannedStore:
        return PlannedStore(self._start.operation.sibling(), self._start.notes, self.survey.snapshot)

    def _spare_the_kept(self) -> None:
        """A teardown uses its entries only to find what they keep."""
        self.errors += [entry.error for entry in self.the_set.entries if entry.error]
        found = {
            entry: key for key, entry in self.sketch.bindings.entries.items() if key not in self.sketch.bindings.made
        }
        reasons = {job.entry: error for job, error in self.sketch.errors.items() if isinstance(job, Step)}
        for entry in self.the_set.entries:
            if entry.keep and not (entry in found or entry.error or entry.is_absent or entry.resource.only_updates):
                reason = f" {reasons[entry].removeprefix(f'{entry}: ')}" if entry in reasons else ""
                self.errors.append(f"{entry}: It has keep: true, but finds no {entry.resource.kind.label}.{reason}")
        for job, work in self.sketch.works.items():  # what it has filled, as a folder does its container, must stay
            if (
                work.entry
                and work.entry.keep
                and job.resource.only_updates
                and not self.the_set.graph.acts_on_another(job.resource)
            ):
                self.named.update(dict.fromkeys(work.named(()), str(job)))
        bound = {**self.sketch.bindings.spared, **self.sketch.bindings.entries}
        self.final.bindings.spared = {key: entry for key, entry in bound.items() if entry.keep and not entry.is_absent}

    def _plan_entries(self, steps: Edges[Job]) -> None:
        sketch = self.sketch
        at_risk = {entry.resource.kind for entry in self.the_set.entries if entry.is_absent}
        leftovers = self._prunable(sketch)
        at_risk |= {member.resource.kind for member in leftovers}
        named = {job: work.named(at_risk) for job, work in sketch.works.items()}
        self.named = {key: str(job) for job, keys in named.items() for key in keys}
        if not (sketch.errors or any(work.trace.effects or work.change.is_a_change for work in sketch.works.values())):
            self.final, sketch.runs_checks = sketch, True
            self.phases.append(in_order(steps)[1])
            return
        unsure = self._unsure_resources()
        self._start.bindings.doomed = self.final.bindings.doomed = {member.key for member in leftovers}
        footprints = {job: footprint_of(work, self.the_set.graph, named[job]) for job, work in sketch.works.items()}
        edges = edges_between(
            dict.fromkeys(steps, Footprint())
            | footprints
            | self._sketched(self._start, [member for member in leftovers if member.resource not in unsure])
        )
        for step, earlier in steps.items():
            for other, bond in earlier.items():
                bind(edges, step, other, bond)
            # If a leftover must be pruned before this entry, prune it after the entry's other prerequisites.
            for member in [job for job in edges[step] if isinstance(job, Member)]:
                for need in earlier:
                    bind(edges, member, need, Bond.PREFERENCE)
        edges = self._sorted(edges)[1]
        self._plan(among(edges, ancestors(edges, steps)))
        self.named |= {key: str(job) for job, work in self.works.items() for key in work.named(())}

    def _plan_handovers(self) -> None:
        bindings, moving = self.final.bindings, []
        for member in (one for one in self.survey.links_and_parts_to_take() if one.key not in bindings):
            obj = self._store_at_the_end().get(member.resource.kind, member.obj)
            owners = (
                [bindings.entries.get(key) for key in handover.owners_of(member, obj, self.the_set.graph)]
                if obj
                else []
            )
            if not (obj and owners and all(entry and not (entry.keep or entry.is_absent) for entry in owners)):
                continue
            if member.carrier_ids and self.the_set.prunes:
                self.errors.append(
                    f"The {member.resource.kind.describe(obj)} would move with {' and '.join(map(str, owners))}, and "
                    f"then be pruned. List it under {member.resource.module}, as present or as absent."
                )
            moving.append(member)
        if moving:
            self._plan({member: {} for member in moving})

    def _plan_late_pruning(self) -> None:
        members = [*self._prunable(self.final), *self._predecessors()]
        if self._is_tentative:  # they are planned only to be shown
            unsure = self._unsure_resources()
            members = [one for one in members if one.resource not in unsure and one.key not in self.sketch.bindings]
        self.final.bindings.doomed = {member.key for member in members}
        self._plan(edges_between(self._sketched(self.final, [one for one in members if one not in self.works])))

    def _unsure_resources(self) -> set[type[Resource]]:
        """An entry that failed before it found its object may mean any member of its kind."""
        works = self.sketch.works
        return {job.resource for job in self.sketch.errors if job not in works or not works[job].has_looked}

    def _prunable(self, done: DryPass) -> list[Member]:
        members = self.survey.members.items() if self.the_set.prunes else ()
        return [one for key, one in members if key not in done.bindings and key not in done.bindings.superseded]

    def _predecessors(self) -> list[Member]:
        superseded = self.final.bindings.superseded.values()
        return [Member(entry.resource, old, replaced_by=str(entry)) for entry, old in superseded]

    def _sketched(self, start: DryPass, members: Sequence[Member]) -> dict[Job, Footprint]:
        trials = start.side_trials()
        for member in members:
            trials.perform(member)
        self._first_sight = {**trials.works, **self._first_sight}
        return {member: footprint_of(work, self.the_set.graph) for member, work in trials.works.items()}

    def _sorted(self, edges: Edges[Job]) -> tuple[list[Job], Edges[Job]]:
        try:
            return in_order(edges)
        except Circle as circle:
            jobs = (str(job) if isinstance(job, Step) else "a leftover" for job in circle.jobs)
            raise Failure(
                f"Nothing was written, because each of these needs what another still has, such as its address: "
                f"{', '.join(jobs)}. Make the change in two runs."
            ) from None

    def _plan(self, edges: Edges[Job]) -> None:
        order, edges = self._sorted(edges)
        self.phases.append(edges)
        for job in order:
            needs = (other for other, bond in edges[job].items() if not bond.can_give_way)
            if (isinstance(job, Member) and job.key in self.final.bindings) or self.final.has_lost(job, needs):
                continue
            work = self.final.perform(job)
            if work and work.change.action is Action.REPLACE and job in self.sketch.works:
                # What the old object referred to may be gone by now, as its server group.
                at_first = {one.name: one.before for one in self.sketch.works[job].change.options}
                options = (
                    dataclasses.replace(one, before=one.before or at_first.get(one.name, one.before))
                    for one in work.change.options
                )
                work.amend(options=tuple(options))
            first = self._first_sight.get(job)
            if work and first and isinstance(job, Member) and job.carrier_ids and first.change.action is Action.DELETE:
                # A link may have gone with one of its ends by now, and is a deletion of this plan all the same.
                work.outcome.change = work.change if work.change.action is Action.DELETE else first.change

    def _judge(self) -> None:
        terms, refused = self.terms(), self.refused
        # What still uses such a leftover may be something that a failed entry would have changed.
        tentative = self.phases[-1] if self._is_tentative and self.the_set.prunes and not self.errors else {}
        for job, work in self.works.items():
            guards = (has_consent,) if job in tentative else GUARDS
            if found := [text for deletion in work.deletions for text in objections(deletion, terms, guards)]:
                refused[job] = [f"{job}: {text}" for text in found]
        for job, error in self.final.errors.items():
            if job not in tentative:
                refused.setdefault(job, [error])
        self.errors += [text for texts in refused.values() for text in texts]
        self.errors += [job.entry.error for job in self.final.skipped if isinstance(job, Step) and job.entry.error]
        self._judge_consent(is_lacking=any(consent.OPTION in text for text in self.errors))
        if not self.errors and not self.the_set.is_torn_down:
            self.errors += contradictions(self.final)
            self._note_rivals()

    def _judge_consent(self, *, is_lacking: bool) -> None:
        """Consent for what is gone must stop neither the rerun of a pruning, nor the run that finishes one."""
        items, works = self.the_set.allow_data_loss, self.works.values()
        if not any("/" in item for item in items):
            return
        deletions = [deletion for work in works for deletion in work.deletions]
        lost = [one for each in deletions for one in each.going if each.is_by_an_option or not each.is_asked_for(one)]
        self.errors += consent.ambiguous(items, lost)
        objects = [(one.resource, one.obj) for one in self.survey.members.values()]
        objects += [(type(work.resource), work.outcome.found) for work in works if work.outcome.found]
        known = {
            item for resource, obj in objects for item in consent.items_naming(resource.module, resource.kind, obj)
        }
        idle = consent.naming_nothing(items, known.union(*(one.consents for one in lost)))
        changing = [work for work in works if work.change.is_a_change]
        is_refused = is_lacking or (changing and not any(isinstance(work.job, Member) for work in changing))
        (self.errors if is_refused else self.warnings).extend(idle)

    def _note_rivals(self) -> None:
        leftovers = self.leftovers
        for job, work in self.works.items():
            if isinstance(job, Step) and work.change.action is Action.CREATE and _may_exist(work):
                self.rivals[job] = rivals = [one for one in leftovers if _is_a_sibling(one, work)]
                for uncertain in (work, *(self.works[one] for one in rivals if one in self.works)) if rivals else ():
                    uncertain.amend(is_certain=False)


def _may_exist(work: DryWork) -> bool:
    """Whether a value that finds the object is known only in the real run."""
    identifying = [one for one in work.change.options if one.field and one.field.identifies]
    if any(isinstance(one.field, Name) and not is_unknown(one.sent) for one in identifying):
        return False
    return any(hinges_on_unknown(one.sent) for one in identifying)


def _is_a_sibling(member: Member, work: DryWork) -> bool:
    """Whether the leftover agrees with all that is known of the new object's identity."""
    if member.resource is not type(work.resource):
        return False
    known = (
        (one.field, one.sent)
        for one in work.change.options
        if work.change.is_fully_planned and one.field and one.field.identifies and not hinges_on_unknown(one.sent)
    )
    return bool(member.carrier_ids) or all(field.agrees(value, member.obj) for field, value in known)
