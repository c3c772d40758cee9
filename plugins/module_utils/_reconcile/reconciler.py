"""The one way through a task: find, plan, apply, wait."""

from __future__ import annotations

from collections.abc import Callable

from .._cloud.errors import CloudError, Failure, Refused, Unclear, doing
from .._cloud.retry import backoff
from .._cloud.waiting import Wait
from .._services.kind import Obj, Phase
from . import refusals
from .fields import Values
from .finding import check_parents, find, id_given
from .live_cloud import Stale, sentence
from .plan import Action, Change, Plan, creation_body, plan_for, predicted, replacement_values
from .reference_fields import Source
from .resource import Resource

ADOPTION_SECONDS = 10.0  # how long to look for an object whose creation got no clear answer
MAX_ATTEMPTS = 8  # of a write whose outcome was unclear, or whose object changed meanwhile


class Reconciler:
    """Whether `converge` returns or raises, `plan` says what was to be done and `live` is the object as last seen."""

    def __init__(self, resource: Resource) -> None:
        self.resource = resource
        self.plan = Plan(Action.NONE)
        self.found: Obj | None = None  # as it was before any write
        self.live: Obj | None = None
        self._cloud = resource.cloud
        self._kind = resource.kind
        self._wait = resource.params["wait"]

    def find(self) -> Obj | None:
        return self._take(find(self.resource))

    def converge(self) -> None:
        if self.resource.params["state"] == "absent":
            self._make_absent()
        else:
            self._make_present()

    def _take(self, obj: Obj | None) -> Obj | None:
        self.live = obj  # set first, so that a failure in `complete` still returns the object
        self.live = obj and self.resource.complete(obj)
        return self.live

    def _settle(self) -> Obj | None:
        if self.live and self._kind.phase(self.live) in (Phase.BUSY, Phase.DELETING):
            self._take(self._cloud.settle(self._kind, self.live))
        return self.live

    def _make_absent(self) -> None:
        if self.live and self._kind.phase(self.live) is Phase.DELETING:
            return self._await_gone(self.live) if self._wait else None
        self.found = live = self._settle()
        if live is None:
            return None
        check_parents(self.resource, live)
        refusals.check_deletable(self.resource, live)
        self.plan = Plan(Action.DELETE)
        try:
            with doing(f"delete {self._kind.describe(live)}"):
                self.resource.delete(live)
        except Refused as error:
            blockers = list(self.resource.dependents(live, self.resource.blockers(live), certain=False))
            if blockers and self._kind.conflict(error):
                raise Failure(f"{error} It is in use by {refusals.describe_all(blockers)}.") from error
            raise
        if self._wait:
            return self._await_gone(live)
        self._take(self._cloud.get(self._kind, live))
        return None

    def _await_gone(self, live: Obj) -> None:
        self._cloud.await_gone(self._kind, live)
        self.live = None

    def _make_present(self) -> None:
        resource, live = self.resource, self.live
        if live and (self._wait or self._kind.phase(live) is Phase.DELETING or self._compare(live).changes):
            if self._settle() is None and id_given(resource.params):
                raise Failure(sentence(f"{self._kind.describe(live)} was being deleted, and is gone."))
            live = self.live
        self.found = live
        if live is None:
            wanted = resource.resolve(None)
            creation = self._checked_creation(wanted)
            self.plan = creation
            return self._create(creation, wanted)
        if self._kind.phase(live) is Phase.FAILED:
            raise self._cloud.failure(self._kind, live, f"is in state {self._kind.state(live)}")
        plan = self._compare(live)
        if plan.changes:
            check_parents(resource, live)
        if plan.action is Action.REPLACE:
            return self._replace(plan, live)
        wanted = resource.resolve(live)
        refusals.check_update(resource, plan, wanted, live)
        self.plan = plan
        return self._update(wanted)

    def _compare(self, live: Obj) -> Plan:
        return plan_for(self.resource.fields, self.resource.resolve(live), live)

    def _checked_creation(self, wanted: Values) -> Plan:
        creation = plan_for(self.resource.fields, wanted, None)
        refusals.check_creation(self.resource, creation)
        self._creation_body(creation)
        for field in self.resource.fields:
            if isinstance(field, Source) and (source := self.resource.given(field.name)):
                self._cloud.await_ready(field.to, source)
        return creation

    def _creation_body(self, creation: Plan) -> Obj:
        return {**creation_body(creation), **self.resource.creation_fields(creation.values)}

    def _replace(self, plan: Plan, old: Obj) -> None:
        resource = self.resource
        refusals.check_replaceable(resource, plan, old)
        refusals.check_deletable(resource, old)
        resource.replacing = old["id"]
        wanted = replacement_values(resource.fields, resource.resolve(None), plan, old, resource.server_defaults(old))
        creation = self._checked_creation(wanted)
        resource.check_replacement(creation, old)
        self.plan = plan
        with doing(f"delete {self._kind.describe(old)} in order to replace it"):
            self._cloud.delete(self._kind, old)
        self._await_gone(old)
        try:
            self._create(creation, wanted)
        except Failure as error:
            raise Failure(f"{error} The old {self._kind.describe(old)} has been deleted.") from error

    def _create(self, creation: Plan, wanted: Values) -> None:
        resource = self.resource
        body = self._creation_body(creation)

        def predict() -> Obj:
            stated = {**body, **predicted([change for change in creation.changes if not change.field.after_creation])}
            obj = {**resource.server_defaults(stated), **stated}
            return {**obj, **resource.predict(obj)}

        title = resource.title(body)
        with doing(f'create {self._kind.label} "{title}"' if title else f"create the {self._kind.label}"):
            self.live = obj = self._post(body, predict)
        obj = self._take(obj) or obj
        if self._wait or any(change.field.after_creation for change in plan_for(resource.fields, wanted, obj).changes):
            self._await_outcome(obj, is_current=True)
            self._update(wanted)

    def _post(self, body: Obj, predict: Callable[[], Obj]) -> Obj:
        """Send the creation request, and never so that it could make a second object."""
        operation, sending = self._cloud.operation, (self._kind.label, body)
        # An attempt that ran out of time may be followed by another at once, under the task keyword `retries`.
        if (grace := ADOPTION_SECONDS - operation.seconds_since(sending)) > 0:
            if obj := self._adopt(grace):
                return obj
            if operation.deadline.remaining <= 0:
                raise self._still_unclear("an earlier request got no answer.")
        wait = Wait(operation.deadline, f"the {self._kind.label} to appear")
        for attempt in range(1, MAX_ATTEMPTS + 1):
            try:
                return self._cloud.create(self._kind, body, predict)
            except Refused as error:
                is_duplicate = self._kind.unique and error.status in (400, 409)
                if not (is_duplicate and (obj := self._find_again())):
                    raise
                if not operation.written:  # someone else was faster
                    self.plan = self._compare(self.resource.complete(obj))
                return obj
            except Unclear as error:
                if not self._kind.unique:
                    operation.note_time(sending)
                if obj := self._adopt(0 if self._kind.unique else ADOPTION_SECONDS):
                    return obj
                if not self._kind.unique or attempt == MAX_ATTEMPTS or operation.deadline.remaining <= 0:
                    raise self._still_unclear(str(error)) from error
                wait.pause(str(error), backoff(attempt))
        raise AssertionError("the last attempt returns or raises")

    def _still_unclear(self, cause: str) -> Failure:
        return Failure(
            f"Could not create the {self._kind.label}: {cause} It may yet appear, so the request was not repeated. "
            "A rerun is safe once the service has caught up: it adopts the object if there is one."
        )

    def _find_again(self) -> Obj | None:
        self.resource.references.forget()  # the object may be found inside its parent
        return find(self.resource)

    def _adopt(self, seconds: float) -> Obj | None:
        deadline = self._cloud.operation.deadline
        wait = Wait(deadline, f"the {self._kind.label} to appear")
        while deadline.remaining > 0:
            if (obj := self._find_again()) or wait.elapsed >= seconds or deadline.remaining <= 0:
                return obj
            wait.pause("not there")
        return None

    def _update(self, wanted: Values) -> None:
        """Take one step at a time, and plan again against what it left."""
        taken = set()
        attempts = 0
        while self.live and (plan := plan_for(self.resource.fields, wanted, self.live)).changes:
            live, step = self.live, plan.changes[0].field.update
            changes = [change for change in plan.changes if change.field.update is step]
            if plan.action is Action.REPLACE:
                raise self._came_out_otherwise(live, [change for change in plan.changes if change.field.immutable])
            if step in taken:
                raise self._came_out_otherwise(live, changes)
            try:
                with doing(
                    f"change {', '.join(change.field.name for change in changes)} of {self._kind.describe(live)}"
                ):
                    reply = step(self.resource, live, changes) if step else self.resource.put(live, changes)
            except (Stale, Unclear) as error:
                attempts += 1
                self._pause_after(error, attempts)
                self._await_outcome(live, is_current=False)
                continue
            taken.add(step)
            outcome = self._cloud.expect(self._kind, reply or live, predicted(changes))
            if not self._wait and len(changes) == len(plan.changes):
                self._take((reply and outcome) or self._cloud.get(self._kind, live))
                return
            self._await_outcome(outcome, is_current=reply is not None)

    def _await_outcome(self, obj: Obj, *, is_current: bool) -> None:
        outcome = self._cloud.await_outcome(self._kind, obj, is_current=is_current)
        if outcome is not self.live:
            self._take(outcome)

    def _pause_after(self, error: CloudError, attempts: int) -> None:
        deadline = self._cloud.operation.deadline
        if attempts >= MAX_ATTEMPTS or deadline.remaining <= 0:
            raise error
        Wait(deadline, "another attempt").pause(str(error), backoff(attempts - 1))

    def _came_out_otherwise(self, live: Obj, changes: list[Change]) -> Failure:
        what = refusals.describe_changes(self.resource, changes)
        problem = f"is {self._kind.state(live)}, but {self._kind.service.name} did not change {what}"
        if changes[0].field.immutable:
            problem = f"is not as the task asks, and cannot change {what} in place"
        return self._cloud.failure(self._kind, live, problem, this_task_only=True)
