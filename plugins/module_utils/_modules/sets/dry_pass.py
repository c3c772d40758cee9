"""A pass that writes nothing. Each job leaves notes for those after it, and a trace of what it would do."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Callable, Collection

from ..._cloud.errors import Failure
from ..._cloud.operation import Operation
from ..._schema.fields import Field
from ..._schema.reference_fields import Reference
from ..._schema.resource import Resource
from ..._schema.task import Task
from ..._services.kind import Key, Kind, Obj
from ..._store.lookup import looks_like_an_id
from ..._store.notes import Notes
from ..._store.planned import PlannedStore
from ..._store.snapshot import Snapshot
from ..._store.trace import Trace
from .bindings import Bindings, SetLookup
from .entries import TheSet
from .passes import Pass
from .steps import Step
from .work import Job, Work


class _WatchedStore(PlannedStore):
    on_deletion: Callable[[Kind, Obj], None]

    def expect_gone(self, kind: Kind, obj: Obj) -> None:
        self.on_deletion(kind, obj)
        super().expect_gone(kind, obj)


class DryWork(Work):
    def __init__(self, job: Job, resource: Resource, bindings: Bindings, trace: Trace) -> None:
        super().__init__(job, resource, bindings)
        self.trace = trace

    def named(self, kinds: Collection[Kind]) -> set[Key]:
        """The objects that the entry refers to. Those of `kinds` are sought even if the work had no need of them."""
        resource, entry = self.resource, self.entry
        if entry is None or entry.is_absent:
            return set()
        keys = set()
        for field in (one for one in resource.options if isinstance(one, Field) and one in resource.wanted):
            for kind, typed in field.names_in(resource.wanted[field]):
                if (kind in kinds or self.outcome.error) and (kind, typed) not in resource.lookup.meanings:
                    keys.update(self._meant(field, kind, typed))
        if resource.only_updates and self.outcome.found:
            keys.add(resource.kind.key(self.outcome.found["id"]))
        return keys.union(*resource.lookup.meanings.values())

    def _meant(self, field: Field, kind: Kind, typed: str) -> list[Key]:
        if looks_like_an_id(kind, typed):
            return [kind.key(kind.canonical_id(typed))]
        with contextlib.suppress(Failure):  # an existing object's source may be long gone
            obj = (
                field.find(typed, self.resource)
                if isinstance(field, Reference)
                else self.resource.lookup.by_name_or_id(kind, typed, {})
            )
            return [kind.key(obj["id"])] if obj else []
        return []


class DryPass(Pass[DryWork]):
    """With `runs_checks=False` it is a sketch: it shows what each job would do if nothing stood in its way."""

    def __init__(
        self, the_set: TheSet, operation: Operation, snapshot: Snapshot, notes: Notes, *, runs_checks: bool
    ) -> None:
        super().__init__(the_set, operation)
        self.works: dict[Job, DryWork] = {}
        self.notes, self.runs_checks = notes.branch(), runs_checks
        self._snapshot = snapshot
        self._each_by_itself = False

    def side_trials(self) -> DryPass:
        """A sketch that starts where this pass stands, and in which no job sees what another has done."""
        trials = DryPass(self.the_set, self.operation, self._snapshot, self.notes, runs_checks=False)
        trials.registered, trials._each_by_itself = dict(self.registered), True
        trials.bindings.entries, trials.bindings.doomed = dict(self.bindings.entries), self.bindings.doomed
        return trials

    def work_for(self, job: Job, task: Task) -> DryWork:
        notes = self.notes.branch() if self._each_by_itself else self.notes
        store = _WatchedStore(self.operation.sibling(), notes, self._snapshot)
        store.runs_checks = self.runs_checks
        lookup = SetLookup(store, self.bindings, job.entry if isinstance(job, Step) else None)
        resource = job.resource(store, dataclasses.replace(task, is_awaited=True), lookup)
        self.works[job] = work = DryWork(job, resource, self.bindings, store.trace)
        store.on_deletion = work.vet_further_deletion
        return work
