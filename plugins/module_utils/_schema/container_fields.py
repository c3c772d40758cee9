"""Fields that hold lists and dictionaries. Every comparison here takes linear time."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from .._cloud.errors import Failure
from .._services.kind import Kind, Obj
from .fields import CarriesMark, Field, Labeller
from .marks import InMetadata, InTags
from .options import Control, Empty, Option, Params, is_blank
from .spellings import Spelling, comparable, quoted, respell
from .task import Context

MAX_ITEMS = 10_000
MAX_DEPTH = 32
SPARE_TAGS = 20  # of the tags of an object that carries the marks of links, so many stay free for its user


def refuse_deep_nesting(params: Mapping[str, Any]) -> None:
    """Before any code that descends into a value, which would exhaust Python's stack."""
    for option, value in params.items():
        level, depth = [value], 0
        while level and depth <= MAX_DEPTH:
            depth += 1
            containers = [
                one.values() if isinstance(one, dict) else one for one in level if isinstance(one, (dict, list))
            ]
            level = [item for container in containers for item in container]
        if level:
            raise Failure(
                f"The option {option} has a value that is nested too deeply: the limit is {MAX_DEPTH} levels."
            )


def refuse_oversized(params: Params) -> None:
    for option, value in params.items():
        if isinstance(value, (list, dict)) and len(value) > MAX_ITEMS:
            raise Failure(f"The option {option} has {len(value)} items, and the limit is {MAX_ITEMS}.")


@dataclass(eq=False, repr=False)
class Texts(Field):
    """A set of texts, or a list where the order matters."""

    spelling: Spelling | None = None
    _keywords: KW_ONLY
    ordered: bool = False

    TYPE = {"type": "list", "elements": "str"}

    def parse(self, typed: Any) -> Any:
        if any(item is None or is_blank(item) for item in typed):
            raise Failure(f"The option {self.name} holds an empty item.")
        return list(dict.fromkeys(respell(self.name, self.spelling, item) for item in typed))

    def nothing(self) -> Any:
        return []

    def key(self, value: Any) -> Any:
        items = (comparable(self.spelling, item) for item in value or ())
        return tuple(items) if self.ordered else frozenset(items)

    def respelled(self, value: Any, obj: Obj) -> Any:
        return [comparable(self.spelling, item) for item in (value if isinstance(value, list) else [value])]

    def show(self, value: Any, label: Labeller) -> Any:
        return list(value or ()) if self.ordered else sorted(value or ())


@dataclass(eq=False, repr=False)
class Tags(CarriesMark, Texts):
    doc: str = "The exact set of tags."
    spelling: Spelling | None = str.strip

    _keywords: KW_ONLY
    most: int | None = None

    mark_format = InTags()

    def has_room_for(self, mark: str, value: Any, *, is_needed: bool) -> bool:
        return not self.most or len(value) < self.most - (0 if is_needed else SPARE_TAGS)

    def refuse_crowding(self, after: Any) -> None:
        marks = len(self.mark_format.marks_in(after))
        if marks and self.most and len(after) > self.most:
            raise Failure(
                f"There are {len(after) - marks} {self.name}, and the set's marks leave room for {self.most - marks} "
                f"of {self.most}."
            )


class Dictionary(Field):
    """A dictionary that is replaced whole."""

    TYPE = {"type": "dict"}

    def key(self, value: Any) -> Any:
        return value or {}


class TextDictionary(Dictionary):
    """The API stores only text, so `3` equals "3" and `true` equals "true" or "True"."""

    def parse(self, typed: Any) -> Any:
        for key, value in typed.items():
            if value is None or isinstance(value, (list, dict)):
                raise Failure(f"Invalid {self.name}: the value of {quoted(key)} must be text, a number or a boolean.")
        return {str(key): str(value).lower() if isinstance(value, bool) else str(value) for key, value in typed.items()}

    def key(self, value: Any) -> Any:
        return {key: text.lower() if text in ("True", "False") else text for key, text in (value or {}).items()}

    def respelled(self, value: Any, obj: Obj) -> Any:
        return self.key({key: str(text) for key, text in value.items()}) if isinstance(value, dict) else value


class _Exactly(dict[str, str]):
    """Metadata that leaves room for no other keys."""


