"""A field: an option that states a property of the object. Its comparison, request and diff follow from it.

Values pass through a field in this order: `parse` (as typed to canonical), `resolve` (names to ids), `target` and
`key` (against what `read` finds in the live object), then `body` for the wire or `show` for people.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from typing import Any, ClassVar, TypeVar

from .._cloud.errors import Failure
from .._cloud.secrets import MASK
from .._services.kind import Kind, Obj
from .._store.unknown import is_unknown
from .marks import InDescription, Marked, MarkFormat, Unstated, mark_of
from .options import Empty, Option, Params
from .spellings import Spelling, comparable, in_words, quoted, respell
from .task import Context

UNREPORTED: Any = object()  # the server leaves the field out, for this user or in this version
OMITTED: Any = object()  # from `resolve`: in this case the option counts as not given
NONE = "none"  # the word that clears a value which an empty one does not

Labeller = Callable[[Kind, str], str]  # how to refer to the object with this id
# (resource, live object, changes) -> the updated object, if the reply shows it
Updater = Callable[[Any, Obj, list[Any]], "Obj | None"]
UpdaterT = TypeVar("UpdaterT", bound=Callable[..., Any])


class Impact(Enum):
    """What a change in place does to an object that runs."""

    NONE = auto()
    RESTART = auto()
    REBUILD = auto()  # its disk is wiped too


@dataclass(frozen=True)
class OnlyIf:
    """The field applies only while another one has one of these values."""

    field: Field
    values: Sequence[str]


@dataclass(frozen=True)
class Roles:
    """Who may set a field, by the services' default policies. No API tells a user what a cloud's own policy allows."""

    any_of: Sequence[str]
    or_owns_the_parent: bool = False  # the project that owns the parent needs none of them


ADMIN = Roles(["admin"])
SERVICE = Roles(["service"])
ADMIN_OR_SERVICE = Roles(["admin", "service"])
PARENTS_OWNER = Roles(["admin", "service"], or_owns_the_parent=True)


@dataclass(eq=False, repr=False, kw_only=True)
class Field(Option):
    wire: str = ""  # the API's name, if it differs
    reads: Callable[[Obj], Any] | None = None  # where the live value is not simply under `wire`
    required_to_create: bool = False
    if_missing: str = ""  # advice for a task that lacks it then
    default: Any = None  # for creation only
    identifies: bool = False  # `absent` deletes only an object that agrees, and it tells namesakes apart
    immutable: bool = False
    instead_of_replacing: str = ""  # advice for a task that would change it
    impact: Impact = Impact.NONE
    creation_only: bool = False  # sent once and never compared
    write_only: bool = False  # cannot be read back, so it is sent whenever it is given
    update: Updater | None = None  # None: the kind's ordinary update
    after_creation: bool = False  # the creation request does not take it
    requires: str | None = None  # an API version or a Neutron extension
    set_by: Roles | None = None  # if not by any member; a login without such a role may not replace the object
    only_if: OnlyIf | None = None
    group: str | None = None  # a replacement that changes one field of a group carries over none of the others
    item_label: str = ""  # what a plan calls one item of a list, if not by the option's name
    exported: bool = True
    typical_values: Sequence[Any] = ()  # what most clouds choose by themselves, so that an export leaves it out

    def __post_init__(self) -> None:
        if self.name:
            self.__set_name__(type(self), self.name)

    def __set_name__(self, owner: type, name: str) -> None:
        super().__set_name__(owner, name)
        self.wire = self.wire or name

    def meaning_of_empty(self, params: Params) -> Empty:
        if self.identifies and params.get("state") == "absent":
            return Empty.REFUSED  # it would select what to delete
        if self.on_empty:
            return self.on_empty
        if self.required_to_create or self.default or self.secret:
            return Empty.REFUSED
        return Empty.OMITTED if self.creation_only else Empty.REFUSED_IF_SET

    @property
    def takes_none(self) -> bool:
        return self.type_spec()["type"] == "str" and self.meaning_of_empty({}) is Empty.REFUSED_IF_SET

    def says_none(self, params: Mapping[str, Any]) -> bool:
        """Only in lower case: "None" is what a template makes of a null."""
        return self.takes_none and str(params.get(self.name)).strip() == NONE

    def take(self, params: Params) -> Any:
        return self.nothing() if self.says_none(params) else super().take(params)

    def parts(self) -> Sequence[Field]:
        """The fields inside a list item or dictionary."""
        return ()

    def names_in(self, wanted: Any) -> Iterator[tuple[Kind, str]]:
        """The other objects that a parsed value names, each by a name or an id."""
        return iter(())

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        return wanted

    def read(self, obj: Obj) -> Any:
        return self.reads(obj) if self.reads else obj.get(self.wire, UNREPORTED)

    def current(self, wanted: Any, obj: Obj) -> Any:
        """What `wanted` is compared with."""
        return self.read(obj)

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        """The whole value after the change, where the task states only a part of it."""
        return wanted

    def initial(self, wanted: Any) -> Any:
        """The value of a new object."""
        return wanted

    def key(self, value: Any) -> Any:
        """Equal for two values that mean the same to the server."""
        return value

    def needs_replacement(self, after: Any) -> bool:
        return self.immutable

    def impact_of(self, after: Any) -> Impact:
        return self.impact

    def agrees(self, wanted: Any, obj: Obj) -> bool:
        current = self.current(wanted, obj)
        return current is UNREPORTED or self.key(self.target(wanted, current, obj)) == self.key(current)

    def respelled(self, value: Any, obj: Obj) -> Any:
        """The value, or the part of one that a filter gives, in its one spelling. It never fails."""
        return value

    def body(self, after: Any, before: Any) -> Obj:
        return {self.wire: after}

    def creation_body(self, value: Any) -> Obj:
        return {} if value is None or self.after_creation else self.body(value, None)

    def sent_for(self, after: Any) -> Any:
        """What an approved plan must cover. For a file, that is its content and not its path."""
        return after

    def predict(self, after: Any) -> Obj:
        """How the object will read once the value is set."""
        return {} if self.write_only else {self.wire: after}

    def portable(self, obj: Obj) -> Any:
        """The live value, less what belongs to the service or to this very object."""
        return UNREPORTED if self.creation_only or self.write_only else self.read(obj)

    def show(self, value: Any, label: Labeller) -> Any:
        """The value as a task would state it."""
        return MASK if self.secret and value else value

    def item_in_words(self, shown: Any) -> str:
        """One item of the list that `show` gives, for a line of a plan."""
        return in_words(shown)


class NotReproducible(Field):
    """A variant whose live value does not tell what a task would state, so replacements and exports leave it out."""

    def portable(self, obj: Obj) -> Any:
        return UNREPORTED


class PredictedByItsStep(Field):
    """A variant whose value is in no key of the object, so the step that sets it must tell a dry run what changes."""

    def predict(self, after: Any) -> Obj:
        return {}


def updates(*fields: Field) -> Callable[[UpdaterT], UpdaterT]:
    """Make the decorated method the step that changes these fields, in place of the kind's ordinary update."""

    def attach(step: UpdaterT) -> UpdaterT:
        for field in fields:
            field.update = step
        return step

    return attach


