"""What every module is to the layer that runs it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .fields import Values
from .live_cloud import LiveCloud


@dataclass(frozen=True)
class Mode:
    check: bool
    diff: bool


class Task:
    """One instance describes a module, and serves any number of runs."""

    exclusive: Sequence[Sequence[str]] = ()
    together: Sequence[Sequence[str]] = ()

    def spec(self) -> dict[str, Any]:
        """The argument spec, less the connection options."""
        raise NotImplementedError

    def prepare(self, params: Values) -> Any:
        """Refuse bad input without any request. Tasks that return the same value, other than None, take turns."""
        return None

    def project(self, params: Values) -> str | None:
        return params["project"]

    def run(self, cloud: LiveCloud, params: Values, result: Values, mode: Mode) -> None:
        """Fill in `result`, as far as possible even when raising `Failure`."""
        raise NotImplementedError
