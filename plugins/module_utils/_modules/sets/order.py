"""In which order the entries of a set can be made. It follows from their references and refs, with no request."""

from __future__ import annotations

import contextlib
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any

from ..._cloud.errors import Failure
from ..._schema.container_fields import Items, Structure
from ..._schema.fields import Field
from ..._schema.options import Option, Params
from ..._schema.reference_fields import Reference, ReferenceSet
from ..._services.kind import Kind
from .entries import Entry


@dataclass(eq=False)
class Step:
    entry: Entry
    is_bare: bool = False  # it leaves out what is set after creation, which lets two objects name each other
    # The steps that must have succeeded first. True where only an option that is set after creation needs one.
    needs: dict[Step, bool] = field(default_factory=dict)
    after: set[Step] = field(default_factory=set)  # these only come first

    @property
    def follows(self) -> set[Step]:
        return {*self.needs, *self.after}


def ordered_steps(entries: list[Entry]) -> list[Step]:
    steps = {entry: Step(entry) for entry in entries}
    named = {entry: list(names_used(entry)) for entry in entries}
    by_name: dict[tuple[Kind, str], list[Step]] = defaultdict(list)
    by_kind: dict[Kind, list[Step]] = defaultdict(list)
    for entry, step in steps.items():
        by_kind[entry.resource.kind].append(step)
        for option in entry.module.options:
            if option.name in ("name", "id") and isinstance(typed := _typed(option, entry.options), (str, int)):
                by_name[_key(entry.resource.kind, typed)].append(step)
    registered = {entry.register: step for entry, step in steps.items() if entry.register}
    for entry, step in steps.items():
        for key, is_late in named[entry]:
            for other in by_name.get(key, ()):
                _link(step, other, is_late)
        step.needs.update((registered[name], False) for given in entry.options for name in entry.refs(given))
    for entry, step in steps.items():
        parents = {*step.needs, *(key for key, _is_late in named[entry])}
        for other in (other for kind in entry.resource.comes_after for other in by_kind[kind]):
            if parents.intersection([*other.needs, *(key for key, _is_late in named[other.entry])]):
                _link(step, other, False)
            elif not (entry.is_absent or other.entry.is_absent or step in other.needs):
                step.after.add(other)
    for same_kind in by_kind.values():
        _keep_ranks(same_kind)
        _let_siblings_take_turns(same_kind)
    return _sorted(list(steps.values()))


def names_used(entry: Entry) -> Iterator[tuple[tuple[Kind, str], bool]]:
    """Each kind and name that the entry refers to, and whether only an option that is set after creation does."""
    for option in entry.resource.options:
        if isinstance(option, Field) and (typed := _typed(option, entry.options)) is not None:
            for key in _names_in(option, typed):
                yield key, option.after_creation


def _names_in(option: Field, typed: Any) -> Iterator[tuple[Kind, str]]:
    for item in typed if isinstance(typed, list) else [typed]:
        if isinstance(option, (Reference, ReferenceSet)) and isinstance(item, (str, int)):
            # Ansible takes "a,b" for a list.
            names = str(item).split(",") if isinstance(option, ReferenceSet) and item is typed else [item]
            yield from (_key(option.to, name) for name in names)
        elif isinstance(option, (Items, Structure)) and isinstance(item, dict):
            for part in option.parts():
                yield from _names_in(part, _typed(part, item))
        elif isinstance(item, (str, int, dict)):  # an option of its own form may mean any of its parts by any text
            texts = item.values() if isinstance(item, dict) else [item]
            for part in option.parts():
                yield from _names_in(part, [text for text in texts if isinstance(text, str)])


def _typed(option: Option, options: Params) -> Any:
    return next((options[name] for name in (option.name, *option.aliases) if options.get(name) is not None), None)


def _key(kind: Kind, typed: object) -> tuple[Kind, str]:
    with contextlib.suppress(ValueError):  # the entry's own plan will say what is wrong with the name
        return kind, kind.canonical_name(str(typed))
    return kind, str(typed)


def _link(step: Step, named: Step, is_late: bool) -> None:
    if step.entry.is_absent and named.entry.is_absent and step is not named:
        named.needs[step] = False  # children go first
    elif step is not named and not step.entry.is_absent:
        step.needs[named] = step.needs.get(named, True) and is_late


def _keep_ranks(steps: list[Step]) -> None:
    """Objects that push each other aside go by their stated places, and those without one follow as they are listed."""

    def place(step: Step, rank: Field) -> float:
        typed = str(_typed(rank, step.entry.options)).strip()
        return int(typed) if typed.isdecimal() else math.inf

    for rank in (one for step in steps[:1] for one in step.entry.resource.fields if one.is_a_rank):
        in_order = sorted(steps, key=lambda step: (not step.entry.is_absent, place(step, rank)))
        for first, second in pairwise(in_order):
            second.after.add(first)


def _let_siblings_take_turns(steps: list[Step]) -> None:
    latest: dict[frozenset[tuple[Kind, str]], Step] = {}
    for step in (step for step in steps if step.entry.resource.affects_siblings):
        references = (one for one in step.entry.resource.fields if isinstance(one, Reference) and one.parent)
        parents = frozenset(key for one in references for key in _names_in(one, _typed(one, step.entry.options)))
        if parents in latest:
            step.after.add(latest[parents])
        latest[parents] = step


def _sorted(steps: list[Step]) -> list[Step]:
    bare: dict[Step, Step] = {}
    while True:
        try:
            return list(TopologicalSorter({step: _in_given_order(step.follows) for step in steps}).static_order())
        except CycleError as error:
            circle: list[Step] = error.args[1]
        pairs = list(pairwise(circle))  # the second of each pair follows the first
        if optional := [(first, second) for first, second in pairs if first not in second.needs]:
            optional[0][1].after.discard(optional[0][0])
            continue
        # Made bare, a step that needs its predecessor only after creation no longer follows that one.
        can_be_bare = {b for a, b in pairs if b.needs[a] and not b.is_bare}
        breakable = ((a, b) for a, b in pairs if a in can_be_bare and (b.needs[a] or not _uses_result(b, a)))
        first, second = next(breakable, (None, None))
        if first is None or second is None:
            raise Failure(
                f"These entries need each other in a circle: {', '.join(str(step.entry) for step in circle)}."
            )
        if first not in bare:
            bare[first] = Step(first.entry, True, {step: False for step, is_late in first.needs.items() if not is_late})
            first.needs[bare[first]] = False
            steps.append(bare[first])
        second.needs[bare[first]] = second.needs.pop(first)


def _uses_result(step: Step, other: Step) -> bool:
    return any(other.entry.register in step.entry.refs(given) for given in step.entry.options)


def _in_given_order(steps: set[Step]) -> list[Step]:
    """So that two runs plan in the same order."""
    return sorted(steps, key=lambda step: (step.entry.resource.module, step.entry.position, step.is_bare))
