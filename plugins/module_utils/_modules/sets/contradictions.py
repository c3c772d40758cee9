"""Finds entries that undo each other, by trying the next run on the cloud as the plan leaves it."""

from __future__ import annotations

from collections.abc import Iterator

from ..._schema.plan import Action
from ..._services.kind import Key
from .dry_pass import DryPass, DryWork
from .steps import Step


def contradictions(planned: DryPass) -> Iterator[str]:
    works = list(planned.works.values())
    last_to_touch: dict[Key, int] = {key: place for place, work in enumerate(works) for key in work.trace.effects}
    rerun = planned.side_trials()
    for place, work in enumerate(works) if last_to_touch else ():
        step = work.job
        if not isinstance(step, Step) or step.is_bare or not work.change.is_fully_planned:
            continue
        if planned.the_set.graph.acts_on_another(step.resource):
            continue  # it may do so on every run, as a reboot does
        again = rerun.perform(step)
        if again is None or not _is_a_sure_change(again):
            continue
        later = max((last_to_touch.get(key, -1) for key in again.trace.relied_on), default=-1)
        if later > place:
            yield _blame(step, again, works[later])
        elif again.change.action is Action.DELETE and again.outcome.found:
            yield (
                f"{step}: The next run would delete {step.resource.kind.describe(again.outcome.found)}, which "
                "matches too. Give the id of the one you mean."
            )


def _is_a_sure_change(again: DryWork) -> bool:
    change = again.change
    if change.action not in (Action.UPDATE, Action.REBUILD):
        return change.is_a_change and change.is_certain
    # A value that cannot be read back is sent on every run, whatever other entries do.
    return any(one.field and not one.field.write_only for one in change.options)


def _blame(step: Step, again: DryWork, other: DryWork) -> str:
    options = " and ".join(one.name for one in again.change.options) if again.change.action is Action.UPDATE else ""
    what = f"what it states in {options}" if options else "it"
    if other.entry:
        return f"{step}: {other.entry} would undo {what}, on every run. State that in one place, or the same in both."
    subject = other.change.subject
    return (
        f'{step}: Pruning {subject.kind} "{subject.name or subject.id}" would undo {what}. '
        "To let go of that member and leave it there, list it once with keep: true."
    )