@dataclass(eq=False, repr=False)
class MergingDictionary(TextDictionary):
    """Merges into the live metadata, unless its companion `purge_<name>` is set."""

    _keywords: KW_ONLY
    is_service_key: Callable[[str], bool] = lambda _key: False
    allows_empty_values: bool = True

    def __set_name__(self, owner: type, name: str) -> None:
        super().__set_name__(owner, name)
        self.doc += f" Other keys stay, unless O(purge_{name}) is set. Numbers and booleans are stored as text."

    def companions(self) -> Sequence[Option]:
        doc = (
            f"Remove the keys that O({self.name}) does not list, except those of the service. "
            f"It does nothing if O({self.name}) is omitted."
        )
        return [Control(doc, name=f"purge_{self.name}")]

    def take(self, params: Params) -> Any:
        metadata = super().take(params)
        if not self.allows_empty_values and (empty := [key for key, text in metadata.items() if not text]):
            raise Failure(f"Invalid {self.name}: the value of {quoted(empty[0])} is empty, which this service refuses.")
        return _Exactly(metadata) if params.get(f"purge_{self.name}") else metadata

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        purge = isinstance(wanted, _Exactly)
        kept = {key: text for key, text in (current or {}).items() if not purge or self.is_service_key(key)}
        return {**kept, **wanted}

    def portable(self, obj: Obj) -> Any:
        return {key: text for key, text in (obj.get(self.wire) or {}).items() if not self.is_service_key(key)}


@dataclass(eq=False, repr=False)
class Metadata(CarriesMark, MergingDictionary):
    doc: str = "Keys to set."

    mark_format = InMetadata()


class UncopiedMetadata(Metadata):
    """Of an object that nothing is copied from. Its mark needs no id, and so can go with the creation."""

    mark_format = InMetadata(is_inherited=False)


@dataclass(eq=False, repr=False)
class _WithParts(Field):
    """A field whose values are dictionaries with known keys. Each key is a field of its own."""

    keys: Mapping[str, Field] = field(default_factory=dict)  # the most telling one first

    def __post_init__(self) -> None:
        super().__post_init__()
        for name, part in self.keys.items():
            part.__set_name__(type(self), name)
            if part.meaning_of_empty({}) is Empty.REFUSED_IF_SET:
                part.on_empty = Empty.OMITTED

    def parts(self) -> Sequence[Field]:
        return list(self.keys.values())

    def names_in(self, wanted: Any) -> Iterator[tuple[Kind, str]]:
        for item in wanted if isinstance(wanted, list) else [wanted or {}]:
            for part in self.parts():
                yield from part.names_in(item.get(part.wire))

    def parts_spec(self) -> Params:
        required = {"required": True}
        return {part.name: {**part.spec(), **(required if part.required_to_create else {})} for part in self.parts()}

    def parse_parts(self, typed: Params) -> Obj:
        item = {part.wire: part.take(typed) if part.is_given(typed) else part.default for part in self.parts()}
        return {key: value for key, value in item.items() if value not in (None, "")}

    def show_parts(self, item: Obj, label: Labeller) -> Params:
        stated = (part for part in self.parts() if item.get(part.wire) not in (None, ""))
        return {part.name: part.show(item[part.wire], label) for part in stated}

    def respelled(self, value: Any, obj: Obj) -> Any:
        if isinstance(value, list):
            return [self.respelled(item, obj) for item in value]
        if isinstance(value, str):  # Neutron's own way to filter fixed_ips: "ip_address=192.0.2.5"
            value = dict([value.partition("=")[::2]])
        if not isinstance(value, dict):
            return value
        by_key = {key: part for part in self.parts() for key in (part.wire, part.name, *part.aliases)}
        known = {by_key[key].wire: by_key[key].respelled(value[key], obj) for key in value if key in by_key}
        return {**{key: value[key] for key in value if key not in by_key}, **known}


