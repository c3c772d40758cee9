"""One task on one object: its arguments, and the helpers that a resource's hooks use. Resources override none of it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import ClassVar, TypeVar

from .._services.kind import Kind, Obj
from .._store.live import LiveStore
from .._store.lookup import looks_like_an_id, tidy_id
from .fields import OMITTED, CarriesMark, Field
from .marks import Marked, Unstated
from .options import UNKNOWN_OPTIONS, Context, Option, Params, Values
from .outputs import Output
from .reference_fields import Reference

ItemT = TypeVar("ItemT", bound="Item")


class Item(Context):
    kind: ClassVar[Kind]
    outputs: ClassVar[Sequence[Output]] = ()
    takes_id: ClassVar[bool] = True  # in the option `id`, or in place of a name
    only_updates: ClassVar[bool] = False  # it acts on another module's object, and never creates, marks or deletes it
    # These follow from the declaration:
    module: ClassVar[str]  # the name of the file that holds it
    options: ClassVar[Sequence[Option]]  # all that a task can give
    fields: ClassVar[Sequence[Field]]  # all that is sent or compared
    mark_field: ClassVar[CarriesMark | None]  # where the mark of `apply` is stored

    def __init__(self, store: LiveStore, params: Params, wanted: Values) -> None:
        super().__init__(store, params, wanted)
        self.is_absent: bool = params.get("state") == "absent" and not self.only_updates
        self.allow_replace = bool(params.get("allow_replace")) or params.get("state") == "replace"
        self.cascades = bool(params.get("cascade"))
        self.waits: bool = params.get("wait", True)
        self.typed_name: str | None = params.get("name")
        self.unknown_options: list[str] = params.get(UNKNOWN_OPTIONS) or []
        self.has_id_option = bool(params.get("id"))
        self.membership: str | Unstated | None = Unstated.VALUE  # the set that the object should be in, or none
        self.removed: list[Params] = []  # other objects that went, each with kind, name and id
        self.given_id = id_in(type(self), params)

    def other(self, resource: type[ItemT]) -> ItemT:
        """Another resource with no options, for its hooks. It shares this one's store and what that has looked up."""
        other = resource(self.store, {}, {})
        other.lookup = self.lookup
        return other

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
        return self.marked(values, self.membership) if only is None and is_settable else values

    def marked(self, values: Values, membership: str | Unstated | None) -> Values:
        field = self.mark_field
        if field is None or isinstance(membership, Unstated):
            return values
        return {**values, field: Marked(values.get(field, Unstated.VALUE), membership)}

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


def id_in(resource: type[Item], params: Params) -> str | None:
    """The id in `id`, or else in `name`."""
    kind = resource.kind
    if params.get("id"):
        return tidy_id(kind, params["id"])
    name = params.get("name") or ""
    return tidy_id(kind, name) if resource.takes_id and looks_like_an_id(kind, name) else None