@dataclass(eq=False, repr=False)
class Text(Field):
    spelling: Spelling | None = None
    _keywords: KW_ONLY
    cleared: str | None = ""  # how the API spells no value

    def parse(self, typed: Any) -> Any:
        return respell(self.name, self.spelling, typed)

    def nothing(self) -> Any:
        return self.cleared

    def key(self, value: Any) -> Any:
        return comparable(self.spelling, value)

    def respelled(self, value: Any, obj: Obj) -> Any:
        return [self.key(one) for one in value] if isinstance(value, list) else self.key(value)


@dataclass(eq=False, repr=False)
class Name(Text):
    """Its spelling is the kind's. Without `doc`, the generator says how a name finds an object."""

    doc: str = ""
    _keywords: KW_ONLY
    identifies: bool = True
    is_final: bool = False  # it cannot change, and another one is no reason for a replacement either

    def meaning_of_empty(self, params: Params) -> Empty:
        usual = super().meaning_of_empty(params)
        return Empty.CLEARS if usual is Empty.REFUSED_IF_SET and not self.immutable else Empty.REFUSED

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        """An object that has the name exactly as typed keeps it, with the spaces around it."""
        return live[self.wire] if live and live.get(self.wire) == context.typed(self) else wanted


class CarriesMark(Field):
    """Keeps the mark of `apply` through every change of the user's own value, and out of sight."""

    mark_format: ClassVar[MarkFormat]

    def meaning_of_empty(self, params: Params) -> Empty:
        usual = super().meaning_of_empty(params)
        return Empty.CLEARS if usual is Empty.REFUSED_IF_SET and not self.immutable else usual

    @property
    def takes_none(self) -> bool:
        return False

    def parse(self, typed: Any) -> Any:
        """A value that was copied from another object's result must not make this one a member."""
        return self.mark_format.without_marks(super().parse(typed))

    def initial(self, wanted: Any) -> Any:
        if not isinstance(wanted, Marked):
            return wanted
        own = None if wanted.value is Unstated.VALUE else wanted.value
        return self.mark_format.with_marks(own, self.mark_format.marks_for(wanted, None, None))

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        stated, own = wanted.value if isinstance(wanted, Marked) else wanted, self.mark_format.without_marks(current)
        if stated is not Unstated.VALUE:
            own = super().target(stated, own, obj)
        return self.mark_format.with_marks(own, self.mark_format.marks_for(wanted, current, obj))

    def respelled(self, value: Any, obj: Obj) -> Any:
        respelled = super().respelled(value, obj)
        return self.mark_format.without_marks(respelled) if isinstance(respelled, str) else respelled

    def portable(self, obj: Obj) -> Any:
        value = super().portable(obj)
        return value if value is UNREPORTED else self.mark_format.without_marks(value)

    def show(self, value: Any, label: Labeller) -> Any:
        return super().show(self.mark_format.without_marks(value), label)

    def sets_of(self, obj: Obj) -> list[str]:
        return self.mark_format.sets_of(obj.get(self.wire), obj["id"])

    def has_marks(self, obj: Obj) -> bool:
        return bool(self.mark_format.marks_in(obj.get(self.wire)))

    def has_room_for(self, mark: str, value: Any, *, is_needed: bool) -> bool:
        """For a link's mark. Unless it `is_needed`, some room must stay for the user."""
        return True

    def refuse_crowding(self, after: Any) -> None:
        """The service's limit counts the marks too, which the user does not see."""


