"""Creates an object with one request that is never sent twice. What needs more requests is an ordinary update."""

from __future__ import annotations

import time
from collections.abc import Callable

from .._cloud.errors import Failure, Refused, Unclear, doing
from .._cloud.retry import backoff
from .._cloud.waiting import Wait
from .._schema.marks import Marked, Unstated
from .._schema.options import Values
from .._schema.plan import Plan, plan_for
from .._schema.reference_fields import Source
from .._schema.resource import Resource
from .._services.kind import Obj
from . import refusals, twins
from .predicting import predict_new, request_body
from .progress import MAX_ATTEMPTS, Progress
from .updating import update

ADOPTION_SECONDS = 10.0  # how long to look for an object whose creation got no clear answer


def checked_creation(resource: Resource, wanted: Values, replaces: Obj | None = None) -> Plan:
    plan = plan_for(resource.fields, wanted, None)
    creation = Plan(plan.action, plan.changes, replaces=replaces)
    refusals.check_creation(resource, creation)
    request_body(resource, creation)
    for field in resource.fields:
        if isinstance(field, Source) and (source := resource.given(field)):
            resource.store.await_ready(field.to, source)
    return creation


def create(progress: Progress, creation: Plan, wanted: Values) -> None:
    resource, kind = progress.resource, progress.kind
    body = request_body(resource, creation)
    title = resource.title(body)
    first, marked = resource.interim_mark_field, wanted.get(resource.mark_field) if resource.mark_field else None
    interim_mark: Obj = {}
    is_marked = resource.mark_field and resource.mark_field.has_marks(body)
    if first and isinstance(marked, Marked) and marked.set_name and not is_marked:
        # So that the set owns the object even if the run ends with this request.
        interim_mark = {first.wire: first.with_interim_mark(body.get(first.wire), marked.set_name)}
        wanted = {**wanted, first: Marked(wanted.get(first, Unstated.VALUE), None)}
    began = time.monotonic()
    try:
        with doing(f'create {kind.label} "{title}"' if title else f"create the {kind.label}"):
            obj, is_its_own = _post(
                progress, {**body, **interim_mark}, lambda: {**predict_new(resource, creation), **interim_mark}
            )
    except Refused as error:
        if not (error.status in (400, 409) and (twin := twins.found_meanwhile(progress))):
            raise
        return twins.take_over(progress, twin)
    progress.live = obj
    if is_its_own and (twin := twins.yield_to_a_twin(progress, creation, obj, began)):
        return twins.take_over(progress, twin)
    progress.shown_once = {key: obj[key] for key in kind.secret_keys if obj.get(key)}
    obj = progress.take(resource.follow_creation(creation, obj)) or obj
    sent = [field for field in resource.fields if field.write_only and not field.after_creation]
    remaining = {field: value for field, value in wanted.items() if field not in sent}
    left = [change.field for change in plan_for(resource.fields, remaining, obj).changes]
    lacks_its_mark = isinstance(marked, Marked) and resource.mark_field in left
    if resource.waits or lacks_its_mark or any(field.after_creation for field in left):
        progress.await_outcome(obj, is_current=True)
        update(progress, remaining, is_new=True)
    return None


def _post(progress: Progress, body: Obj, predict: Callable[[], Obj]) -> tuple[Obj, bool]:
    """Send the creation request, and never so that it could make a second object.

    The flag is false for an object that was found after a request without an answer, and so may be another run's.
    """
    kind, operation = progress.kind, progress.store.operation
    sending = (kind.label, body)
    # An attempt that ran out of time may be followed by another at once, under the task keyword `retries`.
    if (grace := ADOPTION_SECONDS - operation.seconds_since(sending)) > 0:
        if obj := _adopt(progress, grace):
            return obj, False
        if operation.deadline.remaining <= 0:
            raise _still_unclear(progress, "an earlier request got no answer.")
    wait = Wait(operation.deadline, f"the {kind.label} to appear")
    for attempt in range(1, MAX_ATTEMPTS + 1):
        try:
            return progress.store.create(kind, body, predict), True
        except Refused as error:
            may_be_its_own = kind.unique and operation.written and error.status in (400, 409)
            if not (may_be_its_own and (obj := twins.find_new(progress))):
                raise
            return obj, False
        except Unclear as error:
            if not kind.unique:
                operation.note_time(sending)
            if obj := _adopt(progress, 0 if kind.unique else ADOPTION_SECONDS):
                return obj, False
            if not kind.unique or attempt == MAX_ATTEMPTS or operation.deadline.remaining <= 0:
                raise _still_unclear(progress, str(error)) from error
            wait.pause(str(error), backoff(attempt))
    raise AssertionError("the last attempt returns or raises")


def _still_unclear(progress: Progress, cause: str) -> Failure:
    return Failure(
        f"Could not create the {progress.kind.label}: {cause} It may yet appear, so the request was not repeated. "
        "A rerun is safe once the service has caught up: it adopts the object if there is one."
    )


def _adopt(progress: Progress, seconds: float) -> Obj | None:
    deadline = progress.store.operation.deadline
    wait = Wait(deadline, f"the {progress.kind.label} to appear")
    while deadline.remaining > 0:
        if (obj := twins.find_new(progress)) or wait.elapsed >= seconds or deadline.remaining <= 0:
            return obj
        wait.pause("not there")
    return None
