"""A kind of object, and the part of the REST dialect that most services share."""

from __future__ import annotations

import re
import string
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, ClassVar
from urllib.parse import parse_qsl, quote, urlsplit

from .._cloud.endpoints import Service
from .._cloud.errors import CloudError, Refused
from .._cloud.operation import Operation

Obj = dict[str, Any]  # an object as the API spells it, plus what `Kind.adapt` adds; `_keys` are never shown

_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)


def is_uuid(text: str) -> bool:
    return bool(_UUID.fullmatch(text))


class Phase(Enum):
    READY = auto()
    BUSY = auto()
    DELETING = auto()
    FAILED = auto()
    GONE = auto()


class Reach(Enum):
    """Whose objects a listing covers."""

    OWN = auto()
    VISIBLE = auto()  # with those that other projects share
    ALL_PROJECTS = auto()


class Conflict(Enum):
    """What a refused write says about trying again."""

    BUSY = auto()  # certainly passes
    UNSURE = auto()  # the service uses the same words for a busy object and for one in use


@dataclass(frozen=True)
class States:
    """Space-separated states. Any state that is not listed means that the object is busy."""

    ready: str
    failed: str
    deleting: str = ""
    gone: str = ""
    undeletable: str = ""  # failed, and the service refuses to delete it
    key: str = "status"

    def phase(self, state: str) -> Phase:
        listed = {
            Phase.READY: self.ready,
            Phase.FAILED: f"{self.failed} {self.undeletable}",
            Phase.DELETING: self.deleting,
            Phase.GONE: self.gone,
        }
        return next((phase for phase, states in listed.items() if state in states.split()), Phase.BUSY)


