"""Turns entries into steps, with the order that their references and refs give. It makes no request."""

from __future__ import annotations

import contextlib
import math
from collections import defaultdict
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from ..._cloud.errors import Failure
from ..._schema.fields import Rank
from ..._schema.reference_fields import Parent
from ..._schema.resource import Resource
from ..._services.kind import Kind
from .entries import Entry
from .order import Bond, Edges

Name = tuple[Kind, str]


@dataclass(eq=False)
class Step:
    entry: Entry
    is_bare: bool = False  # it leaves out what is set after creation, which lets two objects name each other
    # The steps that must have succeeded first. True where only an option that is set after creation needs one.
    needs: dict[Step, bool] = field(default_factory=dict)
    after: list[Step] = field(default_factory=list)  # these only come first

    @property
    def resource(self) -> type[Resource]:
        return self.entry.resource

    def __str__(self) -> str:
        return str(self.entry)


def steps_for(entries: list[Entry]) -> Edges[Step]:
    """Deletions are listed first, so that an entry does not find an object that another one deletes."""
    steps = [Step(entry) for entry in sorted(entries, key=lambda entry: not entry.is_absent)]
    by_kind: dict[Kind, list[Step]] = defaultdict(list)
    for step in steps:
        by_kind[step.resource.kind].append(step)
    _follow_references(steps)
    _follow_kinds(steps, by_kind)
    for same_kind in by_kind.values():
        _keep_ranks(same_kind)
        _let_siblings_take_turns(same_kind)
    steps += _made_before_their_carriers(steps, by_kind)
    _break_circles(steps)
    return {
        step: {**dict.fromkeys(step.after, Bond.PREFERENCE), **dict.fromkeys(step.needs, Bond.NEED)} for step in steps
    }


def _name(kind: Kind, typed: str) -> Name:
    with contextlib.suppress(ValueError):  # the entry's own plan will say what is wrong with the name
        return kind, kind.canonical_name(typed)
    return kind, typed


def _follow_references(steps: list[Step]) -> None:
    by_name: dict[Name, list[Step]] = defaultdict(list)
    for step in steps:
        for typed in dict.fromkeys([step.entry.name, step.entry.given_id]):
            if typed:
                by_name[_name(step.resource.kind, typed)].append(step)
    renaming = [(step, _name(step.resource.kind, name)) for step in steps if (name := step.entry.former_name)]
    for step, former in renaming:  # or an entry that takes the old name would find the old object
        for other in (one for one in by_name[former] if one is not step and one.entry.has_the_parents_of(step.entry)):
            other.needs[step] = False
    for step, former in renaming:
        by_name[former].append(step)
    by_entry = {step.entry: step for step in steps}
    for step in steps:
        for kind, typed, is_late in step.entry.names:
            for other in by_name.get(_name(kind, typed), ()):
                _link(step, other, is_late)
        step.needs.update((by_entry[source], False) for source in step.entry.sources.values())


def _follow_kinds(steps: list[Step], by_kind: dict[Kind, list[Step]]) -> None:
    """A port needs the subnets of its own network, and only prefers to come after the others."""
    parents = {
        step: {*step.needs, *(_name(kind, typed) for kind, typed, _is_late in step.entry.names)} for step in steps
    }
    for step in steps:
        for other in (other for kind in step.resource.comes_after for other in by_kind.get(kind, ())):
            if step in other.needs:
                continue
            if not parents[step].isdisjoint(parents[other]):
                _link(step, other, False)
            elif not (step.entry.is_absent or other.entry.is_absent):
                step.after.append(other)


def _link(step: Step, named: Step, is_late: bool) -> None:
    if step is named:
        return
    if step.entry.is_absent and named.entry.is_absent:
        named.after.append(step)  # children go first
    elif step.entry.is_absent:
        step.after += [named] if named.entry.given_id else []  # that may give the parent its name
    else:
        step.needs[named] = step.needs.get(named, True) and is_late


def _keep_ranks(steps: list[Step]) -> None:
    """Objects that push each other aside go by their stated places, and those without one follow as they are listed."""
    for rank in (one for one in steps[0].resource.fields if isinstance(one, Rank)):
        places = {step: (not step.entry.is_absent, step.entry.wanted.get(rank, math.inf)) for step in steps}
        for first, second in pairwise(sorted(steps, key=places.__getitem__)):
            second.after.append(first)


def _let_siblings_take_turns(steps: list[Step]) -> None:
    latest: dict[frozenset[Name], Step] = {}
    for step in (step for step in steps if step.resource.affects_siblings):
        wanted = step.entry.wanted
        references = (one for one in step.resource.fields if isinstance(one, Parent))
        parents = frozenset(_name(*named) for one in references for named in one.names_in(wanted.get(one)))
        if parents in latest:
            step.after.append(latest[parents])
        latest[parents] = step


def _made_before_their_carriers(steps: list[Step], by_kind: dict[Kind, list[Step]]) -> list[Step]:
    """A server group is made before its servers, and marked on them afterwards. These are the first halves."""
    halves = {}
    for step in steps:
        marked_on = step.resource.marked_on
        if marked_on and marked_on.comes_first and not step.entry.is_absent:
            halves[step] = Step(step.entry, True, step.needs, step.after)
            step.needs, step.after = {halves[step]: False}, list(by_kind.get(marked_on.carrier, ()))
    for step in (*steps, *halves.values()) if halves else ():
        if step not in halves:
            step.needs = {halves.get(need, need): is_late for need, is_late in step.needs.items()}
    return list(halves.values())


def _break_circles(steps: list[Step]) -> None:
    bare: dict[Step, Step] = {}
    while True:
        try:
            return TopologicalSorter({step: step.needs for step in steps}).prepare()
        except CycleError as error:
            circle: list[Step] = error.args[1]
        pairs = list(pairwise(circle))  # the second of each pair follows the first
        # Break the circle at a step that needs its predecessor only for an `after_creation` option. A bare copy of it
        # creates the object without such options, and the next step in the circle waits only for that copy.
        can_be_bare = {b for a, b in pairs if b.needs[a] and not b.is_bare}
        breakable = (
            (a, b) for a, b in pairs if a in can_be_bare and (b.needs[a] or a.entry not in b.entry.sources.values())
        )
        first, second = next(breakable, (None, None))
        if first is None or second is None:
            raise Failure(f"These entries need each other in a circle: {', '.join(map(str, circle))}.")
        if first not in bare:
            bare[first] = Step(first.entry, True, {step: False for step, is_late in first.needs.items() if not is_late})
            first.needs[bare[first]] = False
            steps.append(bare[first])
        second.needs[bare[first]] = second.needs.pop(first)
