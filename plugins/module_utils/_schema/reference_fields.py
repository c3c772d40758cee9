"""Fields that name another object. The order of tasks, and what a deletion does to other objects, follow from them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import Any

from .._services.kind import Kind, Obj
from .._store.lookup import NotFound, whereabouts
from .container_fields import Texts
from .fields import NONE, Field, Labeller
from .options import Empty
from .task import Context


class OnDelete(Enum):
    """What deleting an object does to one that refers to it. All but `KEEP` also prevent a replacement."""

    KEEP = auto()  # nothing
    UNLINK = auto()  # it stays, and loses the reference
    BLOCK = auto()  # the service refuses the deletion
    CASCADE = auto()  # it goes too
    CASCADE_IF_ASKED = auto()  # it goes too with `cascade: true`, and blocks otherwise


@dataclass(eq=False, repr=False)
class Reference(Field):
    """Takes a name or an id."""

    to: Kind
    _keywords: KW_ONLY
    on_delete: OnDelete = OnDelete.KEEP
    blocks: Callable[[Obj], bool] = lambda _parent: True  # False for a parent that `BLOCK` does not hold for
    within: Reference | None = None  # another option that narrows the search for this one
    also_reported_as: str | None = None  # the live object shows both the name and the id
    stores: str = "id"
    is_mirror: bool = False  # the other object refers back to this one, and that decides which is deleted first

    ITSELF = "PARENT"  # in place of the object's own id, which a new one does not have yet; Neutron's word for it

    def __set_name__(self, owner: type, name: str) -> None:
        self.wire = self.wire or f"{name}_id"
        super().__set_name__(owner, name)

    def parse(self, typed: Any) -> Any:
        return self.to.canonical_id(typed)

    def names_in(self, wanted: Any) -> Iterator[tuple[Kind, str]]:
        return iter([(self.to, wanted)] if wanted else [])

    def given(self, context: Context) -> Obj | None:
        """The object that the option names, or None if the task omits the option."""
        typed = context.wanted.get(self)
        return self.find(typed, context) if typed else None

    def find(self, typed: str, context: Context) -> Obj:
        within = self.within
        parent = within.given(context) if within else None
        query = {f"{within.to.envelope}_id": parent["id"]} if within and parent else {}
        if obj := context.lookup.by_name_or_id(self.to, typed, query):
            return obj
        where = f" in {within.to.describe(parent)}" if within and parent else ""
        hint = "" if context.task.set_name or typed == NONE else whereabouts(context.store, self.to, typed)
        raise NotFound(
            f'No {self.to.label} "{typed}" was found{where}, for the option {self.name}.{hint}', self.to, typed
        )

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        if wanted is None:
            return None
        current = (live or {}).get(self.wire)
        if wanted in current if isinstance(current, set) else wanted == current:
            return wanted
        if live and self.also_reported_as and wanted == live.get(self.also_reported_as):
            context.lookup.remember_label(self.to, live[self.wire], wanted)
            return current
        if self.stores == "id" and (settled := context.lookup.id_meant_by(self.to, wanted)):
            return settled
        return self.find(wanted, context)[self.stores]

    def respelled(self, value: Any, obj: Obj) -> Any:
        return self.to.canonical_id(value).strip() if isinstance(value, str) else value

    def show(self, value: Any, label: Labeller) -> Any:
        return label(self.to, value) if value and self.stores == "id" else value


@dataclass(eq=False, repr=False, kw_only=True)
class Parent(Reference):
    """What the object belongs to. It also narrows the search for the module's own object."""

    required_to_create: bool = True
    identifies: bool = True
    on_empty: Empty | None = Empty.REFUSED


@dataclass(eq=False, repr=False, kw_only=True)
class Narrowing(Reference):
    """An option that only helps to find what another one names. It is never sent or compared."""

    identifies: bool = True
    on_empty: Empty | None = Empty.REFUSED  # the name might then find another object


@dataclass(eq=False, repr=False, kw_only=True)
class Source(Reference):
    """What the object was made from. It may since have been deleted, or its name given to another."""

    creation_only: bool = True


@dataclass(eq=False, repr=False, kw_only=True)
class ReferenceSet(Texts):
    to: Kind
    on_delete: OnDelete = OnDelete.KEEP

    def __set_name__(self, owner: type, name: str) -> None:
        super().__set_name__(owner, name)
        self._each = Reference(doc="", to=self.to, name=name, wire=self.wire, on_delete=self.on_delete)

    def parts(self) -> Sequence[Field]:
        return [self._each]

    def names_in(self, wanted: Any) -> Iterator[tuple[Kind, str]]:
        return ((self.to, self.to.canonical_id(item)) for item in wanted or ())

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        seen = {self.wire: set((live or {}).get(self.wire) or ())}
        return list(dict.fromkeys(self._each.resolve(self.to.canonical_id(item), context, seen) for item in wanted))

    def respelled(self, value: Any, obj: Obj) -> Any:
        return [self._each.respelled(item, obj) for item in (value if isinstance(value, list) else [value])]

    def show(self, value: Any, label: Labeller) -> Any:
        return sorted(label(self.to, item) for item in value or ())