@dataclass(eq=False, repr=False, kw_only=True)
class Kind:
    service: ClassVar[Service]
    creates_only_in_own_project: ClassVar[bool] = False
    writes_lock_the_guard: ClassVar[bool] = False  # then the guard is waited for after a write, too
    keeps_reasons: ClassVar[bool] = False  # for asynchronous failures: see `explain`

    label: str
    path: str  # may hold the parent's id, as {pool_id}
    envelope: str = ""
    list_suffix: str = ""
    list_envelope: str = ""
    filters: Mapping[str, str] = field(default_factory=lambda: {"name": "name"})  # field: the server's parameter
    result: str = ""  # openstacksdk's field names, as `name` or `name=name_in_the_api`
    defaults: Mapping[str, Any] = field(default_factory=dict)  # what the server fills in at creation
    states: States | None = None
    project_key: str | None = "project_id"
    is_shared: Callable[[Obj], bool] | None = None  # None: no other project may refer to such an object
    shared_with: tuple[str, Kind] | None = None  # shared whenever this parent is
    deleted_with: Mapping[str, Kind] = field(default_factory=dict)
    guard: tuple[str, Kind] | None = None  # the parent that must be ready before a write
    unique: bool = False  # the server refuses a second such object
    needs: str | None = None

    def describe(self, obj: Obj) -> str:
        name = obj.get("name")
        return f'{self.label} "{name}" ({obj["id"]})' if name else f"{self.label} {obj['id']}"

    def state(self, obj: Obj) -> str:
        return str(obj.get(self.states.key)) if self.states else "present"

    def phase(self, obj: Obj) -> Phase:
        return self.states.phase(self.state(obj)) if self.states else Phase.READY

    def owner(self, obj: Obj) -> str | None:
        return obj.get(self.project_key) if self.project_key else None

    def id_of(self, fields: Obj) -> str | None:
        """The id that an object with these fields will have, where it is not the server's choice."""
        return None

    def canonical_name(self, name: str) -> str:
        return name.strip()

    def matches(self, obj: Obj, key: str, value: Any) -> bool:
        actual = obj.get(key)
        return value in actual if isinstance(actual, list) else actual == value

    @property
    def path_keys(self) -> list[str]:
        return [key for _text, key, _format, _conversion in string.Formatter().parse(self.path) if key]

    @property
    def result_names(self) -> dict[str, str]:
        pairs = (entry.partition("=") for entry in self.result.split())
        return {name: key or name for name, _equals, key in pairs}

    def present(self, obj: Obj) -> Obj:
        """The object under openstacksdk's field names, with what the SDK leaves out."""
        names = self.result_names
        renamed = set(names.values())
        rest = {key: value for key, value in obj.items() if key not in renamed and not key.startswith("_")}
        return {**rest, **{name: obj.get(key) for name, key in names.items()}}

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        """Even out a reply's oddities. `context` is the query, body or object that the request was made from."""
        return {**{key: context[key] for key in self.path_keys}, **raw}

    def details(self, operation: Operation, obj: Obj) -> Obj:
        """Fields of a result that take a request of their own."""
        return {}

    def require(self, operation: Operation, feature: str, what: str) -> None:
        operation.require_version(self.service, feature, what)

    def conflict(self, error: Refused) -> Conflict | None:
        return Conflict.UNSURE if error.status == 409 else None

    def explain(self, operation: Operation, obj: Obj, *, this_task_only: bool) -> str | None:
        """The service's reason for an asynchronous failure, where it keeps one."""
        return None

    def list_all(
        self, operation: Operation, query: Obj, reach: Reach = Reach.OWN, parameters: Obj | None = None
    ) -> list[Obj]:
        """Every page. The server's filters only narrow the list: the caller must still check `matches`."""
        filtered = {self.filters[key]: value for key, value in query.items() if key in self.filters}
        parameters = {**self.list_parameters(filtered), **self.project_filter(operation, reach), **(parameters or {})}
        found: dict[str, Obj] = {}
        asked: list[Obj] = []
        page: Obj | None = {}
        while page is not None:
            if page in asked:
                raise CloudError(f"{self.service.name} keeps returning the same page of {self.label}s")
            asked.append(page)
            try:
                body = self.request(
                    operation, "GET", self.url(query) + self.list_suffix, query={**parameters, **page}, reach=reach
                )
            except Refused as error:
                if error.status == 404 and self.path_keys:
                    return []
                raise
            items = self._open(body, self.list_envelope or f"{self.envelope}s")
            known = len(found)
            found.update((item["id"], self.adapt(item, query)) for item in items)
            page = self.next_page(body, len(items), len(found)) if len(found) > known or not items else page
        return list(found.values())

    def list_parameters(self, filters: Obj) -> Obj:
        return filters

    def project_filter(self, operation: Operation, reach: Reach) -> Obj:
        return {"project_id": operation.project_id} if reach is Reach.OWN and self.project_key else {}

    def next_page(self, body: Obj, page_size: int, total: int) -> Obj | None:
        """Take only the position from the next link: Octavia's drops the filters, and any may name a wrong host."""
        for link in self.next_links(body):
            return {key: value for key, value in parse_qsl(urlsplit(link).query) if key in ("marker", "limit")}
        return None

    def next_links(self, body: Obj) -> Iterator[str]:
        for key, links in body.items():
            if key.endswith("_links"):
                yield from (link["href"] for link in links if link["rel"] == "next")

    def get(self, operation: Operation, known: Obj) -> Obj | None:
        """Read an object again. `known` holds its id, and its parent's if the path needs that."""
        try:
            body = self.request(operation, "GET", self.url(known, known["id"]))
        except Refused as error:
            if error.status == 404:
                return None
            raise
        return self.adapt(self._open(body, self.envelope), known)

    def create(self, operation: Operation, body: Obj) -> Obj:
        fields = {key: value for key, value in body.items() if key not in self.path_keys}
        scope = (
            operation.project_id if self.creates_only_in_own_project and operation.acts_for_another_project else None
        )
        reply = self.request(
            operation, "POST", self.url(body), body=self.creation_request(operation, fields), scope=scope
        )
        return self.adapt(self._open(reply, self.envelope), body)

    def creation_request(self, operation: Operation, fields: Obj) -> Obj:
        return {self.envelope: fields}

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        """Return the updated object if the reply shows it whole."""
        self.call(operation, obj, "PUT", "", {self.envelope: fields})
        return None

    def delete(self, operation: Operation, obj: Obj, query: Obj | None = None) -> None:
        self.request(operation, "DELETE", self.url(obj, obj["id"]), query=query)

    def call(self, operation: Operation, obj: Obj, method: str, suffix: str, body: Obj | None, **options: Any) -> Any:
        """Any other request about one object."""
        return self.request(operation, method, self.url(obj, obj["id"]) + suffix, body=body, **options)

    def request(self, operation: Operation, method: str, path: str, reach: Reach = Reach.OWN, **options: Any) -> Any:
        if self.needs:
            self.require(operation, self.needs, f"A {self.label}")
        return operation.request(self.service, method, path, **options)

    def url(self, parents: Obj, object_id: str | None = None) -> str:
        path = self.path.format_map({key: path_segment(parents[key]) for key in self.path_keys})
        return f"{path}/{path_segment(object_id)}" if object_id else path

    def _open(self, body: Any, envelope: str) -> Any:
        if not isinstance(body, dict) or (envelope or "id") not in body:
            raise CloudError(f"the reply of {self.service.name} holds no {self.label}")
        return body[envelope] if envelope else body


def path_segment(text: str) -> str:
    """Dots are escaped too, lest `..` climb the path or `.json` be taken for a format."""
    return quote(text, safe="").replace(".", "%2E")
