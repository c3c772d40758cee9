"""Fields that hold lists and dictionaries. Every comparison here takes linear time."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any

from .._cloud.errors import Failure
from .._services.kind import Obj
from .fields import Field, Labeller, Values, comparable, quoted, respell
from .spellings import Spelling

if TYPE_CHECKING:
    from .references import References

MAX_ITEMS = 10_000


def refuse_oversized(params: Values) -> None:
    for option, value in params.items():
        if isinstance(value, (list, dict)) and len(value) > MAX_ITEMS:
            raise Failure(f"The option {option} has {len(value)} items, and the limit is {MAX_ITEMS}.")


@dataclass(eq=False, repr=False)
class Texts(Field):
    """A set of texts, or a list where the order matters."""

    spelling: Spelling | None = None
    _keywords: KW_ONLY
    ordered: bool = False

    ansible_type = "list"

    def spec(self) -> dict[str, dict[str, Any]]:
        return {self.name: {**super().spec()[self.name], "elements": "str"}}

    def parse(self, params: Values) -> Any:
        items = params[self.name]
        if items == [""]:  # what Ansible makes of `tags=` on the command line
            return []
        if any(item is None or item == "" for item in items):
            raise Failure(f"The option {self.name} holds an empty item.")
        return list(dict.fromkeys(respell(self.name, self.spelling, item) for item in items))

    def key(self, value: Any) -> Any:
        items = (comparable(self.spelling, item) for item in value or ())
        return tuple(items) if self.ordered else frozenset(items)

    def show(self, value: Any, label: Labeller) -> Any:
        return list(value or ()) if self.ordered else sorted(value or ())


class Dictionary(Field):
    """A dictionary that is replaced whole."""

    ansible_type = "dict"

    def key(self, value: Any) -> Any:
        return value or {}


class TextDictionary(Dictionary):
    """The API stores only text, so `3` equals "3" and `true` equals "true" or "True"."""

    def parse(self, params: Values) -> Any:
        for key, value in params[self.name].items():
            if value is None or isinstance(value, (list, dict)):
                raise Failure(f"Invalid {self.name}: the value of {quoted(key)} must be text, a number or a boolean.")
        return {
            str(key): str(value).lower() if isinstance(value, bool) else str(value)
            for key, value in params[self.name].items()
        }

    def key(self, value: Any) -> Any:
        return {key: text.lower() if text in ("True", "False") else text for key, text in (value or {}).items()}


class _Exactly(dict[str, str]):
    """Metadata that leaves room for no other keys."""


@dataclass(eq=False, repr=False, kw_only=True)
class Metadata(TextDictionary):
    """Merges into the live metadata, unless `purge_metadata` is set."""

    service_keys: Collection[str] = ()
    allows_empty_values: bool = True

    def spec(self) -> dict[str, dict[str, Any]]:
        return {**super().spec(), f"purge_{self.name}": {"type": "bool", "default": False}}

    def parse(self, params: Values) -> Any:
        metadata = super().parse(params)
        if not self.allows_empty_values and (empty := [key for key, text in metadata.items() if not text]):
            raise Failure(f"Invalid {self.name}: the value of {quoted(empty[0])} is empty, which this service refuses.")
        return _Exactly(metadata) if params.get(f"purge_{self.name}") else metadata

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        purge = isinstance(wanted, _Exactly)
        kept = {key: text for key, text in (current or {}).items() if not purge or key in self.service_keys}
        return {**kept, **wanted}

    def portable(self, obj: Obj) -> Any:
        return {key: text for key, text in (obj.get(self.wire) or {}).items() if key not in self.service_keys}


@dataclass(eq=False, repr=False)
class Items(Field):
    """A set of dictionaries, in which the server may fill in the parts that the task leaves out."""

    parts: Sequence[Field] = ()  # the most telling one first
    _keywords: KW_ONLY
    is_servers: Callable[[Obj], bool] = lambda _item: False  # such an item cannot be removed

    ansible_type = "list"

    def spec(self) -> dict[str, dict[str, Any]]:
        return {self.name: {**super().spec()[self.name], "elements": "dict", "options": parts_spec(self.parts)}}

    def parse(self, params: Values) -> Any:
        items = [self.parse_item(item) for item in params[self.name]]
        # Two items that leave the first part to the server ask for two of it.
        distinct = {
            self.item_key(item) if self.parts[0].wire in item else index: item for index, item in enumerate(items)
        }
        return list(distinct.values())

    def parse_item(self, typed: Values) -> Obj:
        item = parse_parts(self.parts, typed)
        if not item:
            raise Failure(f"The option {self.name} holds an empty item.")
        return item

    def resolve(self, wanted: Any, references: References, live: Obj | None) -> Any:
        current = (live or {}).get(self.wire) or ()
        # Each part sees all the values that it has in the live list, so that an id among them needs no look-up.
        seen = {**(live or {}), **{part.wire: {item.get(part.wire) for item in current} for part in self.parts}}
        return [
            {**item, **{p.wire: p.resolve(item[p.wire], references, seen) for p in self.parts if p.wire in item}}
            for item in wanted
        ]

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        """Pair each wanted item with a live one that agrees in the stated parts, and keep that one whole."""
        unpaired = dict(enumerate(current or ()))
        result = list(wanted)
        by_shape = defaultdict(list)
        for position, item in enumerate(wanted):
            by_shape[tuple(part.wire in item for part in self.parts)].append(position)
        for shape in sorted(by_shape, reverse=True):
            stated = [part for part, is_stated in zip(self.parts, shape, strict=True) if is_stated]
            candidates = defaultdict(list)
            for index, item in unpaired.items():
                candidates[self.item_key(item, stated)].append(index)
            for position in by_shape[shape]:
                if agreeing := candidates.get(self.item_key(wanted[position], stated)):
                    result[position] = unpaired.pop(agreeing.pop())
        return result + [item for item in unpaired.values() if self.is_servers(item)]

    def item_key(self, item: Obj, parts: Sequence[Field] | None = None) -> Any:
        return tuple(part.key(item.get(part.wire)) for part in parts or self.parts)

    def key(self, value: Any) -> Any:
        return Counter(map(self.item_key, value or ()))

    def show(self, value: Any, label: Labeller) -> Any:
        return sorted((show_parts(self.parts, item, label) for item in value or ()), key=quoted)


@dataclass(eq=False, repr=False)
class Structure(Field):
    """One dictionary with known keys, which the server completes with nulls. `{}` removes it."""

    parts: Sequence[Field] = ()

    ansible_type = "dict"

    def spec(self) -> dict[str, dict[str, Any]]:
        return {self.name: {**super().spec()[self.name], "options": parts_spec(self.parts)}}

    def parse(self, params: Values) -> Any:
        return parse_parts(self.parts, params[self.name]) or None

    def target(self, wanted: Any, current: Any, obj: Obj) -> Any:
        first = self.parts[0].wire  # the other parts depend on it
        if wanted and current and wanted.get(first, current[first]) == current[first]:
            return {**{key: value for key, value in current.items() if value is not None}, **wanted}
        return wanted

    def key(self, value: Any) -> Any:
        return tuple(part.key((value or {}).get(part.wire)) for part in self.parts)

    def body(self, after: Any, before: Any) -> Obj:
        return {self.wire: after and {**dict.fromkeys(before or ()), **after}}  # the server merges

    def show(self, value: Any, label: Labeller) -> Any:
        return show_parts(self.parts, value or {}, label)


@dataclass(eq=False, repr=False, kw_only=True)
class ExtraFields(Dictionary):
    """Fields of the request that have no option of their own."""

    creation_only: bool = True
    result_names: Mapping[str, str] | None = None  # to accept the names that results use, too

    def parse(self, params: Values) -> Any:
        return {(self.result_names or {}).get(key, key): value for key, value in params[self.name].items()}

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


def parts_spec(parts: Sequence[Field]) -> dict[str, Any]:
    return {part.name: {**part.spec()[part.name], **({"required": True} if part.needed else {})} for part in parts}


def parse_parts(parts: Sequence[Field], typed: Values) -> Obj:
    item = {part.wire: part.parse(typed) if part.is_given(typed) else part.default for part in parts}
    return {key: value for key, value in item.items() if value not in (None, "")}


def show_parts(parts: Sequence[Field], item: Obj, label: Labeller) -> Values:
    return {part.name: part.show(item[part.wire], label) for part in parts if item.get(part.wire) not in (None, "")}
