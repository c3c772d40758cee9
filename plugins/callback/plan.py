# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
name: plan
type: aggregate
short_description: End a run with the list of OpenStack resources that it changes
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Prints one line for each resource that changes, and a total. After a dry run the total starts with C(Plan:), and
    after a real run with C(Applied:).
  - For a task with C(no_log) it shows only the action and the kind.
requirements:
  - Enable it with C(callbacks_enabled = converge.openstack.plan). For an ad-hoc command, also set
    C(bin_ansible_callbacks = true).
options:
  json_path:
    description: Also write the changes and their totals to this file, as JSON.
    type: path
    env:
      - name: CONVERGE_PLAN_JSON
    ini:
      - section: callback_converge_plan
        key: json_path
"""

import json
from collections import Counter
from typing import Any

from ansible import constants, context
from ansible.plugins.callback import CallbackBase

from ..module_utils._store.unknown import is_unknown
from ..plugin_utils import _journal

# Action: its sign, its word once applied, and its colour.
ACTIONS = {
    "create": ("+", "created", constants.COLOR_DIFF_ADD),
    "update": ("~", "updated", constants.COLOR_CHANGED),
    "replace": ("-/+", "replaced", constants.COLOR_ERROR),
    "delete": ("-", "deleted", constants.COLOR_ERROR),
}
DESTRUCTIVE = ("replace", "delete")


class CallbackModule(CallbackBase):
    CALLBACK_VERSION = 2.0
    CALLBACK_TYPE = "aggregate"
    CALLBACK_NAME = "converge.openstack.plan"
    CALLBACK_NEEDS_ENABLED = True

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._failures = 0
        self._has_seen_ours = False
        self._hidden_jobs = 0
        self._started_jobs: set[str] = set()
        self._seen_jobs: set[str] = set()
        self._reported = 0  # entries of earlier playbooks on the same command line

    def v2_runner_on_ok(self, result: Any) -> None:
        self._observe(result)

    def v2_runner_item_on_ok(self, result: Any) -> None:
        self._observe(result)

    def v2_runner_item_on_failed(self, result: Any) -> None:
        self._observe(result)

    def v2_runner_on_failed(self, result: Any, ignore_errors: bool = False) -> None:
        self._failures += not ignore_errors or _is_ours(result)
        self._observe(result)

    def v2_runner_on_unreachable(self, result: Any) -> None:
        self._failures += 1

    def v2_playbook_on_stats(self, stats: Any) -> None:
        everything = _journal.entries()
        entries, self._reported = everything[self._reported :], len(everything)
        self._display.banner("OPENSTACK")
        self._print_changes(entries)
        for dry_run in sorted({entry["dry_run"] for entry in entries} or {_is_dry_run()}):
            self._display.display(_total([entry for entry in entries if entry["dry_run"] == dry_run], dry_run))
        for gap in self._gaps():
            self._display.display(f"Incomplete: {gap}.", color=constants.COLOR_ERROR)
        if path := self.get_option("json_path"):
            self._write_json(path, everything)

    def _gaps(self) -> list[str]:
        """Why the list may lack changes."""
        failures = max(self._failures, _journal.failures())
        unseen = self._hidden_jobs + len(self._started_jobs - self._seen_jobs)
        gaps = {
            f"{failures} failed": failures,
            f"the result of {unseen} async was hidden or never fetched": unseen,
            "no task of converge.openstack ran": not self._has_seen_ours,
        }
        return [gap for gap, applies in gaps.items() if applies]

    def _print_changes(self, entries: list[dict[str, Any]]) -> None:
        width = max((len(entry["kind"]) for entry in entries), default=0)
        for entry in entries:
            action = entry["action"]
            sign, _done, colour = ACTIONS[action]
            word = action.upper() if action in DESTRUCTIVE else action
            name = "(no_log)" if entry["hidden"] else " ".join(str(entry["name"] or entry["id"]).split())
            options = f"  ({', '.join(entry['options'])})" if entry["options"] and action != "create" else ""
            failed = "  FAILED" if entry["failed"] else ""
            self._display.display(
                f"{sign:>3} {word:<7} {entry['kind']:<{width}}  {name}{options}{failed}", color=colour
            )

    def _write_json(self, path: str, entries: list[dict[str, Any]]) -> None:
        document = {
            "dry_run": _is_dry_run(),
            "complete": not self._gaps(),
            "totals": _counts(entries),
            "changes": [{**entry, "id": None if is_unknown(entry["id"]) else entry["id"]} for entry in entries],
        }
        try:
            with open(path, "w", encoding="utf-8") as file:
                json.dump(document, file, indent=2, ensure_ascii=False)
                file.write("\n")
        except OSError as error:
            self._display.error(f"Cannot write the plan to {path}: {error.strerror}.")

    def _observe(self, result: Any) -> None:
        """Async results are recorded here: their action returns before there is anything to record."""
        data = _public(result, "result")
        job = data.get("ansible_job_id")
        self._has_seen_ours |= _is_ours(result)
        if job and _is_ours(result) and not data.get("finished"):
            self._started_jobs.add(job)
        elif job and job not in self._seen_jobs and data.get("finished"):
            self._seen_jobs.add(job)
            if "changed_options" in data and "resource" in data:
                _journal.record(dict(data), dry_run=False, hidden=False)
        elif "censored" in data and "results" not in data and _is_ours(result) and _public(result, "task").async_val:
            self._hidden_jobs += bool(data.get("changed"))


def _public(result: Any, name: str) -> Any:
    """Before ansible-core 2.19, a result's attributes had only their underscore names."""
    return getattr(result, name if hasattr(result, name) else f"_{name}")


def _is_ours(result: Any) -> bool:
    return str(_public(result, "task").resolved_action).startswith("converge.openstack.")


def _is_dry_run() -> bool:
    return bool(context.CLIARGS.get("check"))


def _counts(entries: list[dict[str, Any]]) -> dict[str, int]:
    counts = Counter(entry["action"] for entry in entries if not entry["failed"])
    return {action: counts[action] for action in ACTIONS}


def _total(entries: list[dict[str, Any]], dry_run: bool) -> str:
    counts = _counts(entries).items()
    if dry_run:
        return f"Plan: {', '.join(f'{count} to {action}' for action, count in counts)}."
    return f"Applied: {', '.join(f'{count} {ACTIONS[action][1]}' for action, count in counts)}."
