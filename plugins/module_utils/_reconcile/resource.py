"""The contract between a resource and the engine: a table of fields, and hooks for what is peculiar to it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from .._cloud.errors import Failure
from .._services.kind import Kind, Obj, Reach
from .fields import Field, Text, Values, quoted
from .live_cloud import LiveCloud
from .plan import Change, Plan
from .reference_fields import Reference, tidy_id
from .references import References, looks_like_an_id, named


@dataclass(frozen=True)
class Dependents:
    """The objects of another kind that point to this one by `key`."""

    kind: Kind
    key: str
    # False for one that the service owns, or that a task of another collection may remove first.
    counts: Callable[[Obj], bool] = lambda _obj: True


def name_field(kind: Kind, **options: Any) -> Text:
    return Text("name", kind.canonical_name, **options)


class Resource:
    """One task on one object. Hooks raise `Failure`, reach the cloud only through `self.cloud`, and never ask whether
    this is a dry run.
    """

    module: ClassVar[str]
    kind: ClassVar[Kind]
    result_keys: ClassVar[Sequence[str]]
    fields: ClassVar[Sequence[Field]]
    switches: ClassVar[Mapping[str, Mapping[str, Any]]] = {}  # the argument spec of options that are no fields
    exclusive: ClassVar[Sequence[Sequence[str]]] = ()
    together: ClassVar[Sequence[Sequence[str]]] = ()
    # Without `id`, one of these sets of options must be given. A set other than the name finds an unnamed object.
    found_by: ClassVar[Sequence[Sequence[str]]] = (("name",),)
    told_apart_by: ClassVar[Sequence[str]] = ()  # fields, besides parents, that let two objects share a name
    blocked_by: ClassVar[Sequence[Dependents]] = ()  # these prevent deletion and replacement
    children: ClassVar[Sequence[Dependents]] = ()  # these go with the object, so they prevent replacement
    has_id: ClassVar[bool] = True
    holds_data: ClassVar[bool] = False
    unblocking = ""  # advice to add when something blocks a deletion
    exported_within: ClassVar[str | None] = None  # the module whose tasks already state these objects

    def __init__(self, cloud: LiveCloud, params: Values) -> None:
        self.cloud = cloud
        self.params = params
        self.references = References(cloud, params)
        self.warnings: list[str] = []
        self.replacing: str | None = None  # the id of the object that will have gone when the new one is created
        self.wanted = self.parse(params)

    @classmethod
    def field(cls, option: str) -> Any:
        return next(field for field in cls.fields if field.name == option)

    @classmethod
    def parse(cls, params: Values) -> Values:
        """The given options in canonical form. This runs before any request, and on the controller too."""
        if looks_like_an_id(tidy_id(params.get("name") or "")) and not params.get("id"):
            params = {**params, "name": None}  # it finds the object, and must not become its name
        wanted = {field.name: field.parse(params) for field in cls.fields if field.is_given(params)}
        stated: dict[str, Field] = {}
        for field in cls.fields:
            other = stated.setdefault(field.wire, field) if field.name in wanted else field
            if other is not field and other.predict(wanted[other.name]) != field.predict(wanted[field.name]):
                raise Failure(f"The options {other.name} and {field.name} contradict each other.")
        return wanted

    @classmethod
    def identity(cls, params: Values) -> Any:
        """Equal for tasks that may ask for the same object, however they spell it. They take turns."""
        wanted = cls.parse(params)
        options = next((options for options in cls.found_by if all(option in wanted for option in options)), ())
        return [wanted[option] for option in options] or params.get("id") or params.get("name")

    def title(self, obj: Obj) -> str:
        """What to call the object in a summary."""
        return obj.get("name") or ""

    def given(self, option: str) -> Obj | None:
        """The object that a reference option names, or None if the task omits the option."""
        return self.references.given(self.field(option))

    def parent(self, option: str) -> Obj:
        """The object that a reference option names, where the task is known to give the option."""
        return self.references.require(self.field(option), self.wanted[option])

    def resolve(self, live: Obj | None, options: Sequence[str] | None = None) -> Values:
        """The wanted values with ids for names. Sources are looked up only when there is no object yet."""
        return {
            field.name: field.resolve(self.wanted[field.name], self.references, live)
            for field in self.fields
            if field.name in self.wanted
            and (options is None or field.name in options)
            and not (live and field.creation_only)
        }

    def agrees(self, obj: Obj, values: Values) -> bool:
        return all((field := self.field(name)).key(field.read(obj)) == field.key(values[name]) for name in values)

    def is_named_as_given(self, obj: Obj) -> bool:
        return self.agrees(obj, self.resolve(obj, ["name"]))

    def search(self, parents: Obj) -> list[Obj]:
        """The objects that the task may mean. `parents` holds the ids of those that it gives."""
        name = self.params.get("name")
        found = named(self.cloud, self.kind, name, parents) if name else []
        for options in self.found_by:
            if not found and "name" not in options and all(option in self.wanted for option in options):
                found = self._holding_the_place(parents, options)
        return found

    def complete(self, obj: Obj) -> Obj:
        """Add what the fields read but the object's own reply lacks."""
        return obj

    def check(self, plan: Plan, live: Obj | None) -> None:
        """Refuse, before the first write, a creation (`live` is None) or an update that cannot work."""

    def hint_for(self, missing: list[str]) -> str:
        """Advice to add when creation needs options that the task lacks."""
        return ""

    def check_replacement(self, creation: Plan, old: Obj) -> None:
        """Refuse what `check` leaves to the server, whose refusal would come after the old object is gone."""

    def creation_fields(self, values: Values) -> Obj:
        """What the creation request needs beyond the fields' own values."""
        return {}

    def server_defaults(self, obj: Obj) -> Obj:
        """What the server would fill in for such an object. It serves dry runs, replacements and exports."""
        return dict(self.kind.defaults)

    def predict(self, obj: Obj) -> Obj:
        """What else a dry run can say about a new object, such as the shape of a list that later tasks index."""
        return {}

    def put(self, live: Obj, changes: list[Change]) -> Obj | None:
        """The step for fields that name no other."""
        body = {key: value for c in changes for key, value in c.field.body(c.after, c.before).items()}
        return self.cloud.update(self.kind, live, body)

    def dependents(self, live: Obj, links: Sequence[Dependents], *, certain: bool) -> Iterator[tuple[Kind, Obj]]:
        for link in links:
            for obj in self.cloud.list_all(link.kind, {link.key: live["id"]}, Reach.VISIBLE):
                if not certain or link.counts(obj):
                    yield link.kind, obj

    def blockers(self, live: Obj) -> Sequence[Dependents]:
        """The part of `blocked_by` that holds for this deletion."""
        return self.blocked_by

    def attached_to(self, live: Obj) -> str | None:
        """What uses the object, in words. An attached object is never replaced."""
        return None

    def delete(self, live: Obj) -> None:
        """Delete for `state: absent`. Refusals must come before the first write."""
        self.cloud.delete(self.kind, live)

    def results(self, obj: Obj) -> Values:
        return dict.fromkeys(self.result_keys, self.show(obj))

    def show(self, obj: Obj, kind: Kind | None = None) -> Obj:
        return present(self.cloud, kind or self.kind, obj)

    def existing(self) -> list[Obj]:
        """The project's objects for an export, less those that a service owns."""
        if not (self.kind.path_keys or self.kind.project_key is None):
            return self.cloud.list_all(self.kind, {})
        parent = next(field for field in self.fields if isinstance(field, Reference) and field.parent)
        return [
            obj
            for owner in self.cloud.list_all(parent.to, {})
            for obj in self.cloud.list_all(self.kind, {parent.wire: owner["id"]})
        ]

    def tidy_export(self, values: Values, obj: Obj) -> Values:
        """Drop from an exported task what another service set. Add to `self.warnings` what no option can state."""
        return values

    def _holding_the_place(self, parents: Obj, options: Sequence[str]) -> list[Obj]:
        """The server allows one object for these options. One with another name is another task's."""
        values = {name: self.wanted[name] for name in options if not isinstance(self.field(name), Reference)}
        narrow = {self.field(name).wire: value for name, value in values.items() if isinstance(value, int)}
        found = [obj for obj in self.cloud.list_all(self.kind, {**parents, **narrow}) if self.agrees(obj, values)]
        if self.wanted.get("name") and self.params["state"] == "present":
            for obj in found:
                if obj.get("name"):
                    taken = " and ".join(f"{name} {quoted(value)}" for name, value in values.items())
                    raise Failure(f"The {self.kind.describe(obj)} already has {taken}. To rename it, give its id.")
        return found


def present(cloud: LiveCloud, kind: Kind, obj: Obj) -> Obj:
    shown = kind.present(obj)
    if kind.project_key and not shown.get("project_id"):  # Cinder may tell only admins
        shown["project_id"] = cloud.operation.project_id
    return {**shown, "region": cloud.operation.endpoint(kind.service).region}
