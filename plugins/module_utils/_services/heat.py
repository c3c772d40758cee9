"""Heat: stacks. A stack's path holds its name and its id, and a list has neither parameters nor outputs."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator
from typing import Any

from .._cloud.endpoints import Service
from .._cloud.errors import CloudError, Failure, Refused, suppress_status
from .._cloud.operation import Operation
from .._cloud.retry import backoff
from .._cloud.waiting import Wait
from .kind import Kind, Obj, States, Visibility, path_segment

HEAT = Service("Heat", ("orchestration",), "v1", has_secret_bodies=True)

REQUEST = "_request"  # in a creation: the whole body
HAS_UNKNOWN_SECRETS = "_has_unknown_secrets"  # in a stack: hidden parameters whose values the task does not have
_HARMLESS = re.compile(r"(Resource|Stack) [A-Z]+ (failed|cancelled)|[A-Z]\w+|resources[\w.\[\]-]+")
_ALL_LEVELS = {"nested_depth": 100}
_ACTIONS = "CREATE UPDATE CHECK SUSPEND RESUME SNAPSHOT RESTORE ADOPT"
_LATEST_EVENTS = 200
_READS_AGAIN = 8
_PREVIEWS_AGAIN = 2  # a preview also gets 404 for what the template names


def _each(actions: str, outcome: str) -> str:
    return " ".join(f"{action}_{outcome}" for action in actions.split())


class StackKind(Kind):
    service = HEAT
    is_bound_to_the_token = True
    tag_filter = "tags"

    def url(self, parents: Obj, object_id: str | None = None) -> str:
        return f"{self.path}/{path_segment(parents['name'])}/{path_segment(object_id)}" if object_id else self.path

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        """Only an administrator's list names the project, and it holds those of all. `tags: ""` has left `[""]`."""
        fields = {key: value for key, value in raw.items() if key not in ("stack_name", "project")}
        fields[HAS_UNKNOWN_SECRETS] = context.get(HAS_UNKNOWN_SECRETS, False)
        if raw["stack_status"] == "DELETE_COMPLETE" and not raw.get("deletion_time"):
            fields["stack_status"] = "DELETE_IN_PROGRESS"  # it still has its name, and may yet fail
        owner = raw.get("project") or context.get("project_id")
        return {**fields, "name": raw["stack_name"], "tags": list(filter(None, raw["tags"] or ())), "project_id": owner}

    def project_filter(self, operation: Operation, visibility: Visibility) -> Obj:
        return {}  # together with `tags`, the filter `tenant` gives 500

    def list_parameters(self, filters: Obj) -> Obj:
        nested = {"show_nested": "true"} if filters.keys() & {"id", "owner_id"} else {}
        return {**filters, **nested, "show_hidden": "true"}

    def next_links(self, body: Obj) -> Iterator[str]:
        return (link["href"] for link in body.get("links", ()) if link["rel"] == "next")

    def _list(self, operation: Operation, query: Obj, visibility: Visibility, parameters: Obj) -> list[Obj]:
        return super()._list(operation, {**query, "project_id": operation.project_id}, visibility, parameters)

    def request(self, operation: Operation, method: str, path: str, **options: Any) -> Any:
        if (method, path) == ("GET", self.path) and operation.login.is_admin:
            return operation.request(HEAT, method, path, query=options["query"])  # it takes no role in the project
        return super().request(operation, method, path, **options)

    def get(self, operation: Operation, known: Obj) -> Obj | None:
        """By its id alone, Heat would redirect, perhaps to a host that only it can reach."""
        if not known.get("name"):
            known = self._listed(operation, known["id"])
        if not known or known["project_id"] != operation.project_id:
            return known or None
        with suppress_status(404):
            return self.adapt(self._open(self.call(operation, known, "GET", "", None), self.envelope), known)
        return None

    def call(self, operation: Operation, obj: Obj, method: str, suffix: str, body: Obj | None, **options: Any) -> Any:
        """A read gets 404 if an update removes a part that it needs. So only the list tells that a stack has gone."""
        wait = Wait(operation.deadline, self.describe(obj))
        for attempt in range(_READS_AGAIN if method == "GET" else _PREVIEWS_AGAIN * options.get("only_reads", 0)):
            try:
                return self._call_once(operation, obj, method, suffix, body, options)
            except Refused as error:
                if error.status != 404 or not self._listed(operation, obj["id"]):
                    raise
                if attempt == _READS_AGAIN - 1:
                    raise CloudError(f"{error.args[0]}, although it lists the stack") from error
            wait.pause("not found", backoff(attempt))
        return self._call_once(operation, obj, method, suffix, body, options)

    def _call_once(self, operation: Operation, obj: Obj, method: str, suffix: str, body: Obj | None, more: Obj) -> Any:
        try:
            return super().call(operation, obj, method, suffix, body, **more)
        except Refused as error:
            if (text := reason_of(obj, error.text)) == error.text:
                raise
            raise Refused(error.service, error.status, text, error.request_id) from None

    def _listed(self, operation: Operation, stack_id: str) -> Obj:
        listed = self.list_all(operation, {"id": stack_id}, Visibility.ALL_PROJECTS)
        return next((stack for stack in listed if stack["id"] == stack_id), {})

    def create(self, operation: Operation, body: Obj) -> Obj:
        made = self._open(self.request(operation, "POST", self.path, body=body[REQUEST]), self.envelope)
        begun = {"stack_name": body["name"], "tags": body["tags"], "stack_status": "CREATE_IN_PROGRESS"}
        known = self.adapt({**made, **begun}, {"project_id": operation.project_id})
        return self.get(operation, known) or known

    def explain(self, operation: Operation, obj: Obj, *, this_task_only: bool) -> str | None:
        """After a rollback, the stack's own reason says only that the rollback has succeeded."""
        if self.state(obj) == "ROLLBACK_COMPLETE":
            query = {"sort_dir": "desc", "limit": _LATEST_EVENTS}
            events = self.call(operation, obj, "GET", "/events", None, query=query)["events"]
            failures = (one for one in events if one["resource_status"] in ("CREATE_FAILED", "UPDATE_FAILED"))
            for event in itertools.islice(failures, 1):
                return f"{reason_of(obj, event['resource_status_reason'])}. It has been rolled back"
        return reason_of(obj, obj.get("stack_status_reason")) or None


