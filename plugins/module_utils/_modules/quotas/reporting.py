"""A forecast in a task's result and in the plan."""

from __future__ import annotations

from ..._cloud.operation import Operation
from ..._schema.options import Params
from ..module import Mode
from .forecast import Forecast


def publish(forecast: Forecast, operation: Operation, mode: Mode, *, is_only_planned: bool = False) -> Params:
    """Returns the result's keys."""
    shifts = forecast.shifts() if mode.check and not (is_only_planned or forecast.refusals) else []
    if forecast.rows or forecast.unread or shifts:
        facts = {"quotas": forecast.rows, "quota_shifts": shifts, "unread_quotas": forecast.unread}
        mode.publish({**facts, "turn": forecast.turn, "dry_run": mode.check or is_only_planned})
    operation.warnings += [f"A quota could not be read, so it was not checked. {reason}." for reason in forecast.unread]
    return {"quotas": forecast.rows}


def without_names(facts: Params) -> Params:
    """For a task with `no_log`. Its figures stay, since those of the whole run are made from them."""
    rows = (row for row in facts.get("quotas", ()) if not row["within"])
    unread = (f"{reason.partition(':')[0]}: (no_log)" for reason in facts.get("unread_quotas", ()))
    return {**facts, "quotas": list(rows), "unread_quotas": list(unread)}
