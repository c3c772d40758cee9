"""What every action stub does: run its task in Ansible's worker if it can, and as an ordinary module if not."""

from __future__ import annotations

import contextlib
import os
import threading
import uuid
from collections.abc import Iterator
from typing import Any, ClassVar

from ansible.plugins.action import ActionBase
from ansible.utils.display import Display

from ..module_utils._cloud.errors import Failure
from ..module_utils._cloud.run_folder import RunFolder, digest
from ..module_utils._cloud.secrets import Secrets, split_secrets
from ..module_utils._cloud.waiting import PROGRESS_SECONDS, Deadline
from ..module_utils._entry.options import CONNECTION, RUN_OPTION, SECRETS_OPTION, argument_rules, tidy_arguments
from ..module_utils._entry.run import Outcome, failure, prepare, run_task
from ..module_utils._reconcile.fields import Values
from ..module_utils._reconcile.live_cloud import Note
from ..module_utils._reconcile.task import Mode, Task
from ._arguments import plain, validated, with_cloud_parsed
from ._journal import record, record_attempt, run_folder
from ._placement import can_run_in_worker

NOTES = "notes"
RELAY_SECONDS = 0.25


class TaskAction(ActionBase):
    task: ClassVar[Task]

    _supports_async = True
    _supports_check_mode = True

    def run(self, tmp: None = None, task_vars: Values | None = None) -> Values:
        if self._task.check_mode:
            self._task.async_val = 0  # there is nothing to wait for, and later tasks need this one's notes
        super().run(tmp, task_vars)
        args = plain(self._task.args)
        secrets = Secrets()
        secrets.learn([args.get("auth"), args.get("cloud")])
        try:
            result = self._run(args, task_vars or {})
        except Failure as error:
            result = {"changed": False, **failure(error, secrets.mask)}
        record(result, dry_run=self._task.check_mode, hidden=bool(self._task.no_log))
        if result.get("failed") or self._task.until or self._task.retries:
            attempt = digest(self._task._uuid, (task_vars or {}).get("inventory_hostname"), args)
            record_attempt(attempt, failed=bool(result.get("failed")))
        return result

    def _run(self, args: Values, task_vars: Values) -> Values:
        environment: dict[str, Any] = {}
        self._compute_environment_string(environment)
        environment = {name: str(value) for name, value in plain(environment).items()}
        in_worker = can_run_in_worker(self, task_vars, environment)
        rules = argument_rules(self.task)
        args = with_cloud_parsed(tidy_arguments(args, rules["argument_spec"]))
        folder = run_folder()
        with self._as_the_module_would(environment) if in_worker else contextlib.nullcontext():
            params = validated(args, rules)
            deadline = Deadline(params["timeout"], self._report_progress)
            with _turn(folder, prepare(self.task, params), params, environment, deadline):
                mode = Mode(check=bool(self._task.check_mode), diff=bool(self._task.diff))
                notes = [] if self._task.async_val else folder.entries(NOTES)
                if in_worker:
                    outcome = run_task(self.task, params, mode, folder, deadline, notes)
                else:
                    outcome = self._execute(args, params, task_vars, mode, folder, deadline, notes)
                folder.append(NOTES, outcome.new_notes)
        return outcome.result

    def _execute(
        self, args: Values, params: Values, task_vars: Values, mode: Mode, folder: RunFolder, deadline: Deadline,
        notes: list[Note],
    ) -> Outcome:  # fmt: skip
        # AnsibleModule masks an option whole or not at all, and a user or project name is no secret.
        shown, secret = split_secrets({name: params[name] for name in ("auth", "cloud") if params[name] is not None})
        is_async = bool(self._task.async_val)
        shares_the_folder = self._connection.transport == "local" and not self._connection.become and not is_async
        progress = f"progress-{uuid.uuid4().hex}"
        run = {
            "folder": folder.path if shares_the_folder else None,
            "progress": progress,
            "diff": mode.diff,
            "notes": notes,
            "seconds_spent": deadline.spent,
        }
        wrap_async = is_async and not self._connection.has_native_async
        try:
            with self._relaying_progress(folder if shares_the_folder else None, progress, deadline):
                result = self._execute_module(
                    module_args={**args, **shown, SECRETS_OPTION: secret, RUN_OPTION: run},
                    task_vars=task_vars,
                    wrap_async=wrap_async,
                )
        finally:
            if not wrap_async:
                self._remove_tmp_path(self._connection._shell.tmpdir)
        result.pop("invocation", None)  # the worker has none, and it would repeat the notes
        return Outcome(result, plain(result.pop(RUN_OPTION, {})).get("notes", []))

    @contextlib.contextmanager
    def _as_the_module_would(self, environment: dict[str, str]) -> Iterator[None]:
        """Use the task's environment and the playbook's folder. The items of a loop share this process."""
        before, folder = {name: os.environ.get(name) for name in environment}, os.getcwd()
        os.environ.update(environment)
        os.chdir(self._loader.get_basedir())
        try:
            yield
        finally:
            os.chdir(folder)
            for name, value in before.items():
                if value is None:
                    del os.environ[name]
                else:
                    os.environ[name] = value

    @contextlib.contextmanager
    def _relaying_progress(self, folder: RunFolder | None, name: str, deadline: Deadline) -> Iterator[None]:
        """A module has no channel to the controller while it runs, except the run's folder if it can reach that."""
        ended = threading.Event()

        def relay() -> None:
            shown = 0
            while not ended.wait(RELAY_SECONDS if folder else PROGRESS_SECONDS):
                lines = folder.entries(name)[shown:] if folder else [f"Still running, {deadline.spent:.0f} s so far"]
                shown += len(lines)
                for line in lines:
                    self._report_progress(line)

        thread = threading.Thread(target=relay, daemon=True)
        thread.start()
        try:
            yield
        finally:
            ended.set()
            thread.join()

    def _report_progress(self, line: str) -> None:
        # Standard output belongs to the callback, which may be writing JSON.
        Display().display("Still waiting (the task has no_log)" if self._task.no_log else line, stderr=True)


def _turn(
    folder: RunFolder, identity: object, params: Values, environment: dict[str, str], deadline: Deadline
) -> contextlib.AbstractContextManager[None]:
    """Forks that may ask for the same object take turns, so that it is created once."""
    if identity is None:
        return contextlib.nullcontext()
    where = [params[name] for name in CONNECTION], {k: v for k, v in environment.items() if k.startswith("OS_")}
    return folder.lock(f"turn-{digest(identity, where)}", deadline, "another host's task on the same object")
