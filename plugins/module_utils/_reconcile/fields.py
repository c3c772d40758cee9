"""A field: one option of a module, declared once. Its spec, comparison, request and diff follow from that.

Values pass through a field in this order: `parse` (as typed to canonical), `resolve` (names to ids), `target` and
`key` (against what `read` finds in the live object), then `body` for the wire or `show` for people.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any

from .._cloud.errors import Failure
from .._services.kind import Kind, Obj
from .spellings import Spelling
from .unknown import is_unknown

if TYPE_CHECKING:
    from .references import References

UNREPORTED: Any = object()  # the server leaves the field out, for this user or in this version
Values = dict[str, Any]  # by option name
Labeller = Callable[[Kind, str], str]  # how to refer to the object with this id
# (resource, live object, changes) -> the updated object, if the reply shows it
Step = Callable[[Any, Obj, list[Any]], "Obj | None"]


def quoted(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


def respell(option: str, spelling: Spelling | None, text: str) -> str:
    if spelling is None or is_unknown(text):
        return text
    try:
        return spelling(text)
    except ValueError as error:
        raise Failure(f"Invalid {option}: {quoted(text)} {error}.") from error


def comparable(spelling: Spelling | None, value: Any) -> str:
    """Servers store some values as typed, and not all of those are valid."""
    text = "" if value is None else str(value)
    try:
        return spelling(text) if spelling and text and not is_unknown(text) else text
    except ValueError:
        return text


@dataclass(frozen=True)
class OnlyIf:
    """The option applies only while another one has one of these values."""

    option: str
    values: Sequence[str]


@dataclass(eq=False, repr=False)
class Field:
    name: str
    _keywords: KW_ONLY
    wire: str = ""  # the API's name, if it differs
    aliases: Sequence[str] = ()
    needed: bool = False  # to create the object
    default: Any = None  # for creation only
    immutable: bool = False
    creation_only: bool = False  # sent once and never compared
    update: Step | None = None  # None: the kind's ordinary update
    after_creation: bool = False  # the creation request does not take it
    needs: str | None = None  # an API version or a Neutron extension
    only_if: OnlyIf | None = None
    group: str | None = None  # a replacement that changes one field of a group carries over none of the others
    exported: bool = True
    usual: Sequence[Any] = ()  # what most clouds choose by themselves, so that an export leaves it out

    ansible_type = "str"

    def __post_init__(self) -> None:
        self.wire = self.wire or self.name

    def spec(self) -> dict[str, dict[str, Any]]:
        """This field's entries in the argument spec."""
        return {self.name: {"type": self.ansible_type, **({"aliases": list(self.aliases)} if self.aliases else {})}}

    def is_given(self, params: Values) -> bool:
        return params.get(self.name) is not None

    def parse(self, params: Values) -> Any:
        return params[self.name]

    def resolve(self, wanted: Any, references: References, live: Obj | None) -> Any:
        return wanted

    def read(self, obj: Obj) -> Any:
        return obj.get(self.wire, UNREPORTED)

    def current(self, wanted: Any, obj: Obj) -> Any:
        """What `wanted` is compared with."""
        return self.read(obj)

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        """The whole value after the change, where the task states only a part of it."""
        return wanted

    def key(self, value: Any) -> Any:
        """Equal for two values that mean the same to the server."""
        return value

    def body(self, after: Any, before: Any) -> Obj:
        return {self.wire: after}

    def creation_body(self, value: Any) -> Obj:
        return {} if value is None or self.after_creation else self.body(value, None)

    def predict(self, after: Any) -> Obj:
        """How the object will read once the value is set."""
        return {self.wire: after}

    def portable(self, obj: Obj) -> Any:
        """The live value, less what belongs to the service or to this very object."""
        return UNREPORTED if self.creation_only else self.read(obj)

    def show(self, value: Any, label: Labeller) -> Any:
        """The value as a task would state it."""
        return value


@dataclass(eq=False, repr=False)
class Text(Field):
    spelling: Spelling | None = None
    _keywords: KW_ONLY
    cleared: str | None = ""  # what "" means to the API

    def parse(self, params: Values) -> Any:
        text = params[self.name]
        if text == "" and (self.needed or self.default):
            raise Failure(f"The option {self.name} is empty.")
        return respell(self.name, self.spelling, text) if text else self.cleared

    def key(self, value: Any) -> Any:
        return comparable(self.spelling, value)


@dataclass(eq=False, repr=False, kw_only=True)
class Integer(Field):
    minimum: int = 0
    maximum: int | None = None

    ansible_type = "int"

    def parse(self, params: Values) -> Any:
        number = params[self.name]
        if isinstance(number, bool) or number < self.minimum or (self.maximum is not None and number > self.maximum):
            allowed = f"at least {self.minimum}" if self.maximum is None else f"from {self.minimum} to {self.maximum}"
            raise Failure(f"Invalid {self.name}: it must be a number {allowed}, not {quoted(number)}.")
        return number


class Flag(Field):
    ansible_type = "bool"

    def key(self, value: Any) -> Any:
        return bool(value)


@dataclass(eq=False, repr=False, kw_only=True)
class Clears(Flag):
    """A switch that empties another field, whose `wire` it shares. False does nothing."""

    empty: Any = None

    def is_given(self, params: Values) -> bool:
        return bool(params.get(self.name))

    def read(self, obj: Obj) -> Any:
        return obj[self.wire] == self.empty if self.wire in obj else UNREPORTED

    def body(self, after: Any, before: Any) -> Obj:
        return {self.wire: self.empty}

    def predict(self, after: Any) -> Obj:
        return {self.wire: self.empty}

    def portable(self, obj: Obj) -> Any:
        return True if self.read(obj) is True else UNREPORTED
