"""A kind of object, and the part of the REST dialect that most services share."""

from __future__ import annotations

import functools
import re
import string
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, ClassVar, Literal, NamedTuple
from urllib.parse import parse_qsl, quote, urlsplit

from .._cloud.endpoints import Service
from .._cloud.errors import CloudError, LoginRefused, OutOfReach, Refused, suppress_status
from .._cloud.operation import Operation
from .claims import Claim

Obj = dict[str, Any]  # an object as the API spells it, plus what `Kind.adapt` adds; `_keys` are never shown

_POSITION = ("marker", "offset", "limit")
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)


def is_uuid(text: str) -> bool:
    return bool(_UUID.fullmatch(text))


def plural(noun: str) -> str:
    return re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(?<=ss)$", "e", noun)) + "s"


def same_names(names: str) -> dict[str, str]:
    """For `Kind.filters`, where each parameter has the name of its field."""
    return {name: name for name in names.split()}


class Key(NamedTuple):
    """Which object. An id alone does not say: some kinds have names for ids, and two services may use one label."""

    service: str
    kind: str
    id: str


class Phase(Enum):
    READY = auto()
    BUSY = auto()
    DELETING = auto()
    FAILED = auto()
    GONE = auto()


class Visibility(Enum):
    """Whose objects a listing covers."""

    OWN = auto()
    VISIBLE = auto()  # with those that other projects share
    ALL_PROJECTS = auto()


class Conflict(Enum):
    """What a refused write says about trying again."""

    BUSY = auto()  # certainly passes
    UNSURE = auto()  # the service uses the same words for a busy object and for one in use


class Keeper(Enum):
    """Who makes and removes an object."""

    USER = auto()
    DEVICE = auto()  # it belongs to another object, as a port to a server, and may go with that
    SERVICE = auto()  # the service itself, as with a DHCP port: never an obstacle, and never exported


@dataclass(frozen=True)
class States:
    """Space-separated states. Any state that is not listed means that the object is busy."""

    ready: str
    failed: str
    deleting: str = ""
    gone: str = ""
    undeletable: str = ""  # failed, and the service refuses to delete it
    lasting: str = ""  # busy, perhaps for hours, but whole: a task with nothing to change does not wait
    abortable: str = ""  # busy, perhaps for ever, and the service takes a deletion: `absent` does not wait
    key: str = "status"

    def phase(self, state: str) -> Phase:
        listed = {
            Phase.READY: self.ready,
            Phase.FAILED: f"{self.failed} {self.undeletable}",
            Phase.DELETING: self.deleting,
            Phase.GONE: self.gone,
        }
        return next((phase for phase, states in listed.items() if state in states.split()), Phase.BUSY)


@dataclass(frozen=True)
class ListedIn:
    """A parent's reply names its children, as a network does its subnets. A dry run keeps that list true."""

    parent: Kind
    parent_key: str  # in the child: the parent's id
    children_key: str = ""  # in the parent; none where a child only raises the parent's revision
    form: Literal["ids", "objects", "one id"] = "ids"  # [id], [{"id": id}] or id


