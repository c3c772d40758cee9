"""Takes one entry or one leftover through the engine. Planning and applying both do this, on different stores."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from typing import TypeAlias

from ..._cloud.errors import Failure
from ..._engine.fallout import Fallout, fallout_of
from ..._engine.finding import find
from ..._engine.outcome import ChangeRecord, OptionChange, Outcome, identified
from ..._engine.reconcile import reconcile
from ..._engine.supervisor import Supervisor
from ..._schema.fallout import Fate, Subject
from ..._schema.fields import DeletesData, Name
from ..._schema.options import Params
from ..._schema.plan import Action, Plan, creation_body
from ..._schema.policies import MarkedOn
from ..._schema.reference_fields import Reference
from ..._schema.resource import Machine, ReplacedByANamesake, Resource
from ..._schema.task import Task
from ..._services.kind import Key, Kind, Obj
from ..._store.unknown import is_unknown
from . import handover, links
from .bindings import Bindings, SetLookup
from .casualties import deletion_of
from .entries import Entry, TheSet
from .guards import Deletion
from .steps import Step
from .survey import Member

Job: TypeAlias = "Step | Member"


def pruning_task(member: Member, the_set: TheSet) -> Task:
    resource, obj, module = member.resource, member.obj, the_set.modules[member.resource.module]
    finding = [field for field in resource.fields if field.wire in resource.kind.path_keys]
    if not resource.takes_id:
        finding = [field for field in resource.found_by[0] if isinstance(field, (Reference, Name))]
    options = {field.name: obj[field.wire] for field in finding} | ({"id": obj["id"]} if resource.takes_id else {})
    task = module.parse(module.params({**options, **_keeping_data(member, the_set), "state": "absent"}))
    return dataclasses.replace(task, set_name=the_set.name, is_leftover=True)


def _keeping_data(member: Member, the_set: TheSet) -> Params:
    """For a teardown: options such as `terminate_volume: false`, from any entry that may be about this member."""

    def may_mean_it(entry: Entry) -> bool:
        if entry.given_id:
            return entry.given_id == member.obj["id"] or is_unknown(entry.given_id)
        names = [(name or "").strip() for name in (entry.name, entry.former_name)]
        return entry.task is None or is_unknown(entry.name) or member.obj["name"].strip() in names

    fields = [field for field in member.resource.fields if isinstance(field, DeletesData) and the_set.is_torn_down]
    return {
        field.name: False
        for field in fields
        for entry in the_set.entries
        if entry.wanted.get(field) is False and may_mean_it(entry)
    }


class Work(Supervisor):
    """One job. It notes each deletion that the job involves, whichever option asks for it."""

    awaits_blockers = False
    retires_predecessors = True

    def __init__(
        self,
        job: Job,
        resource: Resource,
        bindings: Bindings,
        record: Callable[[ChangeRecord], None] = lambda _change: None,
    ) -> None:
        super().__init__(record)
        self.job, self.resource, self.bindings = job, resource, bindings
        self.entry = job.entry if isinstance(job, Step) else None
        self.the_set, self.graph = bindings.the_set, bindings.the_set.graph
        self.deletions: list[Deletion] = []
        self.fallouts: list[Fallout] = []
        self.sets_before: list[str] = []
        self.has_looked = False  # whether it is known which object the job means, if any
        self.is_marked = False
        self.is_disruptive = False  # whether an object that runs is out of service for a while
        self._former_link: str | None = None  # the id that its link had before one of its ends was replaced
        self.outcome = Outcome(ChangeRecord(Action.NONE, Subject(resource.module, resource.typed_name, None)))
        self._own = resource.kind.key("")
        self._vetted: set[Key] = set()

    @property
    def change(self) -> ChangeRecord:
        return self.outcome.change

    def amend(self, **fields: object) -> None:
        self.outcome.change = dataclasses.replace(self.change, **fields)  # type: ignore[arg-type]

    def perform(self) -> None:
        try:
            if isinstance(self.job, Member) and self.job.comes_from:
                self._hand_over(self.job)
            else:
                self._reconcile()
        except Failure as error:
            self.outcome.error = self.outcome.error or error
            self.amend(has_failed=True)

    def _reconcile(self) -> None:
        resource = self.resource
        self.outcome = outcome = reconcile(resource, self.graph, self)
        if self.entry and outcome.object:
            self.bindings.bind(self.entry, outcome.object)
            if outcome.change.action in (Action.CREATE, Action.REPLACE):
                self.bindings.made.add(resource.kind.key(outcome.object["id"]))
            if outcome.change.action is Action.REPLACE and outcome.found:
                self.bindings.predecessors[outcome.object["id"]] = outcome.found["id"]
            # It may have been a leftover, as a replaced server's floating IP.
            for added in (one for one in outcome.change.added if one.kind in self.graph.by_module):
                self.bindings.spared[self.graph.by_module[added.kind].kind.key(str(added.id))] = self.entry
            if isinstance(resource, ReplacedByANamesake) and not outcome.error:
                self._note_predecessors(self.entry, resource, outcome.object)
        self.is_marked = bool(outcome.object and resource.sets_of(outcome.object))
        if resource.marked_on and self.marks_links and not outcome.error and outcome.change.is_fully_planned:
            self._settle_link_mark(resource.marked_on)

    def _note_predecessors(self, entry: Entry, resource: ReplacedByANamesake, live: Obj) -> None:
        retires = resource.allow_replace and not self.the_set.is_torn_down
        for old in resource.predecessors(live) if retires or entry.keep else ():
            if retires:
                self.bindings.supersede(entry, old)
            else:
                self.bindings.spared[resource.kind.key(old["id"])] = entry

    def _hand_over(self, member: Member) -> None:
        resource, name = self.resource, self.the_set.name
        if not (obj := resource.store.get(resource.kind, member.obj)):
            return
        moving = OptionChange.of_membership(member.comes_from, name)
        self.outcome.change = ChangeRecord(Action.UPDATE, identified(resource, obj), (moving,))
        if resource.marked_on and member.carrier_ids:
            self._marker(resource.marked_on).mark(obj["id"], member.carrier_ids, name)
        else:
            handover.mark_part(resource, obj, name)

    @property
    def marks_links(self) -> bool:
        return not (isinstance(self.job, Step) and self.job.is_bare)

    def look_for(self, resource: Resource) -> Obj | None:
        return resource.store.get(resource.kind, self.job.obj) if isinstance(self.job, Member) else find(resource)

    def sets_of(self, found: Obj) -> list[str]:
        return links.sets_of(self.resource, self.graph, found)

    def find(self, resource: Resource) -> Obj | None:
        found, entry, kind = self.look_for(resource), self.entry, resource.kind
        self.has_looked = True
        if entry and (entry.keep or entry.is_absent) and isinstance(resource.lookup, SetLookup):
            self.bindings.spared.update({kind.key(obj["id"]): entry for obj in resource.lookup.candidates})
        if found:
            self._take(resource, found)
        return found

    def owns(self, obj: Obj) -> bool:
        return bool(self.sets_before) and not self.resource.task.is_kept

    def knows(self, kind: Kind, obj: Obj) -> bool:
        key = kind.key(obj["id"])
        return key in self.bindings or key in self.bindings.by_id or key in self.bindings.doomed

    def take_twin(self, resource: Resource, twin: Obj) -> None:
        self._take(resource, twin)

    def _take(self, resource: Resource, found: Obj) -> None:
        entry, kind = self.entry, resource.kind
        self._own, self.sets_before = kind.key(found["id"]), self.sets_of(found)
        if not entry:
            return
        self.bindings.bind(entry, found)
        former = found["id"]
        for new, old in self.bindings.predecessors.copy().items() if resource.marked_on else ():
            former = former.replace(new, old)
        if former != found["id"]:  # a replacement has carried the link over, and it is no leftover under its old id
            self._former_link, self.bindings.spared[kind.key(former)] = former, entry
            self.sets_before = self.sets_before or links.sets_of(resource, self.graph, {**found, "id": former})
        if others := [name for name in self.sets_before if name not in (self.the_set.name, *self.the_set.take_from)]:
            raise Failure(
                f'The {kind.describe(found)} belongs to set "{others[0]}". To move it, add that to take_from.'
            )

    def vet_deletion(self, resource: Resource, fallout: Fallout) -> None:
        is_its_own = resource is self.resource
        sets = self.sets_before if is_its_own else links.sets_of(resource, self.graph, fallout.target)
        if is_its_own and fallout.is_replaced:  # it moves to this set in the same step
            sets = [name for name in sets if name not in self.the_set.take_from]
        asked_by = self.job.replaced_by if isinstance(self.job, Member) else str(self.entry)
        if is_its_own and isinstance(self.job, Member) and asked_by:
            sets = [name for name in sets if name not in self.the_set.take_from]
        deletion = deletion_of(resource, self.graph, fallout, sets, asked_by)
        deletion = dataclasses.replace(deletion, is_by_an_option=not is_its_own)
        self._vetted.update(one.key for one in (*deletion.going, *deletion.having(Fate.CARRIED)))
        self.deletions.append(deletion)
        self.fallouts.append(fallout)

    def vet_further_deletion(self, kind: Kind, obj: Obj) -> None:
        """For an object that goes because an option asks for it, as a rule does that an exact list lacks."""
        if kind in self.graph.by_kind and kind.key(obj["id"]) not in self._vetted:
            resource = self._as_absent(kind)
            fallout = fallout_of(resource, self.graph, obj)
            fallout.affected.pop(self._own, None)  # it is the job's own object that lets go of it
            self.vet_deletion(resource, fallout)

    def _as_absent(self, kind: Kind) -> Resource:
        declared = self.graph.by_kind[kind]
        switches = {option: option.take({}) for option in declared.options if option.is_given({})}
        task = Task({"state": "absent"}, switches, self.the_set.name)
        return declared(self.resource.store, task, self.resource.lookup)

    def _refuse_to_drop_members(self, resource: Resource, live: Obj) -> None:
        for kind, obj in resource.dropped_by_the_update():
            part = self._as_absent(kind)
            fallout, sets = fallout_of(part, self.graph, obj), links.sets_of(part, self.graph, obj)
            for one in deletion_of(part, self.graph, fallout, sets, None).going:
                if one.sets or one.is_kept or one.key in self.bindings:
                    raise Failure(
                        f"To update {resource.kind.describe(live)}, {resource.kind.service.name} would delete {one}, "
                        "which a set lists by itself."
                    )

    def begin(self, resource: Resource, plan: Plan) -> None:
        """A link whose carrier exists is marked first, so that it is never there without its mark."""
        marked_on = resource.marked_on
        self._refuse_to_drop_members(resource, plan.live or {})
        self._refuse_to_wipe_anothers(resource, plan)
        has_never_run = plan.live and isinstance(resource, Machine) and resource.has_never_run(plan.live)
        self.is_disruptive = plan.is_disruptive and not has_never_run
        if marked_on and plan.action is Action.CREATE and not (resource.mark_field or resource.task.is_kept):
            link = resource.creation_body(plan, creation_body(plan))
            if link_id := resource.kind.id_of(link):
                self._marker(marked_on).mark(link_id, marked_on.carrier_ids(link), self.the_set.name)

    def _refuse_to_wipe_anothers(self, resource: Resource, plan: Plan) -> None:
        """Once an entry's own object has gone, a `renamed_from` that was left in finds that of the old name's heir."""
        is_renamed = any(isinstance(change.field, Name) for change in plan.changes)
        is_at_risk = is_renamed and plan.action in (Action.REBUILD, Action.REPLACE)
        if is_at_risk and self.entry and plan.live and (heir := self.the_set.heir_of(self.entry)):
            raise Failure(
                f"It would rename and {plan.action.value} the {resource.kind.describe(plan.live)}, which {heir} "
                "lists too. If it was renamed earlier, remove renamed_from. If not, rename it in a run of its own."
            )

    def _marker(self, marked_on: MarkedOn) -> links.LinkMarker:
        def may_carry(carrier: Obj) -> bool:
            key = marked_on.carrier.key(carrier["id"])
            if self.resource.is_absent or self.resource.task.is_kept:
                return key not in self.bindings.doomed  # a mark on what goes later needs no care
            marks = links.marks_on(links.carrying_field(self.graph, marked_on), carrier)
            if any(mark.set_name in self.the_set.take_from for mark in marks):
                return True  # or the link would stay in both sets
            entry = self.bindings.entries.get(key)
            return not marked_on.comes_first or bool(entry and not entry.keep and not entry.is_absent)

        return links.LinkMarker(self.resource, marked_on, self.graph, may_carry)

    def _settle_link_mark(self, marked_on: MarkedOn) -> None:
        marker, found, link = self._marker(marked_on), self.outcome.found, self.outcome.object
        if isinstance(self.job, Member):
            marker.mark(self.job.obj["id"], self.job.carrier_ids, None)
        elif found and not (link and link["id"] == found["id"]):
            marker.mark(found["id"], marked_on.carrier_ids(found), None)
        if link and not self.resource.is_absent:
            wanted = marker.wanted_for(link)
            self.is_marked |= marker.mark(link["id"], marked_on.carrier_ids(link), wanted)
        if found and self._former_link:
            marker.mark(self._former_link, marked_on.carrier_ids(found), None)
        before = self.the_set.name if isinstance(self.job, Member) else next(iter(self.sets_before), None)
        after = self.the_set.name if link and self.is_marked and not self.resource.task.is_kept else None
        # A new server that joins a marked group is no change to the group.
        carriers = () if self._former_link else (marked_on.carrier.key(one["id"]) for one in marker.written)
        is_news = before != after or any(key not in self.bindings.made for key in carriers)
        if marker.written and is_news and self.change.action in (Action.NONE, Action.UPDATE):
            subject = self.change.subject
            if isinstance(self.job, Member):
                subject = Subject(subject.kind, None, self.job.obj["id"])
            moving = ChangeRecord(Action.UPDATE, subject, (OptionChange.of_membership(before, after),))
            self.outcome.change = self.change.followed_by(moving)
