"""The result of `apply`."""

from __future__ import annotations

import json
import re

from ..._cloud.run_folder import digest
from ..._engine.outcome import Outcome
from ..._schema.options import Params
from ..._schema.plan import Action
from .members import Member
from .order import Step
from .passes import Pass, is_a_change

_LISTED = 20  # errors in one message
_PLACEHOLDER_NUMBER = re.compile(r"(?<=\(known after apply) #[^)]*")


def changes_of(done: Pass, order: list[Step | Member]) -> list[Params]:
    """One for each object, in the order of the plan."""
    changes: dict[object, Params] = {}
    for job in order:
        if (outcome := done.outcomes.get(job)) and is_a_change(outcome):
            key, change = (
                (job.entry, _with_membership(done, job, outcome))
                if isinstance(job, Step)
                else (job, outcome.as_change())
            )
            changes[key] = _merged(changes[key], change) if key in changes else change
    return list(changes.values())


def plan_id(set_name: str, project_id: str, changes: list[Params]) -> str:
    """Placeholders are random, and the order of independent changes means nothing."""
    texts = (_PLACEHOLDER_NUMBER.sub("", json.dumps(change, sort_keys=True, default=str)) for change in changes)
    return digest(set_name, project_id, sorted(texts))[:16]


def diffs(changes: list[Params]) -> list[Params]:
    def header(change: Params) -> str:
        return f"{change['kind']} {change['name'] or change['id']}"

    return [
        {
            "before_header": header(change),
            "after_header": header(change),
            "before": change["before"],
            "after": change["after"],
        }
        for change in changes
        if not change["failed"]
    ]


def all_errors(headline: str, errors: list[str]) -> str:
    more = [f"And {len(errors) - _LISTED} more, under errors in the result."] if len(errors) > _LISTED else []
    return "\n".join([headline, *errors[:_LISTED], *more])


def _with_membership(done: Pass, step: Step, outcome: Outcome) -> Params:
    """The option that holds a mark hides it, so joining or leaving the set is shown as the option `set`."""
    change, field = outcome.as_change(), step.entry.resource.mark_field
    if field is None or field.name not in change["options"]:
        return change
    before, after, options = change["before"], change["after"], change["options"]
    if (before.get(field.name) or None) == (after.get(field.name) or None):
        before, after = ({name: side[name] for name in side if name != field.name} for side in (before, after))
        options = [name for name in options if name != field.name]
    was = next(iter(field.sets_of(outcome.found)), None) if outcome.found else None
    will_be = None if step.entry.keep else done.the_set.name
    if outcome.action is not Action.CREATE and was != will_be:
        before, after, options = {**before, "set": was}, {**after, "set": will_be}, [*options, "set"]
    return {**change, "before": before, "after": after, "options": options}


def _merged(first: Params, second: Params) -> Params:
    """An entry takes two steps where objects name each other."""
    is_new = first["action"] == Action.CREATE.value
    return {
        **first,
        "options": list(dict.fromkeys([*first["options"], *second["options"]])),
        "before": {} if is_new else {**second["before"], **first["before"]},
        "after": {**first["after"], **second["after"]},
        "removes": first["removes"] + ([] if is_new else second["removes"]),
        "failed": first["failed"] or second["failed"],
    }
