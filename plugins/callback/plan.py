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
  - Prints each resource that changes, with its values before and after, each refusal, a total and the quotas.
    After a dry run the total starts with C(Plan:), and after a real run with C(Applied:). Lines with C(Incomplete:)
    say why it may lack changes.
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
  markdown_path:
    description: Also write the plan to this file, as Markdown with a picture, for a pull request's comment.
    type: path
    version_added: 1.1.0
    env:
      - name: CONVERGE_PLAN_MARKDOWN
    ini:
      - section: callback_converge_plan
        key: markdown_path
"""

from typing import Any

from ansible import constants, context
from ansible.plugins.callback import CallbackBase

from ..module_utils._entry.options import RUN_OPTION
from ..module_utils._store.unknown import for_people
from ..plugin_utils import _journal
from ..plugin_utils._arguments import plain
from ..plugin_utils._guesswork import Guesswork
from ..plugin_utils._other_collections import note_writer, resolved_action, writing_module
from ..plugin_utils._plan_report import PlanReport

COLOURS = {
    "create": constants.COLOR_DIFF_ADD,
    "update": constants.COLOR_CHANGED,
    "rebuild": constants.COLOR_ERROR,
    "replace": constants.COLOR_ERROR,
    "delete": constants.COLOR_ERROR,
}
# Besides the tasks that change the cloud, those that decide what such tasks do.
STEERING = ("set_fact", "include_tasks", "include_role", "include_vars", "add_host", "group_by", "meta")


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
        self._reported_facts = 0
        self._guesswork = Guesswork()
        self._guessing_tasks: dict[str, None] = {}
        self._unseen_tasks: set[str] = set()  # of openstack.cloud

    def set_options(self, *args: Any, **kwargs: Any) -> None:
        super().set_options(*args, **kwargs)
        self._write_unfinished()

    def v2_playbook_on_start(self, playbook: Any) -> None:
        self._write_unfinished()

    def v2_playbook_on_task_start(self, task: Any, is_conditional: bool) -> None:
        matters = _is_ours(task) or writing_module(task) or str(task.action).rpartition(".")[2] in STEERING
        loop_variable = getattr(task.loop_control, "loop_var", None) or "item"
        if matters and self._guesswork.is_guessed(task.when, task.loop, loop_variable, task.args):
            self._guessing_tasks[task.get_name()] = None

    def v2_playbook_on_handler_task_start(self, task: Any) -> None:
        self.v2_playbook_on_task_start(task, is_conditional=False)

    def v2_runner_on_ok(self, result: Any) -> None:
        self._observe(result)
        task, data = _public(result, "task"), _public(result, "result")
        if task.check_mode or not _is_ours(task):
            for variable, value in {**data.get("ansible_facts", {}), **dict.fromkeys(_registered(task), data)}.items():
                self._guesswork.learn(variable, value)

    def v2_runner_item_on_ok(self, result: Any) -> None:
        self._observe(result)

    v2_runner_item_on_failed = v2_runner_item_on_ok

    def v2_runner_on_skipped(self, result: Any) -> None:
        """Ansible skips a module that has no check mode, but the real run will not."""
        data = _public(result, "result")
        if any("skip_reason" not in item for item in data.get("results", [data])):
            self._observe_other_collection(result)

    def v2_runner_on_failed(self, result: Any, ignore_errors: bool = False) -> None:
        self._failures += not ignore_errors or _is_ours(_public(result, "task"))
        self._observe(result)

    def v2_runner_on_unreachable(self, result: Any) -> None:
        self._failures += 1

    def v2_playbook_on_stats(self, stats: Any) -> None:
        everything, facts = _journal.entries(), _journal.facts()
        gaps = self._gaps(everything, failed_hosts=len(stats.failures))
        report = PlanReport(everything[self._reported :], gaps, _is_dry_run(), facts[self._reported_facts :])
        self._reported, self._reported_facts = len(everything), len(facts)
        self._display.banner("OPENSTACK")
        for action, line in report.change_lines():
            self._display.display(line, color=COLOURS.get(action))
        for line in report.outdated_lines():
            self._display.display(line, color=constants.COLOR_WARN)
        for line in (*report.total_lines(), *report.quota_lines()):
            self._display.display(line)
        for line in report.gap_lines():
            self._display.display(line, color=constants.COLOR_ERROR)
        self._write(PlanReport(everything, gaps, _is_dry_run(), facts))

    def _gaps(self, entries: list[dict[str, Any]], failed_hosts: int) -> list[str]:
        """Why the list may lack changes."""
        failures = max(self._failures, _journal.failures(), failed_hosts)
        unseen = self._hidden_jobs + len(self._started_jobs - self._seen_jobs)
        unplanned = sum(not entry["whole"] for entry in entries)
        gaps = {
            f"{failures} failed": failures,
            f"the result of {unseen} async was hidden or never fetched": unseen,
            "no task of converge.openstack ran": not self._has_seen_ours,
            f"{len(self._unseen_tasks)} of openstack.cloud's tasks may write": self._unseen_tasks,
            f"{unplanned} could not be fully planned": unplanned,
            **dict.fromkeys(for_people(_journal.gaps()), True),
            **{
                f'"{name}" decides or calculates with a value known only after apply': True
                for name in self._guessing_tasks
            },
        }
        return [gap for gap, applies in gaps.items() if applies]

    def _write_unfinished(self) -> None:
        """So that no earlier file, and no run that was cut off, can pass for a whole plan."""
        self._write(PlanReport([], ["the run has not finished"], _is_dry_run()))

    def _write(self, report: PlanReport) -> None:
        for option, render in (("json_path", report.as_json), ("markdown_path", report.as_markdown)):
            if path := self.get_option(option):
                try:
                    with open(path, "w", encoding="utf-8") as file:
                        file.write(render())
                except OSError as error:
                    self._display.error(f"Cannot write the plan to {path}: {error.strerror}.")

    def _observe(self, result: Any) -> None:
        """Async results are recorded here: their action returns before there is anything to record."""
        task, data = _public(result, "task"), _public(result, "result")
        job = data.get("ansible_job_id")
        self._has_seen_ours |= _is_ours(task)
        self._observe_other_collection(result)
        if job and _is_ours(task) and not data.get("finished"):
            self._started_jobs.add(job)
        elif job and job not in self._seen_jobs and data.get("finished"):
            self._seen_jobs.add(job)
            _journal.record(plain(dict(data.get(RUN_OPTION, {}))))
        elif "censored" in data and "results" not in data and _is_ours(task) and task.async_val:
            self._hidden_jobs += bool(data.get("changed"))

    def _observe_other_collection(self, result: Any) -> None:
        task, data = _public(result, "task"), _public(result, "result")
        if (module := writing_module(task)) and (task.check_mode or data.get("changed")):
            self._unseen_tasks.add(task._uuid)
            if task.check_mode:
                note_writer(module, _journal.run_folder())


def _public(result: Any, name: str) -> Any:
    """Before ansible-core 2.19, a result's attributes had only their underscore names."""
    return getattr(result, name if hasattr(result, name) else f"_{name}")


def _registered(task: Any) -> list[str]:
    """From ansible-core 2.21, `register` may be a dictionary of several variables."""
    return [task.register] if isinstance(task.register, str) else list(task.register or ())


def _is_ours(task: Any) -> bool:
    return resolved_action(task).startswith("converge.openstack.")


def _is_dry_run() -> bool:
    return bool(context.CLIARGS.get("check"))
