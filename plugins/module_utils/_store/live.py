"""Reads, writes and waits on the real cloud, for any kind of object."""

from __future__ import annotations

import copy
import itertools
from collections.abc import Callable, Collection, Iterable
from contextlib import AbstractContextManager, suppress
from typing import Any, Concatenate, ParamSpec, TypeVar

from .._cloud.endpoints import Service
from .._cloud.errors import CloudError, Failure, NotOffered, Refused, doing, suppress_status
from .._cloud.login import Login
from .._cloud.operation import Operation
from .._cloud.profile import Profile
from .._cloud.retry import backoff
from .._cloud.run_folder import digest
from .._cloud.waiting import Wait
from .._services.kind import Conflict, Kind, Obj, Phase, Visibility
from .notes import Note, Notes
from .trace import Verb
from .unknown import NotKnownYet, holds_unknown, is_unknown

IN_USE_SECONDS = 4.0  # how long a conflict that may be permanent is retried
UNDO_SECONDS = 15.0  # Cinder and Manila mark a deletion at once, so an object still ready by then has been put back
MESSAGE_SECONDS = 1.0  # a user message can follow the error state that it explains

T = TypeVar("T")
P = ParamSpec("P")


class Stale(CloudError):
    """The object has changed since it was read, so the plan must be made again."""


def sentence(text: str) -> str:
    return text[0].upper() + text[1:]


def asks_about_a_planned_project(operation: Operation, kind: Kind, visibility: Visibility) -> bool:
    """Such a list is empty. It must not be sent: Neutron would make a default security group for the made-up id."""
    if not (is_unknown(operation.project_id) and kind.project_key):
        return False
    return (
        visibility is Visibility.OWN or kind.is_bound_to_the_token or bool(kind.project_filter(operation, visibility))
    )


class Reader:
    """Where a store's reads come from. This one asks the cloud each time."""

    def list_all(
        self, operation: Operation, kind: Kind, query: Obj, visibility: Visibility, parameters: Obj | None
    ) -> list[Obj]:
        """It may return more objects than match the query."""
        return kind.list_all(operation, query, visibility, parameters)

    def get(self, operation: Operation, kind: Kind, known: Obj) -> Obj | None:
        return kind.get(operation, known)