class Items(_WithParts):
    """A set of dictionaries, in which the server may fill in the parts that the task leaves out."""

    def type_spec(self) -> Params:
        return {"type": "list", "elements": "dict", "options": self.parts_spec()}

    def parse(self, typed: Any) -> Any:
        items, first = [self.parse_item(item) for item in typed], self.parts()[0].wire
        # Two items that leave the first part to the server ask for two of it.
        distinct = {self.item_key(item) if first in item else index: item for index, item in enumerate(items)}
        return list(distinct.values())

    def parse_item(self, typed: Params) -> Obj:
        item = self.parse_parts(typed)
        if not item:
            raise Failure(f"The option {self.name} holds an empty item.")
        return item

    def take(self, params: Params) -> Any:
        if self.identifies and params.get("state") == "absent":
            for name in (name for item in params[self.name] for name in item if is_blank(item[name])):
                raise Failure(f"The option {self.name} holds an empty {name}. Give it a value, or omit it.")
        return super().take(params)

    def resolve(self, wanted: Any, context: Context, live: Obj | None) -> Any:
        current, parts = (live or {}).get(self.wire) or (), self.parts()
        # Each part sees all the values that it has in the live list, so that an id among them needs no look-up.
        seen = {**(live or {}), **{part.wire: {item.get(part.wire) for item in current} for part in parts}}
        return [
            {**item, **{p.wire: p.resolve(item[p.wire], context, seen) for p in parts if p.wire in item}}
            for item in wanted
        ]

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        """Pair each wanted item with a live one that agrees in the stated parts, and keep that one whole."""
        unpaired, parts = dict(enumerate(current or ())), self.parts()
        result = list(wanted)
        by_shape = defaultdict(list)
        for position, item in enumerate(wanted):
            by_shape[tuple(part.wire in item for part in parts)].append(position)
        for shape in sorted(by_shape, reverse=True):
            stated = [part for part, is_stated in zip(parts, shape, strict=True) if is_stated]
            candidates = defaultdict(list)
            for index, item in unpaired.items():
                candidates[self.item_key(item, stated)].append(index)
            for position in by_shape[shape]:
                if agreeing := candidates.get(self.item_key(wanted[position], stated)):
                    result[position] = unpaired.pop(agreeing.pop())
        return result

    def agrees(self, wanted: Any, obj: Obj) -> bool:
        """Whether the object has all the wanted items. It may have more, unless none is wanted."""
        current = self.read(obj)
        if not wanted:
            return self.key(self.target(wanted, current, obj)) == self.key(current)
        return not self.key(self.target(wanted, current, obj)) - self.key(current)

    def item_key(self, item: Obj, parts: Collection[Field] | None = None) -> Any:
        return tuple(part.key(item.get(part.wire)) for part in parts or self.keys.values())

    def key(self, value: Any) -> Any:
        return Counter(map(self.item_key, value or ()))

    def show(self, value: Any, label: Labeller) -> Any:
        return sorted((self.show_parts(item, label) for item in value or ()), key=quoted)


class Structure(_WithParts):
    """One dictionary with known keys, which the server completes with nulls. `{}` removes it."""

    def type_spec(self) -> Params:
        return {"type": "dict", "options": self.parts_spec()}

    def parse(self, typed: Any) -> Any:
        parts = self.parse_parts(typed)
        if not parts and any(map(is_blank, typed.values())):
            raise Failure(f"The option {self.name} holds only empty values. To remove it, give {{}}.")
        return parts or None

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        first = self.parts()[0].wire  # the other parts depend on it
        if wanted and current and wanted.get(first, current[first]) == current[first]:
            return {**{key: value for key, value in current.items() if value is not None}, **wanted}
        return wanted

    def key(self, value: Any) -> Any:
        return tuple(part.key((value or {}).get(part.wire)) for part in self.parts())

    def body(self, after: Any, before: Any) -> Obj:
        return {self.wire: after and {**dict.fromkeys(before or ()), **after}}  # the server merges

    def show(self, value: Any, label: Labeller) -> Any:
        return self.show_parts(value or {}, label)


@dataclass(eq=False, repr=False)
class ExtraFields(Dictionary):
    """Fields of the request that have no option of their own, under the API's names or the result's."""

    doc: str = "Further fields for the creation request, under the API's names."
    _keywords: KW_ONLY
    creation_only: bool = True
    wire_by_result_name: Mapping[str, str] = field(default_factory=dict)

    def parse(self, typed: Any) -> Any:
        return {self.wire_by_result_name.get(key, key): value for key, value in typed.items()}

    def current(self, wanted: Any, obj: Obj) -> Any:
        return {key: obj[key] for key in wanted if key in obj}

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        return wanted if current is None else {key: wanted[key] for key in current}

    def read(self, obj: Obj) -> Any:
        return {}

    def body(self, after: Any, before: Any) -> Obj:
        return {key: value for key, value in after.items() if before is None or before[key] != value}

    def predict(self, after: Any) -> Obj:
        return dict(after)