@dataclass(eq=False, repr=False, kw_only=True)
class Kind:
    service: ClassVar[Service]
    id_shape: ClassVar[re.Pattern[str]] = _UUID
    creates_only_in_own_project: ClassVar[bool] = False
    writes_make_the_parent_busy: ClassVar[bool] = False  # then `waits_for` holds after a write, too
    tag_filter: ClassVar[str | None] = None  # the parameter that lists only the objects with a tag
    keeps_removed_keys: ClassVar[bool] = False  # a removed metadata key stays in the database, marked as deleted
    derived_keys: ClassVar[Sequence[str]] = ()  # no reply has them: `values_of` works them out for a query
    is_scarce: ClassVar[bool] = False  # a project has so few that its whole list costs no more than a filtered one
    lists_several_names: ClassVar[bool] = False  # the parameter `name` may be repeated
    deletes_at_once: ClassVar[bool] = False  # the object is gone when the reply comes
    hidden_ones: ClassVar[Obj | None] = None  # the parameters that list what an ordinary list leaves out
    is_bound_to_the_token: ClassVar[bool] = False  # the token alone decides whose objects a request is about
    keeps_reasons: ClassVar[bool] = False  # for asynchronous failures: see `explain`

    label: str
    path: str  # may hold the parent's id, as {pool_id}
    envelope: str = ""
    list_suffix: str = ""
    list_envelope: str = ""
    update_method: str = "PUT"
    filters: Mapping[str, str] = field(default_factory=lambda: {"name": "name"})  # field: the server's parameter
    defaults: Mapping[str, Any] = field(default_factory=dict)  # what the server fills in at creation
    states: States | None = None
    id_key: str = "id"  # another key where the API has no ids: replies then get an "id" with its value
    has_free_form_ids: bool = False  # as flavor 42: text that is no object's name is also tried as an id
    project_key: str | None = "project_id"
    is_shared: Callable[[Obj], bool] | None = None  # None: no other project may refer to such an object
    shared_with: tuple[str, Kind] | None = None  # shared whenever this parent is
    waits_for: tuple[str, Kind] | None = None  # the API refuses a write while this parent is busy
    inside: tuple[str, Kind] | None = None  # a new parent may have an old one's id, but has none of its children
    listed_in: Sequence[ListedIn] = ()
    secret_keys: Sequence[str] = ()  # never stored in a dry run's notes
    unique: bool = False  # the server refuses a second such object
    updates_repair: bool = False  # the service takes an update in the error state, and tries again with it
    also_made_by: Sequence[str] = ()  # modules of other kinds whose tasks may make such an object
    requires: str | None = None  # an API version or a Neutron extension
    child_lists: list[tuple[Kind, ListedIn]] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        for listing in self.listed_in:
            listing.parent.child_lists.append((self, listing))

    @property
    def plural(self) -> str:
        return plural(self.label)

    @property
    def is_listed_by_project(self) -> bool:
        """Otherwise it is listed only within its parent."""
        return self.project_key is not None and not self.path_keys

    def key(self, object_id: str) -> Key:
        return Key(self.service.name, self.label, object_id)

    def describe(self, obj: Obj) -> str:
        name = obj.get("name")
        if name == obj["id"]:
            return f'{self.label} "{name}"'
        return f'{self.label} "{name}" ({obj["id"]})' if name else f"{self.label} {obj['id']}"

    def state(self, obj: Obj) -> str:
        return str(obj.get(self.states.key)) if self.states else "present"

    def phase(self, obj: Obj) -> Phase:
        return self.states.phase(self.state(obj)) if self.states else Phase.READY

    def is_busy_but_whole(self, obj: Obj) -> bool:
        return self.states is not None and self.state(obj) in self.states.lasting.split()

    def is_abortable(self, obj: Obj) -> bool:
        return self.states is not None and self.state(obj) in self.states.abortable.split()

    def is_unusable(self, obj: Obj) -> bool:
        """Whether nothing can be made from the object, though it is ready for changes."""
        return False

    def owner(self, obj: Obj) -> str | None:
        return obj.get(self.project_key) if self.project_key else None

    def keeper(self, obj: Obj) -> Keeper:
        return Keeper.USER

    def is_removed_by_a_service(self, obj: Obj, project_id: str) -> bool:
        """Whether a service may remove it by itself, as Octavia does its ports. It then blocks no plan of a set."""
        return False

    def holds(self, obj: Obj) -> list[Claim]:
        """What no other object can have at the same time, such as an address."""
        return []

    def provides(self, obj: Obj) -> list[Claim]:
        """What other objects may rely on, without referring to this one."""
        return []

    def relies_on(self, obj: Obj) -> list[Claim]:
        return []

    def was_reused(self, made: Obj) -> bool:
        """Whether `create` has taken an object that was there, which is then not the task's to delete."""
        return False

    def preferred(self, namesakes: list[Obj]) -> list[Obj]:
        """Those that a name means first."""
        return namesakes

    def is_id(self, text: str) -> bool:
        """Whether the text has the shape of the ids that the server makes."""
        return self.id_key == "id" and bool(self.id_shape.fullmatch(text))

    def canonical_id(self, text: str) -> str:
        """The id as replies have it, from any spelling that `is_id` takes. Other text stays as it is."""
        return text.strip().lower() if self.is_id(text.strip()) else text

    def id_of(self, fields: Obj) -> str | None:
        """The id that an object with these fields will have, where it is not the server's choice."""
        return fields.get(self.id_key)

    def from_id(self, object_id: str) -> Obj:
        """What `get` needs, as far as the id tells."""
        return {"id": object_id}

    def canonical_name(self, name: str) -> str:
        return name.strip()

    def values_of(self, obj: Obj, key: str) -> list[Any]:
        """The values by which a query on this key finds the object."""
        actual = obj.get(key)
        return actual if isinstance(actual, list) else [actual]

    def matches(self, obj: Obj, key: str, value: Any) -> bool:
        return value in self.values_of(obj, key)

    @functools.cached_property
    def path_keys(self) -> list[str]:
        return [key for _text, key, _format, _conversion in string.Formatter().parse(self.path) if key]

    def is_granted(self, operation: Operation, obj: Obj) -> bool:
        """Whether another project has shared the object with this one in a way that its reply does not show."""
        return False

    def adapt(self, raw: Obj, context: Obj) -> Obj:
        """Even out a reply's oddities. `context` is the query, body or object that the request was made from."""
        return {**{key: context[key] for key in self.path_keys}, **raw, "id": raw.get(self.id_key)}

    def details(self, operation: Operation, obj: Obj) -> Obj:
        """Fields of a result that take a request of their own."""
        return {}

    def require(self, operation: Operation, feature: str, what: str) -> None:
        operation.require_version(self.service, feature, what)

    def conflict(self, error: Refused) -> Conflict | None:
        """By default no refusal passes with time: 409 means a duplicate, such as a name that is taken."""
        return None

    def explain(self, operation: Operation, obj: Obj, *, this_task_only: bool) -> str | None:
        """The service's reason for an asynchronous failure, where it keeps one."""
        return None

    def list_all(
        self, operation: Operation, query: Obj, visibility: Visibility = Visibility.OWN, parameters: Obj | None = None
    ) -> list[Obj]:
        """Every page. The server's filters only narrow the list: the caller must still check `matches`."""
        return self._list(operation, query, visibility, parameters or {})

    def _list(self, operation: Operation, query: Obj, visibility: Visibility, parameters: Obj) -> list[Obj]:
        """Subclasses override this one, and so need not repeat the defaults."""
        filtered = {self.filters[key]: value for key, value in query.items() if key in self.filters}
        parameters = {**self.list_parameters(filtered), **self.project_filter(operation, visibility), **parameters}
        path = self.url(query) + self.list_suffix
        found: dict[str, Obj] = {}
        asked: list[Obj] = []
        ids: list[set[str]] = []  # of each page, which may overlap: Manila's offset counts each replica of a share
        page: Obj | None = {}
        while page is not None:
            if page in asked:
                raise CloudError(f"{self.service.name} keeps returning the same page of {self.plural}")
            asked.append(page)
            try:
                body = self.request(operation, "GET", path, query={**parameters, **page}, visibility=visibility)
            except Refused as error:
                if error.status == 404 and self.path_keys:
                    return []
                raise
            items = [self.adapt(item, query) for item in self.items_of(body)]
            found.update((obj["id"], obj) for obj in items)
            ids.append({obj["id"] for obj in items})
            is_stuck = bool(items) and ids[-1] in ids[:-1]
            page = page if is_stuck else self.next_page(body, len(items), sum(map(len, ids)))
        return list(found.values())

    def items_of(self, body: Any) -> list[Obj]:
        """The objects in one page of a list."""
        return self._open(body, self.list_envelope or plural(self.envelope))

    def narrowing(self, query: Obj) -> Obj:
        """The part of a query that `list_all` acts on. Queries that agree in it get the same list."""
        return {key: value for key, value in query.items() if key in self.filters or key in self.path_keys}

    def list_parameters(self, filters: Obj) -> Obj:
        return filters

    def project_filter(self, operation: Operation, visibility: Visibility) -> Obj:
        return {"project_id": operation.project_id} if visibility is Visibility.OWN and self.project_key else {}

    def next_page(self, body: Any, page_size: int, total: int) -> Obj | None:
        """Take only the position from the next link: Octavia's drops the filters, and any may name a wrong host."""
        for link in self.next_links(body):
            return {key: value for key, value in parse_qsl(urlsplit(link).query) if key in _POSITION}
        return None

    def next_links(self, body: Obj) -> Iterator[str]:
        for key, links in body.items():
            if key.endswith("_links"):
                yield from (link["href"] for link in links if link["rel"] == "next")
        yield from filter(None, [body.get("next"), body.get("links", {}).get("next")])

    def get(self, operation: Operation, known: Obj) -> Obj | None:
        """Read an object again. `known` holds its id, and its parent's if the path needs that."""
        with suppress_status(404):
            body = self.request(operation, "GET", self.url(known, known["id"]))
            return self.adapt(self._open(body, self.envelope), known)
        return None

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
        return self._enveloped(fields)

    def update(self, operation: Operation, obj: Obj, fields: Obj) -> Obj | None:
        """Return the updated object if the reply shows it whole."""
        self.call(operation, obj, self.update_method, "", self._enveloped(fields))
        return None

    def delete(self, operation: Operation, obj: Obj, query: Obj | None = None) -> None:
        self.request(operation, "DELETE", self.url(obj, obj["id"]), query=query)

    def call(self, operation: Operation, obj: Obj, method: str, suffix: str, body: Obj | None, **options: Any) -> Any:
        """Any other request about one object."""
        return self.request(operation, method, self.url(obj, obj["id"]) + suffix, body=body, **options)

    def request(self, operation: Operation, method: str, path: str, **options: Any) -> Any:
        options.pop("visibility", None)  # of a list, for the override of a service that takes it as a header
        if self.requires:
            self.require(operation, self.requires, f"A {self.label}")
        if self.is_bound_to_the_token and operation.acts_for_another_project:
            try:
                operation.connection.login(operation.project_id, operation.deadline)
            except LoginRefused as error:
                raise OutOfReach(self.service.name, operation.project_id) from error
            options["scope"] = operation.project_id
        return operation.request(self.service, method, path, **options)

    def url(self, parents: Obj, object_id: str | None = None) -> str:
        path = self.path.format_map({key: path_segment(parents[key]) for key in self.path_keys})
        return f"{path}/{path_segment(object_id)}" if object_id else path

    def _enveloped(self, fields: Obj) -> Obj:
        return {self.envelope: fields} if self.envelope else fields

    def _open(self, body: Any, envelope: str) -> Any:
        if not isinstance(body, dict) or (envelope or self.id_key) not in body:
            raise CloudError(f"the reply of {self.service.name} holds no {self.label}")
        return body[envelope] if envelope else body


def path_segment(text: str) -> str:
    """Dots are escaped too, lest `..` climb the path or `.json` be taken for a format."""
    return quote(text, safe="").replace(".", "%2E")
