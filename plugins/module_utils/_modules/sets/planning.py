"""Plans a whole set before anything is written."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Hashable, Iterator
from graphlib import CycleError, TopologicalSorter

from ..._cloud.errors import Failure
from ..._engine.finding import find
from ..._schema.plan import Action
from ..._schema.resource import wanted_values
from ..._services.kind import Kind, Obj
from ..._store.live import LiveStore
from ..._store.notes import Notes
from ..._store.planned import PlannedStore
from .members import Member, Survey
from .order import Step, names_used
from .passes import Pass, TheSet
from .pruning import children_first, referred_ids

_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class SetPlan(Pass):
    """`making_room` holds, for a step, the leftovers that must go first because they have its address or its port."""

    def __init__(
        self, the_set: TheSet, survey: Survey, steps: list[Step], notes: Notes, making_room: dict[Step, list[Member]]
    ) -> None:
        super().__init__(the_set, lambda operation: PlannedStore(operation, notes, survey.snapshot))
        self.steps = steps
        self.making_room = making_room
        self._notes = notes
        self.snapshot = survey.snapshot
        self._survey = survey
        early_ids = {member.obj["id"] for members in making_room.values() for member in members}
        for step in steps:
            if not self.has_lost_a_need(step):
                for member in making_room.get(step, ()):
                    self._plan_pruning(member, early_ids)
                self.perform(step)
        self.leftovers = [member for member in survey.members.values() if not self.is_claimed(member)]
        self.leftovers.sort(key=lambda member: (member.resource.module, member.obj["id"]))
        self.doomed_ids = {member.obj["id"] for member in self.leftovers} if the_set.prunes else set()
        self.pruning_order: dict[Hashable, list[Hashable]] = {}
        self._refuse_early_deletion_of_listed_objects()
        # After a failure it is not known which members the failed entries, and those behind them, would have meant.
        if the_set.prunes and not any(isinstance(job, Step) for job in self.errors):
            self._plan_all_pruning([member for member in self.leftovers if member.obj["id"] not in early_ids])

    def read(self, kind: Kind, known: Obj) -> Obj | None:
        """The object as the plan leaves it or, if the plan deletes it, as it is."""
        operation, snapshot = self.the_set.operation, self.snapshot
        return PlannedStore(operation, self._notes, snapshot).get(kind, known) or LiveStore(operation, snapshot).get(
            kind, known
        )

    def obstacles(self) -> dict[Step, list[Member]]:
        """For each failed entry, the leftovers that its failure names, after those that refer to them."""
        taken = {member for members in self.making_room.values() for member in members}
        free = {member.obj["id"]: member for member in self.leftovers if member not in taken}
        found = {}
        for step in self.steps:
            named = _ID.findall(self.errors.get(step, ""))
            waiting = [free.pop(one) for one in named if one in free and not _is_its_namesake(free[one], step)]
            for member in waiting:  # it grows
                users = [
                    i
                    for i, m in free.items()
                    if member.obj["id"] in referred_ids(m.resource, m.obj, with_sources=False)
                ]
                waiting += map(free.pop, users)
            if waiting:
                found[step] = [*self.making_room.get(step, ()), *_sorted_members(children_first(waiting))]
        return found

    def _plan_all_pruning(self, members: list[Member]) -> None:
        self.pruning_order = children_first(members)
        for member in _sorted_members(self.pruning_order):
            self._plan_pruning(member, self.doomed_ids)
        for step, named_id in self._ids_that_entries_name():
            if named_id in self.doomed_ids:
                leftover = self._survey.members[named_id]
                self.errors[leftover] = f"leftover: Cannot prune {leftover}: {step.entry} still names it."

    def _plan_pruning(self, member: Member, doomed_ids: set[str]) -> None:
        module = member.resource.module
        self.prune(member, doomed_ids)
        holding_data = {resource.module for resource in self.the_set.graph.resources if resource.holds_data}
        # What has no name was made along with the leftover, as the boot disk of a server.
        lost = [gone for gone in self.outcomes[member].removed if gone["kind"] in holding_data and gone["name"]]
        if member.resource.holds_data and module not in self.the_set.allow_data_loss:
            self.errors[member] = (
                f"leftover: Pruning {member} would lose its data. To allow that, add {module} to allow_data_loss."
            )
        for gone in lost:
            if gone["id"] not in doomed_ids or gone["kind"] not in self.the_set.allow_data_loss:
                self.errors[member] = (
                    f'leftover: Cannot prune {member}: the {gone["kind"]} "{gone["name"]}" would go with it.'
                )

    def _ids_that_entries_name(self) -> Iterator[tuple[Step, str]]:
        for step in self.steps:
            if not step.entry.is_absent:
                yield from ((step, named_id) for named_id in self.outcomes[step].named_ids)
                yield from ((step, typed) for (_kind, typed), _is_late in names_used(step.entry))

    def _refuse_early_deletion_of_listed_objects(self) -> None:
        """An entry that comes later would find nothing where its object was deleted, and plan a new one."""
        early = {member.obj["id"]: member for members in self.making_room.values() for member in members}
        kinds = {member.resource for member in early.values()}
        for step in self.steps:
            if step.entry.resource in kinds and step in self.outcomes and self.outcomes[step].action is Action.CREATE:
                declared, params = step.entry.resource, self.params[step]
                store = LiveStore(self.the_set.operation.sibling(), self.snapshot)
                found = None
                with contextlib.suppress(Failure):
                    found = find(declared(store, params, wanted_values(declared, params)))
                if found and found["id"] in early:
                    rival = next(one for one, members in self.making_room.items() if early[found["id"]] in members)
                    self.errors[rival] = (
                        f"{rival.entry}: It needs the place of {early[found['id']]}, which {step.entry} lists."
                    )


def plan_set(the_set: TheSet, survey: Survey, steps: list[Step], store: LiveStore, *, is_final: bool) -> SetPlan:
    """`is_final`: the plan will be shown or compared, and no real run will look again at what seems to be missing."""
    making_room: dict[Step, list[Member]] = {}
    while True:
        plan = SetPlan(the_set, survey, steps, store.notes_for_a_trial(), making_room)
        creates = any(outcome.action is Action.CREATE for outcome in plan.outcomes.values())
        matters = is_final or bool(plan.leftovers)
        if not survey.snapshot.confirms_absence and (plan.errors or (matters and (creates or plan.leftovers))):
            survey.snapshot.confirms_absence = True
        elif the_set.prunes and (obstacles := plan.obstacles()):
            making_room = {**making_room, **obstacles}
        else:
            return plan


def _is_its_namesake(member: Member, step: Step) -> bool:
    """A member under the entry's own name is what the entry means, and not something in its way."""
    name = str(step.entry.options.get("name")).strip()
    return member.resource is step.entry.resource and member.obj.get("name") == name


def _sorted_members(follows: dict[Hashable, list[Hashable]]) -> list[Member]:
    try:
        return [job for job in TopologicalSorter(follows).static_order() if isinstance(job, Member)]
    except CycleError as error:
        circle = ", ".join(str(job) for job in error.args[1] if isinstance(job, Member))
        raise Failure(f"These leftovers use each other in a circle, so none can go first: {circle}.") from error
