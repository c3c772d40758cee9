"""One task on one object: its arguments, and the helpers that a resource's hooks use. Resources override none of it."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from .._services.kind import Kind, Obj
from .._store.live import LiveStore
from .._store.lookup import Lookup, looks_like_an_id
from .fallout import Subject
from .fields import OMITTED, CarriesMark, Description, Field
from .marks import Marked, PartMark, Unstated
from .options import RENAMED_FROM, Option, Values
from .outputs import Output
from .reference_fields import Reference
from .task import NO_TASK, Context, Task

ObjectTaskT = TypeVar("ObjectTaskT", bound="ObjectTask")


class ObjectTask(Context):
    kind: ClassVar[Kind]
    outputs: ClassVar[Sequence[Output]] = ()
    takes_id: ClassVar[bool] = True  # in the option `id`, or in place of a name
    only_updates: ClassVar[bool] = False  # it acts on another module's object, and never creates, marks or deletes it
    # These follow from the declaration:
    module: ClassVar[str]  # the name of the file that holds it
    options: ClassVar[Sequence[Option]]  # all that a task can give
    fields: ClassVar[Sequence[Field]]  # all that is sent or compared
    mark_field: ClassVar[CarriesMark | None]  # where the mark of `apply` is stored
    # Holds a new object's mark until a later request sets `mark_field`, as a network's description does for its tags.
    interim_mark_field: ClassVar[Description | None]

    def __init__(self, store: LiveStore, task: Task = NO_TASK, lookup: Lookup | None = None) -> None:
        super().__init__(store, task, lookup)
        params = task.params
        self.is_absent: bool = params.get("state") == "absent" and not self.only_updates
        self.allow_replace = bool(params.get("allow_replace")) or params.get("state") == "replace"
        self.cascades = bool(params.get("cascade"))
        self.waits = task.waits or task.is_awaited
        self.typed_name: str | None = params.get("name")
        self.former_name: str | None = task.wanted.get(RENAMED_FROM)
        self.has_id_option = bool(params.get("id"))
        self.given_id = id_in(type(self), params)
        self.removed: list[Subject] = []  # other objects that went
        self.added: list[Subject] = []  # other objects that it got, which no option names
        self.wiped: list[Subject] = []  # other objects that stay, and lose their data

    @classmethod
    def sets_of(cls, obj: Obj) -> list[str]:
        """The sets that the object's own mark puts it in."""
        fields = (field for field in (cls.mark_field, cls.interim_mark_field) if field)
        return next(filter(None, (field.sets_of(obj) for field in fields)), [])

    @property
    def membership(self) -> str | Unstated | None:
        """The set that the object should be in, or None for no set."""
        if self.task.set_name is None or self.is_absent:
            return Unstated.VALUE
        return None if self.task.is_kept else self.task.set_name

    def part_mark(self, live: Obj) -> list[str]:
        """In a list of one or none: the mark for what this task makes along with the object."""
        is_member = isinstance(self.membership, str)
        return [str(PartMark(str(self.task.set_name), self.module, live["id"]))] if is_member else []

    def other(self, resource: type[ObjectTaskT]) -> ObjectTaskT:
        """Another resource with no options, for its hooks. It shares this one's store and what that has looked up."""
        return resource(self.store, Task(set_name=self.task.set_name, is_kept=self.task.is_kept), self.lookup)

    def given(self, reference: Reference) -> Obj | None:
        """The object that an option names, or None if the task omits the option."""
        return reference.given(self)

    def required(self, reference: Reference) -> Obj:
        """The object that an option names, where the task is known to give the option."""
        return reference.find(self.wanted[reference], self)

    def resolve(self, live: Obj | None, only: Collection[Field] | None = None) -> Values:
        """The wanted values with ids for names. Sources are looked up only when there is no object yet."""
        fields = (
            field
            for field in self.fields
            if field in self.wanted and (only is None or field in only) and not (live and field.creation_only)
        )
        resolved: Values = {field: field.resolve(self.wanted[field], self, live) for field in fields}
        values = {field: value for field, value in resolved.items() if value is not OMITTED}
        is_settable = self.mark_field is not None and not (live and self.mark_field.immutable)
        return self.marked(values, self.membership, live) if only is None and is_settable else values

    def marked(self, values: Values, membership: str | Unstated | None, live: Obj | None) -> Values:
        field, first = self.mark_field, self.interim_mark_field
        if field is None or isinstance(membership, Unstated):
            return values
        values = {**values, field: Marked(values.get(field, Unstated.VALUE), membership)}
        if first and live and first.has_marks(live):
            values[first] = Marked(values.get(first, Unstated.VALUE), None)
        return values

    def to_result(self, obj: Obj, kind: Kind | None = None, outputs: Sequence[Output] = ()) -> Obj:
        """An object, by default of this resource, under openstacksdk's field names, with what the SDK leaves out."""
        kind, outputs = kind or self.kind, outputs or self.outputs
        declared = {*(output.key for output in outputs), *kind.secret_keys}
        result = {key: value for key, value in obj.items() if key not in declared and not key.startswith("_")}
        for output in outputs:
            is_withheld = output.only_with is not None and not self.typed(output.only_with)
            result[output.name] = None if is_withheld else output.value(obj)
        operation = self.store.operation
        if kind.project_key and not result.get("project_id"):  # Cinder may tell only administrators
            result["project_id"] = kind.owner(obj) or operation.project_id
        return {**result, "region": operation.endpoint(kind.service).region}


def id_in(resource: type[ObjectTask], params: Mapping[str, Any]) -> str | None:
    """The id in `id`, or else in `name`."""
    kind = resource.kind
    if params.get("id"):
        return kind.canonical_id(params["id"])
    name = params.get("name") or ""
    return kind.canonical_id(name) if resource.takes_id and looks_like_an_id(kind, name) else None
