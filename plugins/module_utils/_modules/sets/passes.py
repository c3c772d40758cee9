"""One pass over a set's entries and leftovers. Sketching, planning and applying are all passes."""

from __future__ import annotations

import dataclasses
import functools
from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from ..._cloud.errors import Failure
from ..._cloud.operation import Operation
from ..._schema.options import Params
from ..._schema.task import Task
from ..arguments import no_log_values
from ..state import to_result
from .bindings import Bindings
from .entries import Entry, TheSet
from .refs import registered_name, value_at
from .steps import Step
from .survey import Member
from .work import Job, Work, pruning_task

WorkT = TypeVar("WorkT", bound=Work)


class Pass(Generic[WorkT]):
    """Its methods may run side by side, for jobs that do not depend on each other."""

    def __init__(self, the_set: TheSet, operation: Operation) -> None:
        self.the_set, self.operation = the_set, operation
        self.bindings = Bindings(the_set)
        self.done: dict[Job, Work] = {}
        self.errors: dict[Job, str] = {}
        self.skipped: set[Job] = set()
        self.registered: dict[Entry, Params] = {}

    def work_for(self, job: Job, task: Task) -> WorkT:
        raise NotImplementedError

    def value_of_ref(self, entry: Entry, path: str) -> Any:
        name = registered_name(path)
        return value_at(
            path, {name: self.registered[source]} if (source := entry.sources[name]) in self.registered else {}
        )

    def results_by_name(self) -> Params:
        return self.the_set.by_register(self.registered)

    def task_of(self, job: Job) -> Task:
        if isinstance(job, Member):
            return pruning_task(job, self.the_set)
        entry = job.entry
        task = entry.task_with(functools.partial(self.value_of_ref, entry))
        if entry.ref_paths:
            self.operation.connection.secrets.add(no_log_values(dict(task.params), entry.module.spec))
        later = {field for field in entry.resource.fields if field.after_creation} if job.is_bare else ()
        if later:
            return dataclasses.replace(task, wanted={one: task.wanted[one] for one in task.wanted if one not in later})
        return task

    def perform(self, job: Job) -> WorkT | None:
        try:
            if isinstance(job, Step) and job.entry.error:
                self.errors[job] = job.entry.error
                return None
            work = self.work_for(job, self.task_of(job))
        except Failure as error:
            self.errors[job] = f"{job}: {error}"
            return None
        work.perform()
        self.accept(work)
        return work

    def accept(self, work: Work) -> None:
        self.done[work.job] = work
        if work.outcome.error:
            self.errors[work.job] = f"{work.job}: {work.outcome.error}"
        if isinstance(step := work.job, Step) and step.entry.register:
            earlier = [self.done[one].change for one in step.needs if one.entry is step.entry and one in self.done]
            change = earlier[0].followed_by(work.change) if earlier else work.change
            self.registered[step.entry] = to_result(dataclasses.replace(work.outcome, change=change))

    def has_lost(self, job: Job, needs: Iterable[Job]) -> bool:
        if any(need in self.errors or need in self.skipped for need in needs):
            self.skipped.add(job)
        return job in self.skipped
