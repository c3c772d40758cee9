"""A forecast in a task's result and in the plan."""

from __future__ import annotations

from ..._cloud.operation import Operation
from ..._schema.options import Params
from ..module import Mode
from .forecast import Forecast


def publish(forecast: Forecast, operation: Operation, mode: Mode) -> Params:
    """Returns the result's keys."""
    if forecast.rows or forecast.unread:
        mode.publish({"quotas": forecast.rows, "unread_quotas": forecast.unread, "turn": forecast.turn})
    operation.warnings += [f"A quota could not be read, so it was not checked. {reason}." for reason in forecast.unread]
    return {"quotas": forecast.rows}
