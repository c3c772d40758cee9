"""A change as the run's journal holds it, for the `plan` callback."""

from __future__ import annotations

from dataclasses import asdict

from .._cloud.run_folder import digest
from .._cloud.secrets import Secrets
from .._engine.describing import OTHER_OBJECTS, as_json, lines_of, outdated_as_json
from .._engine.outcome import ChangeRecord
from .._schema.fallout import Subject
from .._schema.options import Params
from .._schema.plan import Action
from .._store.unknown import each_text

_TELLING_LENGTH = 6  # a shorter value, such as that of `needs_token: "1"`, would be found in sizes, ids and names


def refusal_of_a_task(reason: str) -> ChangeRecord:
    """For a dry run that has failed before it knew its object."""
    return ChangeRecord(Action.NONE, Subject("task", None, None), refusals=(reason,))


def fit_to_publish(record: ChangeRecord, *, no_log: bool) -> Params:
    """A plan is passed around, so a value that it hides under one key is also hidden wherever else it stands."""
    change = {**as_json(record), "lines": lines_of(record), "whole": record.is_fully_planned}
    others, outdated = [key for key in OTHER_OBJECTS if key in change], outdated_as_json(record)
    if no_log:
        nameless: Params = {key: [{**one, "name": None, "id": None} for one in change[key]] for key in others}
        nothing: Params = {"name": None, "id": None, "options": [], "before": {}, "after": {}, "lines": []}
        nothing |= {"refused": ["(no_log)"]} if record.refusals else {}
        outdated = [{**one, **dict.fromkeys(("name", "id", "has", "wants"))} for one in outdated]
        nothing["id_digest"] = change["id"] and digest(change["id"])  # so that the picture names it nowhere else
        return {**change, **nothing, **nameless, "outdated": outdated, "uses": [], "used_by": [], "hidden": True}
    inside = [*record.description.values(), *(side for one in record.options for side in (one.before, one.after))]
    secrets = Secrets()
    secrets.learn(inside)
    keys = ("before", "after", "lines", *others, *(["refused"] if record.refusals else []))
    shown = {key: each_text(change[key], lambda text: secrets.mask(text, _TELLING_LENGTH)) for key in keys}
    neighbours = {"uses": list(map(asdict, record.uses)), "used_by": list(map(asdict, record.used_by))}
    return {**change, **shown, **neighbours, "outdated": outdated, "hidden": False}
