"""The contract between a resource and the engine: options, outputs, and hooks for what is peculiar to it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import ClassVar

from .._cloud.errors import Failure
from .._services.kind import Kind, Obj
from .._store.lookup import named
from .container_fields import Metadata, Tags
from .fallout import Affected
from .fields import Description, Field, Name, Setting
from .object_task import ObjectTask, id_in
from .options import ID, RENAMED_FROM, Option, Params, Values
from .outputs import Output
from .plan import Change, Plan
from .policies import Export, Info, MarkedOn
from .reference_fields import Narrowing, Reference
from .spellings import quoted

# What `ObjectTask` sets on each instance, besides what it declares.
_INSTANCE_STATE = "store task lookup is_absent allow_replace cascades waits given_id removed added wiped"


class Resource(ObjectTask):
    """A subclass declares one module. Its docstring is the module's summary and, after an empty line, its description.

    Hooks refuse by raising `Failure`. They reach the cloud only through `self.store` and `self.lookup`, and never ask
    whether this is a dry run: there the store only notes each write. Only `delete`, `follow_creation` and the steps
    that `@updates` marks may write.
    """

    result_keys: ClassVar[Sequence[str]]  # each holds the object; by default, one with the module's name
    further_results: ClassVar[Sequence[Output]] = ()  # what `results` adds
    further_options: ClassVar[Sequence[Option]] = ()  # for those that are made in a loop, each with its `name`
    # Without `id`, one of these sets of options must be given. By default that is the name. Any other set is one that
    # the server allows only one object for.
    found_by: ClassVar[Sequence[Sequence[Option]]] = ()
    # Kinds that no option refers to, but that a new object may need, as a port needs its network's subnets.
    comes_after: ClassVar[Sequence[Kind]] = ()
    # Kinds that go with an object that the hook `fallout` reports, as a port forwarding does with a server's port.
    takes_along: ClassVar[Sequence[Kind]] = ()
    exclusive: ClassVar[Sequence[Sequence[Option]]] = ()
    holds_data: ClassVar[bool] = False
    affects_siblings: ClassVar[bool] = False  # so `apply` takes the entries with the same parent in turn, as listed
    marked_on: ClassVar[MarkedOn | None] = None
    may_be_given_an_id: ClassVar[bool] = False  # an `id` that nothing has is no error, but that of a new object
    needs_project: ClassVar[bool] = True  # False: a login for a domain or for the whole system serves too
    is_for_admins: ClassVar[bool]  # others are told so when it fails; by default, if it needs no project
    info: ClassVar[Info | None] = None
    export: ClassVar[Export | None] = Export()  # always None if it needs no project, since an export is of one

    @classmethod
    def parse(cls, wanted: Values) -> Values:
        """Called once for each task, before any login. It combines options, and refuses those that contradict.

        It must not make a request, nor look a name up.
        """
        return wanted

    def candidates(self, parents: Obj) -> list[Obj]:
        """Called to find the task's object, unless an id does, and again after a creation to find twins.

        `parents` holds the ids of the parents that the task gives. It must not choose among several matches.
        """
        name = self.typed_name or ""
        found = named(self.store, self.kind, name, parents) if name.strip() else []
        for options in self.found_by:
            if not found and all(option in self.wanted and not isinstance(option, Name) for option in options):
                found = self._occupants(parents, options)
        return found

    def enrich(self, obj: Obj) -> Obj:
        """Called after each read of the object, also a planned one. It adds what fields read but the reply lacks.

        It must not request what the task's options do not need, since an unchanged task pays for it too.
        """
        return obj

    def check(self, plan: Plan) -> None:
        """Called before the first write of each creation or update, to refuse one that cannot work or would do harm.

        It must not be the only guard of a task that changes nothing or deletes, for which it is not called.
        """

    def foresee(self, plan: Plan) -> None:
        """Called after `check`, but only in a dry run and before a replacement, to refuse what the server would.

        There the server's own refusal would come too late. It may cost requests, and must not refuse anything that
        the server would take.
        """

    def creation_body(self, plan: Plan, body: Obj) -> Obj:
        """Called several times for each creation, to complete the request that the fields' own values make.

        It must not give different answers. A set's first sketch calls it without `check`, so it refuses for itself
        what it cannot make a request from.
        """
        return body

    def predict(self, obj: Obj) -> Obj:
        """Called for a dry run, a replacement and an export: what the server fills in where the request is silent.

        `obj` is a creation request, or an existing object. A dry run shows these values, and the other two leave them
        unstated, so it must not guess.
        """
        return {}

    def follow_creation(self, plan: Plan, obj: Obj) -> Obj:
        """Called once, right after the creation request, for what no update could do later. It returns the object.

        It must not assume that the object is ready, nor do what a field can state: a rerun does not call it again.
        """
        return obj

    def attached_to(self, live: Obj) -> list[str]:
        """Called before a replacement: what the new object would lose, in words. Any answer refuses it.

        It must not repeat what `fallout` says.
        """
        return []

    def fallout(self, live: Obj) -> list[Affected]:
        """Called before each deletion and replacement: what that does to other objects, beyond the `Reference`s.

        It is also called when the object only goes along with another, so it must not count on the task's options.
        """
        return []

    def ids_of_its_parts(self, live: Obj) -> Collection[str]:
        """Called after `fallout`: the objects that the service made for this one and deletes with it, of any kind.

        It must not name one that stays.
        """
        return ()

    def dropped_by_the_update(self) -> Iterable[tuple[Kind, Obj]]:
        """Called in a set, after `check`: those of its parts that the service will delete.

        It must not name one that only goes along with such a part.
        """
        return ()

    def delete(self, live: Obj) -> None:
        """Called for `state: absent` and for pruning, after the guards. A replacement does not call it.

        It must not refuse after its first write, nor wait until the object is gone.
        """
        self.store.delete(self.kind, live)

    def instead_of_deleting(self, live: Obj) -> Values | None:
        """Called first for `state: absent`. Values to set in place of the deletion, or None. It must not write."""
        return None

    def title(self, obj: Obj) -> str:
        """Called for plans and messages: what to call the object.

        It must not need an id, since it also gets the body of a creation request.
        """
        return obj.get("name") or ""

    def results(self, obj: Obj) -> Params:
        """Called at the end of a task whose object exists, even a failed one.

        It must not return other keys than `result_keys` and `further_results` declare.
        """
        return dict.fromkeys(self.result_keys, self.to_result(obj))

    def __init_subclass__(cls) -> None:
        if not hasattr(cls, "kind"):
            return  # a variant, which may add hooks
        declared = {name: value for name, value in vars(cls).items() if not name.startswith("_")}
        contract = {"kind", "outputs", "takes_id", "only_updates", *Resource.__annotations__, *dir(cls.__mro__[1])}
        reserved = {*contract, *ObjectTask.__annotations__, *_INSTANCE_STATE.split()}
        for name, value in declared.items():
            if isinstance(value, Option) and (name in reserved or hasattr(ObjectTask, name)):
                raise TypeError(f"{cls.__name__}.{name} hides a part of Resource: put that option in further_options")
            if not isinstance(value, Option) and name not in contract:
                raise TypeError(f"{cls.__name__}.{name} is no hook of Resource: a helper's name starts with _")
        options = [*(value for value in declared.values() if isinstance(value, Option)), *cls.further_options]
        cls.is_for_admins = declared.get("is_for_admins", not cls.needs_project)
        cls.module = cls.__module__.rpartition(".")[2]
        cls.result_keys = getattr(cls, "result_keys", (cls.module,))
        cls.export = cls.export if cls.needs_project else None
        cls.fields = [option for option in options if isinstance(option, Field) and not isinstance(option, Narrowing)]
        cls.options = [
            each for option in options if not isinstance(option, Setting) for each in (option, *option.companions())
        ]
        carriers = (field for kind in (Tags, Metadata, Description) for field in cls.fields if isinstance(field, kind))
        cls.mark_field = None if cls.only_updates else next(carriers, None)
        descriptions = (one for one in cls.fields if isinstance(one, Description) and one is not cls.mark_field)
        cls.interim_mark_field = next(descriptions, None) if cls.mark_field else None
        for field in cls.fields:
            if isinstance(field, Name):
                field.spelling = field.spelling or cls.kind.canonical_name
                cls.found_by = cls.found_by or [[field]]
                cls.options = [*cls.options, *([] if field.immutable or field.is_final else [RENAMED_FROM])]

    def _occupants(self, parents: Obj, options: Sequence[Option]) -> list[Obj]:
        """The objects with these options' values. The server allows one, so one with another name is another task's."""
        fields = [field for field in self.fields if field in options and not isinstance(field, Reference)]
        narrow = {field.wire: self.wanted[field] for field in fields if isinstance(self.wanted[field], int)}
        listed = self.store.list_all(self.kind, {**parents, **narrow})
        found = [obj for obj in listed if all(field.agrees(self.wanted[field], obj) for field in fields)]
        is_named = (self.typed_name or "").strip() and not self.is_absent
        others = [
            obj for obj in found if is_named and obj.get("name") not in (None, "", (self.former_name or "").strip())
        ]
        if others:
            taken = " and ".join(f"{field.name} {quoted(self.wanted[field])}" for field in fields)
            self.refuse(f"The {self.kind.describe(others[0])} already has {taken}. To rename it, give renamed_from.")
        return [obj for obj in found if obj not in others]


def interim_name(name: str) -> str:
    """What the new object is called until the old one has gone. An interrupted run is resumed by this name."""
    return f"{name[:200]} (replacement by converge.openstack)"


class ReplacedSideBySide(Resource):
    """The variant whose replacement makes the new object before the old one goes."""

    def keeps_the_old(self) -> bool:
        """Called before a replacement. True if `retire` will leave the old object, so that no consent is needed.

        It must not make a request.
        """
        raise NotImplementedError

    def candidates(self, parents: Obj) -> list[Obj]:
        """Called as on any resource. It must not miss a replacement that was cut off and lacks only its name."""
        name = (self.typed_name or "").strip()
        return super().candidates(parents) or named(self.store, self.kind, interim_name(name), {})

    def retire(self, old: Obj) -> bool:
        """Called once the new object is whole, to free the old one's name. It must not wait.

        It returns whether it has deleted the old one.
        """
        raise NotImplementedError


class ReplacedByANamesake(Resource):
    """The variant for an object that can be neither changed nor renamed, as a certificate.

    The new one is made beside it, under the same name. The old one goes last: in a set, after the other entries have
    switched to the new one. Whichever step is cut off, the next run takes up from there.
    """

    def supersede(self, old: Obj, creation: Plan) -> None:
        """Called before the new object is made. It may write, so that a later run can tell the two apart.

        It must not make the old one unusable, since the creation may yet fail.
        """
        raise NotImplementedError

    def predecessors(self, live: Obj) -> list[Obj]:
        """Called once the task's object is whole: the namesakes that it has taken the place of, also in earlier runs.

        It must not name one that is not recorded as replaced, unless that holds nothing.
        """
        raise NotImplementedError


class Machine(Resource):
    """The variant for an object that runs: it can be rebuilt, and a replacement takes over what is attached to it."""

    def outdated(self, live: Obj) -> list[Change]:
        """Called for an existing object: where it differs from its task, and the task does not let that change.

        It must not repeat a change that a field makes.
        """
        raise NotImplementedError

    def has_never_run(self, live: Obj) -> bool:
        """Called for an object that has failed. It must not be true for one that may hold data."""
        raise NotImplementedError

    def carried_over(self, old: Obj) -> list[Affected]:
        """Called before a replacement: the objects that it treats otherwise than `fallout` says. It must not write."""
        raise NotImplementedError

    def as_it_was_meant(self, old: Obj) -> Obj:
        """Called before a replacement: the object whose settings the new one keeps where the task is silent.

        It must not differ from `old`, unless that is itself a replacement that has never run.
        """
        raise NotImplementedError

    def make_way(self, old: Obj) -> None:
        """Called after the guards, to secure what `carried_over` names and to delete the old object.

        It must not refuse after its first write, nor wait until the object is gone.
        """
        raise NotImplementedError


def wanted_values(resource: type[Resource], params: Params) -> Values:
    """The given options in canonical form. This makes no request, so it runs on the controller too."""
    if id_in(resource, params) and not params.get("id"):
        params = {**params, "name": None}  # it finds the object, and must not become its name
    wanted = resource.parse(
        {option: option.take(params) for option in (ID, *resource.options) if option.is_given(params)}
    )
    if RENAMED_FROM in wanted and (id_in(resource, params) or not (params.get("name") or "").strip()):
        raise Failure("The option renamed_from needs the new name in name, and goes with no id.")
    stated: dict[str, Field] = {}
    for field in resource.fields:
        other = stated.setdefault(field.wire, field) if field in wanted else field
        if other is not field and other.predict(wanted[other]) != field.predict(wanted[field]):
            raise Failure(f"The options {other.name} and {field.name} contradict each other.")
    return wanted
