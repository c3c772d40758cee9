"""The run's record of changes, which actions write and the `plan` callback reads.

A callback cannot rely on task results: `no_log` empties them, and `changed_when` and retries rewrite them.
"""

from __future__ import annotations

import os
from typing import Any

from ansible import constants

from ..module_utils._cloud.run_folder import RunFolder
from ..module_utils._entry.run import JOURNAL

_ATTEMPTS = "attempts"


def run_folder() -> RunFolder:
    """Ansible makes its local temporary folder anew for each run, and removes it at the end."""
    return RunFolder(os.path.join(constants.DEFAULT_LOCAL_TMP, "converge.openstack"))


def record(changes: list[dict[str, Any]]) -> None:
    run_folder().append(JOURNAL, changes)


def entries() -> list[dict[str, Any]]:
    """The last word on each change, in the order in which they began."""
    found = []
    for entry in {entry.pop("key"): entry for entry in run_folder().entries(JOURNAL)}.values():
        old = [gone for gone in entry["removes"] if gone["kind"] == entry["kind"]]
        if old and entry["action"] == "replace" and entry["failed"]:  # it got as far as deleting the old object
            nothing: dict[str, Any] = {"options": [], "after": {}, "removes": [], "lines": []}
            found.append({**entry, **old[0], **nothing, "action": "delete", "failed": False})
            entry = {**entry, "removes": []}
        if entry["action"] != "none":
            found.append(entry)
    return found


def record_attempt(task: str, *, failed: bool) -> None:
    run_folder().append(_ATTEMPTS, [(task, failed)])


def failures() -> int:
    """The tasks whose last attempt failed, whatever `failed_when` made of that."""
    return sum(dict(run_folder().entries(_ATTEMPTS)).values())