@dataclass(eq=False, repr=False)
class Description(CarriesMark, Text):
    doc: str = "A description."

    _keywords: KW_ONLY
    longest: int = 255

    mark_format = InDescription()

    def refuse_crowding(self, after: Any) -> None:
        own = self.mark_format.without_marks(after) or ""
        if self.mark_format.marks_in(after) and len(after) > self.longest and not is_unknown(own):
            room = self.longest - len(after) + len(own)
            raise Failure(
                f"The {self.name} has {len(own)} characters, and the set's mark leaves room for {room} of "
                f"{self.longest}."
            )

    def with_interim_mark(self, own: str | None, set_name: str) -> str:
        """For a creation request that takes no other mark. The whole text follows when the mark moves to its place."""
        marks = [mark_of(set_name)]
        room = self.longest - len(self.mark_format.with_marks("x", marks)) + 1
        return self.mark_format.with_marks((own or "")[:room].rstrip(), marks)


@dataclass(eq=False, repr=False, kw_only=True)
class Integer(Field):
    minimum: int = 0
    maximum: int | None = None
    may_be_rounded_up: bool = False  # by the back end, as some do with sizes

    TYPE = {"type": "int"}

    def parse(self, typed: Any) -> Any:
        if isinstance(typed, bool) or typed < self.minimum or (self.maximum is not None and typed > self.maximum):
            allowed = f"at least {self.minimum}" if self.maximum is None else f"from {self.minimum} to {self.maximum}"
            raise Failure(f"Invalid {self.name}: it must be a number {allowed}, not {quoted(typed)}.")
        return typed

    def respelled(self, value: Any, obj: Obj) -> Any:
        return int(value) if isinstance(value, str) and value.strip().isdecimal() else value


class Rank(Integer):
    """A place among siblings, which move aside for it. So `apply` and `export` take the lower ones first."""


class Flag(Field):
    TYPE = {"type": "bool"}

    def key(self, value: Any) -> Any:
        return bool(value)


class DeletesData(Flag):
    """A flag such as `terminate_volume`. A teardown carries out no entry, but keeps that data if one sets it false."""


@dataclass(eq=False, repr=False, kw_only=True)
class Clears(Flag):
    """A switch that empties another field, whose `wire` it shares. False does nothing."""

    empty: Any = None

    def is_given(self, params: Params) -> bool:
        return bool(params.get(self.name))

    def read(self, obj: Obj) -> Any:
        return obj[self.wire] == self.empty if self.wire in obj else UNREPORTED

    def body(self, after: Any, before: Any) -> Obj:
        return {self.wire: self.empty}

    def predict(self, after: Any) -> Obj:
        return {self.wire: self.empty}

    def portable(self, obj: Obj) -> Any:
        return True if self.read(obj) is True else UNREPORTED


@dataclass(eq=False, repr=False)
class Setting(Field):
    """A property that the API can set and no option states. A replacement carries it over, or else is refused."""

    doc: str = ""
    _keywords: KW_ONLY
    cannot_be_carried: bool = False
    exported: bool = False

    def is_given(self, params: Params) -> bool:
        return False

    def key(self, value: Any) -> Any:
        return None if value is False or value in ("", [], {}) else value