STACK = StackKind(
    label="stack",
    path="/stacks",
    envelope="stack",
    filters={"name": "name", "id": "id", "parent": "owner_id"},
    unique=True,
    updates_repair=True,
    states=States(
        ready=_each(_ACTIONS, "COMPLETE"),
        failed=f"{_each(f'{_ACTIONS} DELETE ROLLBACK', 'FAILED')} ROLLBACK_COMPLETE",
        deleting="DELETE_IN_PROGRESS",
        gone="DELETE_COMPLETE",
        abortable="CREATE_IN_PROGRESS UPDATE_IN_PROGRESS",
        key="stack_status",
    ),
    defaults={"tags": [], "disable_rollback": True, "parent": None, "timeout_mins": None},
)


def part_of(operation: Operation, stack: Obj, part: str) -> Obj:
    """Its template, its files or its environment. Empty if the stack has gone."""
    with suppress_status(404):
        return dict(STACK.call(operation, stack, "GET", f"/{part}", None))
    return {}


def resources_of(operation: Operation, stack: Obj) -> list[Obj]:
    """Those of its nested stacks too."""
    with suppress_status(404):
        return list(STACK.call(operation, stack, "GET", "/resources", None, query=_ALL_LEVELS)["resources"])
    return []


def updatable_properties(operation: Operation, of_type: str) -> set[str]:
    schema = STACK.request(operation, "GET", f"/resource_types/{path_segment(of_type)}")["properties"]
    return {name for name, one in schema.items() if one.get("update_allowed")}


def reason_of(stack: Obj, reason: Any) -> Any:
    """It may quote a hidden parameter. If the task does not know each, and so cannot mask it, it is cut short."""
    if not (stack.get(HAS_UNKNOWN_SECRETS) and isinstance(reason, str) and ": " in reason):
        return reason
    start = ": ".join(itertools.takewhile(_HARMLESS.fullmatch, reason.split(": ")[:-1]))
    return f"{start}: (the rest may quote a hidden parameter)"


def update(operation: Operation, stack: Obj, method: str, request: Obj, refusal: str | None) -> Obj:
    """Heat has stored the new state when it answers. It would take a second request for another update."""
    if refusal:
        raise Failure(refusal)
    STACK.call(operation, stack, method, "", request, repeatable=False)
    return STACK.get(operation, stack) or stack


def preview_creation(operation: Operation, request: Obj) -> list[Obj]:
    """The resources that would be made. Heat gives those of a nested stack as an inner list."""

    def flat(items: list[Any]) -> Iterator[Obj]:
        for item in items:
            yield from flat(item) if isinstance(item, list) else [item]

    reply = STACK.request(operation, "POST", f"{STACK.path}/preview", body=request, only_reads=True)
    return list(flat(reply["stack"]["resources"]))


def preview_update(operation: Operation, stack: Obj, method: str, request: Obj) -> Obj:
    """The resources under `added`, `deleted` and `replaced`. Heat calls many replaced that an update leaves alone."""
    reply = STACK.call(operation, stack, method, "/preview", request, query={"show_nested": "true"}, only_reads=True)
    return dict(reply["resource_changes"])
