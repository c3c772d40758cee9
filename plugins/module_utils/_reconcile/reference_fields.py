"""Fields that name another object."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any

from .._cloud.errors import Failure
from .._services.kind import Kind, Obj, is_uuid
from .container_fields import Texts
from .fields import UNREPORTED, Field, Labeller, Values

if TYPE_CHECKING:
    from .references import References


def tidy_id(text: str) -> str:
    return text.strip().lower() if is_uuid(text.strip()) else text


@dataclass(eq=False, repr=False)
class Reference(Field):
    """Takes a name or an id."""

    to: Kind
    _keywords: KW_ONLY
    parent: bool = False  # it also narrows the search for the module's own object
    within: Reference | None = None  # another option that narrows the search for this one
    also_reported_as: str | None = None  # the live object shows both the name and the id
    stores: str = "id"

    ITSELF = "PARENT"  # in place of the object's own id, which a new one does not have yet; Neutron's word for it

    def __post_init__(self) -> None:
        self.wire = self.wire or f"{self.name}_id"

    def parse(self, params: Values) -> Any:
        if params[self.name].strip():
            return tidy_id(params[self.name])
        if self.parent or self.needed:
            raise Failure(f"The option {self.name} is empty.")
        return None

    def resolve(self, wanted: Any, references: References, live: Obj | None) -> Any:
        if wanted is None:
            return None
        current = (live or {}).get(self.wire)
        if wanted in current if isinstance(current, set) else wanted == current:
            return wanted
        if live and self.also_reported_as and wanted == live.get(self.also_reported_as):
            references.remember_label(self.to, live[self.wire], wanted)
            return current
        return references.require(self, wanted)[self.stores]

    def show(self, value: Any, label: Labeller) -> Any:
        return label(self.to, value) if value and self.stores == "id" else value


class Narrowing(Reference):
    """An option that only helps to find what another one names."""

    def read(self, obj: Obj) -> Any:
        return UNREPORTED

    def is_given(self, params: Values) -> bool:
        return False


@dataclass(eq=False, repr=False, kw_only=True)
class Source(Reference):
    """What the object was made from. It may since have been deleted, or its name given to another."""

    creation_only: bool = True


@dataclass(eq=False, repr=False, kw_only=True)
class ReferenceSet(Texts):
    to: Kind

    def resolve(self, wanted: Any, references: References, live: Obj | None) -> Any:
        one = Reference(self.name, self.to, wire=self.wire)
        seen = {self.wire: set((live or {}).get(self.wire) or ())}
        return list(dict.fromkeys(one.resolve(tidy_id(item), references, seen) for item in wanted))

    def show(self, value: Any, label: Labeller) -> Any:
        return sorted(label(self.to, item) for item in value or ())


def typed_reference(field: Reference, params: Values) -> str | None:
    return None if params.get(field.name) is None else field.parse(params)
