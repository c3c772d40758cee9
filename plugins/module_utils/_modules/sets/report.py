"""The result of `apply`."""

from __future__ import annotations

from ..._cloud.run_folder import digest
from ..._engine.describing import Line
from ..._engine.outcome import Outcome
from ..._schema.options import Params
from ..._schema.plan import Action
from ..._schema.spellings import in_words
from ..._store.unknown import for_people
from .members import Member
from .order import Step
from .passes import Pass, is_a_change, journal_key

_LISTED = 20  # errors in one message


def journal_entries(done: Pass, order: list[Step | Member]) -> dict[str, Params]:
    """One for each object that changes, in the order of the plan."""
    entries: dict[str, Params] = {}
    for job in order:
        if (outcome := done.outcomes.get(job)) and is_a_change(outcome):
            key = journal_key(job)
            entry = _with_membership(done, job, outcome) if isinstance(job, Step) else outcome.for_the_journal()
            entries[key] = _merged(entries[key], entry) if key in entries else entry
    return entries


def changes_of(entries: dict[str, Params]) -> list[Params]:
    return [{key: entry[key] for key in entry if key not in ("lines", "whole")} for entry in entries.values()]


def plan_id(set_name: str, project_id: str, plan: Pass) -> str:
    """Placeholders are random, and the order of independent changes means nothing."""
    changes = for_people(changes_of(journal_entries(plan, list(plan.outcomes))))
    return digest(set_name, project_id, sorted(map(digest, changes)))[:16]


def all_errors(headline: str, errors: list[str]) -> str:
    more = [f"And {len(errors) - _LISTED} more, under errors in the result."] if len(errors) > _LISTED else []
    return "\n".join([headline, *errors[:_LISTED], *more])


def _with_membership(done: Pass, step: Step, outcome: Outcome) -> Params:
    """The option that holds a mark hides it, so joining or leaving the set is shown as the option `set`."""
    change, field = outcome.for_the_journal(), step.entry.resource.mark_field
    if field is None or field.name not in change["options"]:
        return change
    before, after, options = change["before"], change["after"], change["options"]
    if (before.get(field.name) or None) == (after.get(field.name) or None):
        before, after = ({name: side[name] for name in side if name != field.name} for side in (before, after))
        options = [name for name in options if name != field.name]
        change["lines"] = [line for line in change["lines"] if line["label"] != field.name]
    was = next(iter(field.sets_of(outcome.found)), None) if outcome.found else None
    will_be = None if step.entry.keep else done.the_set.name
    if outcome.action is not Action.CREATE and was != will_be:
        before, after, options = {**before, "set": was}, {**after, "set": will_be}, [*options, "set"]
        change["lines"] = [*change["lines"], vars(Line("", "set", f"{in_words(was)} -> {in_words(will_be)}"))]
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
        "lines": first["lines"] + [line for line in second["lines"] if not (is_new and line["sign"] == "-")],
        "failed": first["failed"] or second["failed"],
    }
