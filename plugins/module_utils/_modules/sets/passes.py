"""One pass of a set's entries and leftovers through the engine. Planning and applying are both passes."""

from __future__ import annotations

import threading
from collections.abc import Callable, Collection
from dataclasses import dataclass

from ..._cloud.errors import Failure
from ..._cloud.operation import Operation
from ..._engine.outcome import Outcome
from ..._engine.reconcile import reconcile
from ..._schema.graph import Graph
from ..._schema.options import Params
from ..._schema.plan import Action
from ..._schema.resource import Resource, wanted_values
from ..._services.kind import Kind, Obj
from ..._store.live import LiveStore
from ..._store.notes import Note
from ..arguments import no_log_values
from ..state import StateModule, to_result
from .entries import Entry
from .members import Member
from .order import Step
from .pruning import vet_deletion


@dataclass(frozen=True)
class TheSet:
    """What the task asks for."""

    name: str
    operation: Operation
    graph: Graph
    prunes: bool
    allow_data_loss: Collection[str]
    waits: bool
    parallelism: int
    record: Callable[[str, Params], None]


class Pass:
    """Its methods may run side by side, for steps that do not depend on each other."""

    def __init__(self, the_set: TheSet, make_store: Callable[[Operation], LiveStore]) -> None:
        self.the_set = the_set
        self.outcomes: dict[Step | Member, Outcome] = {}
        self.params: dict[Step, Params] = {}
        self.errors: dict[Step | Member, str] = {}
        self.skipped: set[Step] = set()
        self.registered: dict[str, Params] = {}
        self.claims: dict[tuple[Kind, str], Entry] = {}  # the entry that each object belongs to
        self.unprunable: dict[Entry, Params] = {}
        self.notes: list[Note] = []
        self.warnings: list[str] = []
        self._make_store = make_store
        self._mutex = threading.Lock()

    def has_lost_a_need(self, step: Step) -> bool:
        if any(need in self.errors or need in self.skipped for need in step.needs):
            self.skipped.add(step)
        return step in self.skipped

    def is_claimed(self, member: Member) -> bool:
        return (member.resource.kind, member.obj["id"]) in self.claims

    def params_of(self, step: Step) -> Params:
        entry = step.entry
        params = entry.params(self.registered)
        self.the_set.operation.connection.secrets.add(no_log_values(params, entry.module.spec))
        later = [field.name for field in entry.resource.fields if field.after_creation and step.is_bare]
        return {**params, **dict.fromkeys(name for name in later if name in params)}

    def perform(self, step: Step, *, waits: bool = True, may_replace: bool = True) -> None:
        entry = step.entry
        try:
            self.params[step] = params = self.params_of(step)
            entry.module.prepare(params)
            resource = self._resource(entry.resource, {**params, "wait": waits})
        except Failure as error:
            self.errors[step] = f"{entry}: {error}"
            return
        resource.allow_replace &= may_replace
        if not resource.is_absent:
            resource.membership = None if entry.keep else self.the_set.name
        outcome = self._reconcile(step, str(entry), resource, lambda found: self._vet(entry, resource, found))
        self.accept(step, outcome)

    def accept(self, step: Step, outcome: Outcome) -> None:
        entry, field = step.entry, step.entry.resource.mark_field
        self.outcomes[step] = outcome
        if outcome.object:
            self.claims.setdefault((entry.resource.kind, outcome.object["id"]), entry)
            if not (
                entry.keep or entry.is_absent or (field and (not field.immutable or field.sets_of(outcome.object)))
            ):
                self.unprunable[entry] = outcome.subject
        if entry.register:
            self.registered[entry.register] = to_result(outcome)

    def prune(self, member: Member, doomed_ids: Collection[str]) -> None:
        the_set, kind = self.the_set, member.resource.kind
        parents = {
            field.name: member.obj[field.wire] for field in member.resource.fields if field.wire in kind.path_keys
        }
        params = StateModule(member.resource).params(
            {**parents, **member.resource.pruned_with, "id": member.obj["id"], "state": "absent"}
        )
        resource = self._resource(member.resource, params)

        def vet(found: Obj) -> None:
            vet_deletion(resource, the_set.graph, the_set.name, doomed_ids, found)

        self.outcomes[member] = self._reconcile(member, "leftover", resource, vet)

    def _resource(self, declared: type[Resource], params: Params) -> Resource:
        return declared(self._make_store(self.the_set.operation.sibling()), params, wanted_values(declared, params))

    def _reconcile(self, job: Step | Member, who: str, resource: Resource, vet: Callable[[Obj], None]) -> Outcome:
        operation = resource.store.operation

        def record(so_far: Outcome) -> None:
            self.the_set.record(journal_key(job), so_far.for_the_journal())

        try:
            outcome = reconcile(resource, self.the_set.graph, record, vet)
            if not resource.store.is_only_planning:
                record(outcome)
        finally:
            if operation.written:
                self.the_set.operation.written = True
        if outcome.error:
            self.errors[job] = f"{who}: {outcome.error}"
        self.notes.extend(resource.store.new_notes)
        self.warnings.extend(f"{who}: {warning}" for warning in operation.warnings)
        return outcome

    def _vet(self, entry: Entry, resource: Resource, found: Obj) -> None:
        what, field = resource.kind.describe(found), resource.mark_field
        with self._mutex:
            first = self.claims.setdefault((resource.kind, found["id"]), entry)
        if first is not entry:
            raise Failure(f"It is about the same {resource.kind.label} as {first}.")
        sets = field.sets_of(found) if field else []
        if others := [name for name in sets if name != self.the_set.name]:
            raise Failure(f'The {what} belongs to set "{others[0]}". To move it, first give it keep: true there.')
        if entry.keep and sets and field and field.immutable:
            raise Failure(f"The mark of {what} cannot be taken off, because its {field.name} cannot change in place.")


def journal_key(job: Step | Member) -> str:
    return f"{job.entry.resource.module} {job.entry.position}" if isinstance(job, Step) else job.obj["id"]


def is_a_change(outcome: Outcome) -> bool:
    return outcome.action is not Action.NONE
