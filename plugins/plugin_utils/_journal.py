"""The run's record of changes, which actions write and the `plan` callback reads.

A callback cannot rely on task results: `no_log` empties them, and `changed_when` and retries rewrite them.
"""

from __future__ import annotations

import os
from typing import Any

from ansible import constants

from ..module_utils._cloud.run_folder import RunFolder

_JOURNAL = "journal"
_ATTEMPTS = "attempts"


def run_folder() -> RunFolder:
    """Ansible makes its local temporary folder anew for each run, and removes it at the end."""
    return RunFolder(os.path.join(constants.DEFAULT_LOCAL_TMP, "converge.openstack"))


def record(result: dict[str, Any], *, dry_run: bool, hidden: bool) -> None:
    if result.get("action", "none") == "none":
        return
    resource = result["resource"]
    entry = {
        "action": result["action"],
        "kind": resource["kind"],
        "name": None if hidden else resource["name"],
        "id": None if hidden else resource["id"],
        "options": [] if hidden else result["changed_options"],
        "hidden": hidden,
        "dry_run": bool(dry_run),
        "failed": bool(result.get("failed")),
    }
    # A replacement that fails halfway has still deleted the old object.
    is_gone = any(gone["kind"] == resource["kind"] for gone in result.get("removes", ())) and entry["failed"]
    old_id = result["removes"][0]["id"] if is_gone and not hidden else None
    deletion = {**entry, "action": "delete", "id": old_id, "options": [], "failed": False}
    run_folder().append(_JOURNAL, [deletion, entry] if is_gone else [entry])


def entries() -> list[dict[str, Any]]:
    return run_folder().entries(_JOURNAL)


def record_attempt(task: str, *, failed: bool) -> None:
    run_folder().append(_ATTEMPTS, [(task, failed)])


def failures() -> int:
    """The tasks whose last attempt failed, whatever `failed_when` made of that."""
    return sum(dict(run_folder().entries(_ATTEMPTS)).values())
