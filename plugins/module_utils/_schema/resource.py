"""The contract between a resource and the engine: options, outputs, and hooks for what is peculiar to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from .._cloud.errors import Failure
from .._services.kind import Kind, Obj
from .._store.lookup import named
from .container_fields import Metadata, Tags
from .fallout import Affected
from .fields import Description, Field, Name, Setting
from .item import Item, id_in
from .options import ID, Option, Params, Values
from .outputs import Output
from .plan import Plan
from .policies import Export, Info, MarkedOn
from .reference_fields import Narrowing, Reference
from .spellings import quoted
from .task import Task


class Resource(Item):
    """A subclass declares one module. Its docstring is the module's summary and, after an empty line, its description.

    Hooks raise `Failure`, reach the cloud only through `self.store` and `self.lookup`, and never ask whether this is a
    dry run. Only `delete`, `follow_creation` and the steps that `@updates` marks, may write.
    """

    result_keys: ClassVar[Sequence[str]]  # each holds the object
    further_results: ClassVar[Sequence[Output]] = ()  # what `results` adds
    further_options: ClassVar[Sequence[Option]] = ()  # for those that are made in a loop, each with its `name`
    # Without `id`, one of these sets of options must be given. By default that is the name. Any other set is one that
    # the server allows only one object for.
    found_by: ClassVar[Sequence[Sequence[Option]]] = ()
    # Kinds that no option refers to, but that a new object may need, as a port needs its network's subnets.
    comes_after: ClassVar[Sequence[Kind]] = ()
    exclusive: ClassVar[Sequence[Sequence[Option]]] = ()
    together: ClassVar[Sequence[Sequence[Option]]] = ()
    holds_data: ClassVar[bool] = False
    affects_siblings: ClassVar[bool] = False  # so `apply` takes the entries with the same parent in turn, as listed
    marked_on: ClassVar[MarkedOn | None] = None
    pruned_with: ClassVar[Params] = {}  # the options without which `state: absent` would not delete it
    is_replaced_side_by_side: ClassVar[bool] = False  # the new one comes first, under its `interim_name`
    may_be_given_an_id: ClassVar[bool] = False  # an `id` that nothing has is no error, but that of a new object
    needs_project: ClassVar[bool] = True  # False: a login for a domain or for the whole system serves too
    is_for_admins: ClassVar[bool]  # others are told so when it fails; by default, if it needs no project
    info: ClassVar[Info | None] = None
    export: ClassVar[Export | None] = Export()

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        """Combine options, and refuse those that contradict each other. It must make no request."""
        return wanted

    def candidates(self, parents: Obj) -> list[Obj]:
        """The objects that the task may mean. `parents` holds the ids that it gives. It must not choose among them."""
        name = self.typed_name or ""
        found = named(self.store, self.kind, name, parents) if name.strip() else []
        for options in self.found_by:
            if not found and all(option in self.wanted and not isinstance(option, Name) for option in options):
                found = self._occupants(parents, options)
        return found

    def enrich(self, obj: Obj) -> Obj:
        """Add what fields read but the reply lacks. It runs on each read, so it must ask only for what is needed."""
        return obj

    def check(self, plan: Plan) -> None:
        """Refuse a creation or an update that cannot work, or would do harm. It runs before every first write."""

    def foresee(self, plan: Plan) -> None:
        """Refuse a creation or an update that the server would refuse anyway.

        It may cost requests, and runs only where the server's refusal would come too late: before a replacement, and
        in a dry run. It must not refuse anything that the server would take.
        """

    def creation_body(self, plan: Plan, body: Obj) -> Obj:
        """Complete the request that the fields' own values make. It must give the same answer each time.

        A set's first sketch calls it without `check`, so it must itself refuse what it cannot make a request from.
        """
        return body

    def predict(self, obj: Obj) -> Obj:
        """What the server fills in for such an object where the request is silent. It must leave out mere guesses.

        A dry run shows these values, and a replacement or an export does not state them.
        """
        return {}

    def follow_creation(self, plan: Plan, obj: Obj) -> Obj:
        """Do what belongs to a creation alone, and tell a dry run what else that makes."""
        return obj

    def users(self, live: Obj) -> list[str]:
        """What a replacement would lose, in words, beyond the `fallout` that prevents one anyway."""
        return []

    def fallout(self, live: Obj) -> list[Affected]:
        """What a deletion does to other objects, where the references to this kind do not say it, or not all of it.

        It is called before every deletion and replacement, also when this object only goes along with another.
        """
        return []

    def delete(self, live: Obj) -> None:
        """Delete for `state: absent`. Refusals must come before the first write, and it must not wait for the end."""
        self.store.delete(self.kind, live)

    def instead_of_deleting(self, live: Obj) -> Values | None:
        """The values to set, for a task in which `state: absent` leaves the object there."""
        return None

    def title(self, obj: Obj) -> str:
        """What to call the object in a summary. It must also work on the body of a creation request."""
        return obj.get("name") or ""

    def results(self, obj: Obj) -> Params:
        """The keys of the result that `result_keys` and `further_results` declare, and no others."""
        return dict.fromkeys(self.result_keys, self.to_result(obj))

    def __init_subclass__(cls) -> None:
        declared = {name: value for name, value in vars(cls).items() if not name.startswith("_")}
        contract = {"kind", "outputs", "takes_id", "only_updates", *Resource.__annotations__, *vars(Resource)}
        for name, value in declared.items():
            if isinstance(value, Option) and (name in contract or hasattr(Item, name) or name in _ITEM_STATE):
                raise TypeError(f"{cls.__name__}.{name} hides a part of Resource: put that option in further_options")
            if not isinstance(value, Option) and name not in contract:
                raise TypeError(f"{cls.__name__}.{name} is no hook of Resource: a helper's name starts with _")
        options = [*(value for value in declared.values() if isinstance(value, Option)), *cls.further_options]
        cls.is_for_admins = declared.get("is_for_admins", not cls.needs_project)
        cls.module = cls.__module__.rpartition(".")[2]
        cls.fields = [option for option in options if isinstance(option, Field) and not isinstance(option, Narrowing)]
        cls.options = [
            each for option in options if not isinstance(option, Setting) for each in (option, *option.companions())
        ]
        carriers = (field for kind in (Tags, Metadata, Description) for field in cls.fields if isinstance(field, kind))
        cls.mark_field = None if cls.only_updates else next(carriers, None)
        descriptions = (one for one in cls.fields if isinstance(one, Description) and one is not cls.mark_field)
        cls.first_mark_field = next(descriptions, None) if cls.mark_field else None
        for field in cls.fields:
            if isinstance(field, Name):
                field.spelling = field.spelling or cls.kind.canonical_name
                cls.found_by = cls.found_by or [[field]]

    def _occupants(self, parents: Obj, options: Sequence[Option]) -> list[Obj]:
        """The objects with these options' values. The server allows one, so one with another name is another task's."""
        fields = [field for field in self.fields if field in options and not isinstance(field, Reference)]
        narrow = {field.wire: self.wanted[field] for field in fields if isinstance(self.wanted[field], int)}
        listed = self.store.list_all(self.kind, {**parents, **narrow})
        found = [obj for obj in listed if all(field.agrees(self.wanted[field], obj) for field in fields)]
        others = [obj for obj in found if obj.get("name") and (self.typed_name or "").strip() and not self.is_absent]
        if others and self.store.refuses:
            taken = " and ".join(f"{field.name} {quoted(self.wanted[field])}" for field in fields)
            raise Failure(f"The {self.kind.describe(others[0])} already has {taken}. To rename it, give its id.")
        return [obj for obj in found if obj not in others]


_ITEM_STATE = {
    *Item.__annotations__,
    "store",
    "lookup",
    "wanted",
    "waits",
    "is_absent",
    "allow_replace",
    "given_id",
    "cascades",
    "removed",
    "added",
    "task",
}


def interim_name(name: str) -> str:
    """What the replacement of an object is called until that has gone. An interrupted run is resumed by this name."""
    return f"{name[:200]} (replacement by converge.openstack)"


def parse_task(resource: type[Resource], params: Params) -> Task:
    """This makes no request, so it runs on the controller too."""
    return Task(params, wanted_values(resource, params))


def wanted_values(resource: type[Resource], params: Params) -> Values:
    """The given options in canonical form."""
    if id_in(resource, params) and not params.get("id"):
        params = {**params, "name": None}  # it finds the object, and must not become its name
    wanted = resource.parse(
        {option: option.take(params) for option in (ID, *resource.options) if option.is_given(params)}
    )
    stated: dict[str, Field] = {}
    for field in resource.fields:
        other = stated.setdefault(field.wire, field) if field in wanted else field
        if other is not field and other.predict(wanted[other]) != field.predict(wanted[field]):
            raise Failure(f"The options {other.name} and {field.name} contradict each other.")
    return wanted
