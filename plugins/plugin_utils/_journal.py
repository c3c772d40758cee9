"""The run's record of changes, which actions write and the `plan` callback reads.

A callback cannot rely on task results: `no_log` empties them, and `changed_when` and retries rewrite them.
"""

from __future__ import annotations

import hmac
import multiprocessing
import os
import uuid
from typing import Any

from ansible import constants

from ..module_utils._cloud.run_folder import RunFolder, RunKey
from ..module_utils._entry.journal_entries import fit_to_publish, refusal_of_a_task
from ..module_utils._entry.run import FACTS, GAPS, JOURNAL

_ATTEMPTS = "attempts"
# Python makes `authkey` at random in Ansible's main process, and hands it to each worker in memory. A key that was made
# here would not be shared if a worker were the first to import this file.
_KEY = RunKey(hmac.digest(multiprocessing.current_process().authkey, b"converge.openstack", "sha256"))


def run_folder() -> RunFolder:
    """Ansible makes its local temporary folder anew for each run, and removes it at the end."""
    return RunFolder(os.path.join(constants.DEFAULT_LOCAL_TMP, "converge.openstack"), _KEY)


def record(returned: dict[str, Any]) -> None:
    """What a module has sent back, because it could not reach the run's folder."""
    run_folder().append(JOURNAL, returned.get("changes", []))
    run_folder().append(GAPS, returned.get("gaps", []))
    run_folder().append(FACTS, returned.get("facts", []))


def record_refusal(reason: str, *, no_log: bool) -> None:
    """Of a dry run's task whose input is refused before it runs."""
    entry = fit_to_publish(refusal_of_a_task(reason), no_log=no_log)
    run_folder().append(JOURNAL, [{**entry, "dry_run": True, "key": uuid.uuid4().hex}])


def entries() -> list[dict[str, Any]]:
    """The last word on each change, refusal and outdated object, in the order in which they began."""
    latest = {entry.pop("key"): entry for entry in run_folder().entries(JOURNAL)}
    return [entry for entry in latest.values() if entry["action"] != "none" or entry["outdated"] or "refused" in entry]


def facts() -> list[dict[str, Any]]:
    return run_folder().entries(FACTS)


def gaps() -> list[str]:
    return run_folder().entries(GAPS)


def record_attempt(task: str, *, failed: bool) -> None:
    run_folder().append(_ATTEMPTS, [(task, failed)])


def failures() -> int:
    """The tasks whose last attempt failed, whatever `failed_when` made of that."""
    return sum(dict(run_folder().entries(_ATTEMPTS)).values())