class LiveStore:
    """A resource's only way to the cloud. `operation`, `is_only_planning` and `runs_checks` are the engine's."""

    is_only_planning = False
    # False while `apply` tries its jobs to find their order. A check could then fail wrongly, as for an address that
    # another entry will free first.
    runs_checks = True

    def __init__(self, operation: Operation, reader: Reader | None = None) -> None:
        self._reader = reader or Reader()
        self.operation = operation
        self.last_seen: dict[tuple[Kind, str], Obj | None] = {}  # so that a failed wait can still return its object
        self.new_notes: list[Note] = []
        self._places: dict[Service, str] = {}
        self._parents: dict[str, Obj] = {}

    @property
    def project_id(self) -> str:
        """The project that the task acts in."""
        return self.operation.project_id

    @property
    def login(self) -> Login:
        """The login that the task's requests are sent with."""
        return self.operation.login

    @property
    def credential_login(self) -> Login:
        """The login of the credential itself, whichever project the task acts in."""
        return self.operation.connection.login(None, self.operation.deadline)

    @property
    def connection_settings(self) -> Profile:
        return self.operation.connection.profile

    @property
    def has_changes(self) -> bool:
        """Whether the task has changed something, or planned to. What it read before that may be out of date."""
        return self.operation.written or bool(self.new_notes)

    def creating_login(self, why: str = "Such an object is made only for a user") -> Login:
        """A login to the task's project, for a service that makes its objects in the project of the token."""
        operation = self.operation
        if not operation.acts_for_another_project:
            return operation.login
        if is_unknown(operation.project_id):
            raise NotKnownYet("This needs a login to a project that a dry run has only planned.")
        return operation.require_role_in_project(why)

    def act_in(self, project_id: str) -> None:
        """For an administrator: go on in another project."""
        self.operation.act_in(project_id, with_own_token=False)

    def in_project(self, project_id: str) -> LiveStore:
        """For an administrator: a second store, to read another project."""
        store = copy.copy(self)
        store.operation = self.operation.sibling()
        store.act_in(project_id)
        return store

    def wait(self, what: str) -> Wait:
        """For a loop that polls. It ends with the task's timeout."""
        return Wait(self.operation.deadline, what)

    def turn(self, topic: str, what: str) -> AbstractContextManager[object]:
        """Only one task of the run at a time is in this block, for each topic and project."""
        return self.operation.turn(topic, what)

    def remembered(self, kind: Kind, topic: str, ask: Callable[[], Any]) -> Any:
        """A fact about the kind's service that cannot change, so that only one task of a run asks for it."""
        return self.operation.discovered(kind.service, topic, ask)

    def require(self, kind: Kind, feature: str, what: str) -> None:
        """Fail unless the kind's service has this API version or extension. `what` begins the message."""
        kind.require(self.operation, feature, what)

    def offers(self, kind: Kind, feature: str) -> bool:
        try:
            self.require(kind, feature, "It")
        except CloudError:
            raise  # it could not be found out
        except Failure:
            return False
        return True

    def read(self, kind: Kind, path: str, of: Obj | None = None) -> Obj:
        """The reply to any other GET, at a path of the service or beneath an object. Empty if the object is gone."""
        if of is None:
            return kind.request(self.operation, "GET", path)
        with suppress_status(404):
            return {} if is_unknown(of["id"]) else kind.call(self.operation, of, "GET", path, None)
        return {}

    def ask(self, read: Callable[Concatenate[Operation, P], T], *arguments: P.args, **options: P.kwargs) -> T:
        """Call a function of `_services` that only reads. It does not see what a dry run has planned."""
        if is_unknown(self.project_id):
            raise NotKnownYet("This needs a project that a dry run has only planned.")
        return read(self.operation, *arguments, **options)

    def hide(self, secret: Any) -> None:
        """Keep a value out of messages, plans and logs, where no option says that it is secret."""
        self.operation.connection.secrets.add(secret)

    def without_secrets(self, text: str) -> str:
        return self.operation.connection.secrets.mask(text)

    def note_gap(self, clause: str) -> None:
        """Say why the plan may lack some of this task's changes."""
        self.operation.gaps.append(clause)
        self.operation.warnings.append(f"{clause}, so the plan may lack some of its changes.")

    def list_if_offered(self, kind: Kind, query: Obj, visibility: Visibility = Visibility.OWN) -> list[Obj]:
        """A cloud that lacks the service or the extension has no such objects."""
        with suppress(NotOffered):
            return self.list_all(kind, query, visibility)
        return []

    def list_all(
        self, kind: Kind, query: Obj, visibility: Visibility = Visibility.OWN, parameters: Obj | None = None
    ) -> list[Obj]:
        """The objects whose fields equal the query's. `parameters` go to the server unchecked."""
        if holds_unknown(query) or asks_about_a_planned_project(self.operation, kind, visibility):
            return []
        with doing(f"list {kind.plural}"):
            return self._matching(
                kind, self._reader.list_all(self.operation, kind, query, visibility, parameters), query, visibility
            )

    def get(self, kind: Kind, known: Obj) -> Obj | None:
        if holds_unknown([known.get(key) for key in ("id", *kind.path_keys)]):
            return None
        if kind.is_bound_to_the_token and is_unknown(self.project_id):
            return None
        with doing(f"read {kind.label} {known['id']}"):
            obj = self._reader.get(self.operation, kind, known)
        self.last_seen[kind, known["id"]] = obj = obj if obj and kind.phase(obj) is not Phase.GONE else None
        return obj

    def embedded(self, kind: Kind, objects: list[Obj], query: Obj) -> list[Obj]:
        """Objects that came inside another one, as `list_all` would give them for this query."""
        return objects

    def details(self, kind: Kind, obj: Obj) -> Obj:
        with doing(f"read {kind.describe(obj)}"):
            return kind.details(self.operation, obj)

    def is_foreign(self, kind: Kind, obj: Obj) -> bool:
        return kind.owner(obj) not in (None, self.operation.project_id)

    def is_usable(self, kind: Kind, obj: Obj) -> bool:
        """Whether an object is the project's own or shared with it. An administrator's lists hold everything."""
        if not self.is_foreign(kind, obj):
            return True
        if kind.is_shared is None:
            return False
        if kind.is_shared(obj) or kind.is_granted(self.operation, obj):
            return True
        if kind.shared_with:
            key, parent_kind = kind.shared_with
            parent = self._parents.get(obj[key]) or self.get(parent_kind, {"id": obj[key]})
            if parent:
                self._parents[obj[key]] = parent
                return self.is_usable(parent_kind, parent)
        return False

    def create(self, kind: Kind, body: Obj, predict: Callable[[], Obj] = dict) -> Obj:
        """`predict` gives the fields that the new object will have beyond `body`. Only a dry run needs them."""
        self._admit(Verb.CREATE, kind, body)
        made = self._write(kind, body, lambda: kind.create(self.operation, body), sent=body)
        self.operation.connection.cache.write(f"made-{digest(made['id'])}", True)
        return made

    def was_made_in_this_run(self, object_id: str) -> bool:
        return self.operation.connection.cache.read(f"made-{digest(object_id)}") is not None

    def update(self, kind: Kind, obj: Obj, fields: Obj) -> Obj | None:
        self._admit(Verb.CHANGE, kind, obj)
        return self._write(kind, obj, lambda: kind.update(self.operation, obj, fields), sent=fields)

    def call(self, kind: Kind, obj: Obj, method: str, suffix: str, body: Obj | None = None, **options: Any) -> None:
        self._admit(Verb.CHANGE, kind, obj)
        self._write(kind, obj, lambda: kind.call(self.operation, obj, method, suffix, body, **options), sent=body)

    def perform(self, kind: Kind, obj: Obj, change: Callable[[Operation], T], sent: Any = None) -> T | None:
        """Change the object by a function of `_services`, which may take many requests. A dry run gives None."""
        self._admit(Verb.CHANGE, kind, obj)
        return self._write(kind, obj, lambda: change(self.operation), sent=sent)

    def delete(self, kind: Kind, obj: Obj, query: Obj | None = None) -> None:
        self._admit(Verb.DELETE, kind, obj)
        wait = self.wait(f"{kind.service.name} to accept the deletion")
        for attempt in itertools.count():
            try:
                return self._write(kind, obj, lambda: kind.delete(self.operation, obj, query), sent=None)
            except Refused as error:
                if error.status != 404:
                    raise
                return None
            except Stale as error:
                current = self.get(kind, obj)
                if current is None or kind.phase(current) is Phase.DELETING or self.settle(kind, current) is None:
                    return None
                wait.pause(str(error), backoff(attempt))
        raise AssertionError("count() has no end")

    def announce(self, kind: Kind, obj: Obj, options: Collection[str]) -> None:
        """Say which options the next writes change. The run of a set refuses those that its plan lacks."""

    def may_change(self, kind: Kind, obj: Obj) -> bool:
        """For a choice among equal objects: the run of a set must take the one that its plan took."""
        return True

    def expect_gone(self, kind: Kind, obj: Obj) -> None:
        """Say that the service removes an object along with another one. Only a dry run needs to be told."""

    def expect_data_gone(self, kind: Kind, objects: Iterable[Obj]) -> None:
        """The same for objects that are only another one's data, which the guards of a set do not judge singly."""

    def expect(self, kind: Kind, obj: Obj, fields: Obj) -> Obj:
        """Say what a write will change. A dry run takes that for the outcome; a real one reads the outcome."""
        return obj

    def expect_along(self, kind: Kind, predict: Callable[[], Iterable[tuple[Obj | None, Obj]]]) -> None:
        """Say what a write does to other objects. Only a dry run calls `predict`, so that may cost requests.

        It gives each object, or None for one that the service makes, and the fields that it gets.
        """

    def outdate_notes(self, kind: Kind, obj: Obj) -> None:
        """A play may mix real tasks with `check_mode: true`, and what happened counts over what was planned."""
        owner = {kind.project_key: self.operation.project_id} if kind.project_key else {}
        namesake = {"name": obj.get("name") or None, **owner}
        self.new_notes.append(Note(self._where(kind), kind.label, obj["id"], namesake, is_real=True))

    def as_planned(self, kind: Kind, object_id: str) -> Obj | None:
        """The object, if a dry run has made or changed it. It costs no request."""
        return None

    def ledger(self) -> Obj:
        """What the earlier tasks of a dry run have learnt and taken of the quotas, by `place_of` each service."""
        return {}

    def keep_ledger(self, ledger: Obj, claims: Obj) -> None:
        """Pass it on to later tasks. `claims` say what this task has added to it, by each object's id."""

    def voided_claims(self) -> list[list[Obj]]:
        """For each change that a real task has made since the first plan, the claims that hold no longer."""
        return []

    def place_of(self, kind: Kind) -> str:
        return f"{self._where(kind)} {self.project_id}"

    def expect_unseen(self, module: str) -> None:
        """Say that a task of this module may make objects which the dry run cannot predict."""

    def may_yet_appear(self, kind: Kind, typed: str) -> bool:
        """Whether the real run may find an object by this name or id, though the dry run does not."""
        return False

    def may_name_what_is_planned(self, text: str) -> bool:
        """Whether a service's refusal may be about an object that the real run will have made by then."""
        return False

    def notes_for_a_trial(self) -> Notes:
        """What is planned so far, for stores that plan further without this one seeing it."""
        return Notes()

    def adopt_notes(self, notes: list[Note]) -> None:
        """Pass on to later tasks what other stores of this task have noted."""
        self.new_notes += notes

    def settle(self, kind: Kind, obj: Obj) -> Obj | None:
        """Wait until the object is ready, failed or gone."""
        wait = self.wait(kind.describe(obj))
        current: Obj | None = obj
        while current and kind.phase(current) in (Phase.BUSY, Phase.DELETING):
            wait.pause(kind.state(current))
            current = self.get(kind, current)
        return current

    def await_ready(self, kind: Kind, obj: Obj) -> Obj:
        """Wait until something can be made from the object."""
        current = self._await_whole(kind, obj)
        if kind.is_unusable(current):
            raise self.failure(kind, current, f"is in state {kind.state(current)}")
        return current

    def _await_whole(self, kind: Kind, obj: Obj) -> Obj:
        current = self.settle(kind, obj)
        if current is None:
            raise Failure(sentence(f"{kind.describe(obj)} disappeared while the task waited for it."))
        if kind.phase(current) is Phase.FAILED:
            raise self.failure(kind, current, f"is in state {kind.state(current)}")
        return current

    def await_outcome(self, kind: Kind, obj: Obj, *, is_current: bool) -> Obj:
        """Wait for what a write has started. `is_current` says that `obj` is that write's reply."""
        if kind.writes_make_the_parent_busy and kind.waits_for:
            self._await_parent(kind, obj)
            is_current = False
        current = obj if is_current else self.get(kind, obj)
        if current is None:
            raise Failure(sentence(f"{kind.describe(obj)} disappeared while the task changed it."))
        return self._await_whole(kind, current)

    def await_gone(self, kind: Kind, obj: Obj) -> None:
        if kind.deletes_at_once:
            return
        wait = self.wait(f"{kind.describe(obj)} to go")
        # The first polls may still show the error state that the object had before.
        old_state: str | None = kind.state(obj)
        had_begun = False
        while current := self.get(kind, obj):
            phase = kind.phase(current)
            had_begun |= phase is Phase.DELETING
            if kind.state(current) != old_state or wait.elapsed > IN_USE_SECONDS:
                old_state = None
            was_undone = phase is Phase.READY and (had_begun or (kind.keeps_reasons and wait.elapsed > UNDO_SECONDS))
            if was_undone or (phase is Phase.FAILED and old_state is None):
                raise self.failure(kind, current, f"was not deleted: it is in state {kind.state(current)}")
            wait.pause(kind.state(current))
        if kind.writes_make_the_parent_busy:
            self._await_parent(kind, obj)

    def failure(self, kind: Kind, obj: Obj, what_happened: str, *, this_task_only: bool = False) -> Failure:
        """A failure that the service reported by a state, with its reason if it has left one."""
        wait = self.wait("a reason")
        reason = None
        try:
            while not (reason := kind.explain(self.operation, obj, this_task_only=this_task_only)):
                if not kind.keeps_reasons or not self.operation.written or wait.elapsed > MESSAGE_SECONDS:
                    break
                wait.pause("none yet")
        except Failure:
            pass  # the failure itself matters more than the trouble of explaining it
        requests = self.operation.write_request_ids
        request = f" (request {requests[-1]})" if requests else ""
        says = f" {kind.service.name} says: {reason.rstrip('. ')}." if reason else ""
        return Failure(sentence(f"{kind.describe(obj)} {what_happened}{request}.{says}"))

    def _admit(self, verb: Verb, kind: Kind, obj: Obj) -> None:
        """Every write passes here first."""

    def _where(self, kind: Kind) -> str:
        """The service, cloud and region, however the task spelled them. With a kind and an id, that is one object."""
        service, operation = kind.service, self.operation
        if service not in self._places:
            auth_url = operation.login.auth_url.rstrip("/").removesuffix("/v3")
            self._places[service] = f"{service.name} {operation.endpoint(service).region} {auth_url}"
        return self._places[service] + f" {self.project_id}" * kind.is_bound_to_the_token  # its id may be a name

    def _matching(self, kind: Kind, objects: list[Obj], query: Obj, visibility: Visibility) -> list[Obj]:
        return [
            obj
            for obj in objects
            if all(kind.matches(obj, key, value) for key, value in query.items())
            and kind.phase(obj) is not Phase.GONE
            and not (visibility is Visibility.OWN and self.is_foreign(kind, obj))
        ]

    def _write(self, kind: Kind, obj: Obj, send: Callable[[], T], sent: Any) -> T:
        if holds_unknown(sent):
            raise Failure("This task runs for real, but uses a value that a dry run has only planned.")
        wait = self.wait(f"{kind.service.name} to accept the request")
        unsure_since = None
        for attempt in itertools.count():
            self._await_parent(kind, obj)
            try:
                return send()
            except Refused as error:
                conflict = kind.conflict(error)
                if error.status == 412 or (conflict and "id" in obj and self._has_moved_on(kind, obj)):
                    raise Stale(error.args[0]) from error
                if conflict is Conflict.UNSURE and unsure_since is None:
                    unsure_since = wait.elapsed
                gave_up = unsure_since is not None and wait.elapsed - unsure_since > IN_USE_SECONDS
                if conflict is None or gave_up or self.operation.deadline.remaining <= 0:
                    raise
                wait.pause(error.text, backoff(min(attempt, 3)))
        raise AssertionError("count() has no end")

    def _has_moved_on(self, kind: Kind, obj: Obj) -> bool:
        current = self.get(kind, obj)
        return current is None or kind.phase(current) in (Phase.BUSY, Phase.DELETING)

    def _await_parent(self, kind: Kind, obj: Obj) -> None:
        """Wait until the parent that must be ready for a write is so. If it is gone, the write itself will say so."""
        if not kind.waits_for:
            return
        key, parent_kind = kind.waits_for
        parent_id = obj[key]
        # An Octavia member waits for the load balancer of its pool. A pool never moves, so it is read only once.
        while kind.writes_make_the_parent_busy and parent_kind.waits_for:
            between = self._parents.get(parent_id) or self.get(parent_kind, {"id": parent_id})
            if between is None:
                return
            self._parents[parent_id] = between
            key, parent_kind = parent_kind.waits_for
            parent_id = between[key]
        parent = self.get(parent_kind, {"id": parent_id})
        parent = parent and self.settle(parent_kind, parent)
        # The child of a failed volume or share can still be changed or removed, but no new one can be made.
        is_hindered = kind.writes_make_the_parent_busy or "id" not in obj
        if parent and is_hindered and parent_kind.phase(parent) is Phase.FAILED:
            problem = f"is in state {parent_kind.state(parent)}, so its {kind.label} cannot be changed"
            raise self.failure(parent_kind, parent, problem)
