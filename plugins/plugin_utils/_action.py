"""What every action stub does: run its task in Ansible's worker if it can, and as an ordinary module if not."""

from __future__ import annotations

import contextlib
import gc
import multiprocessing
import os
import threading
import uuid
from collections.abc import Iterator
from typing import Any, ClassVar

from ansible.plugins.action import ActionBase
from ansible.utils.display import Display

from ..module_utils._cloud.errors import Failure
from ..module_utils._cloud.run_folder import KEY_VARIABLE, RunFolder, digest
from ..module_utils._cloud.secrets import split_secrets
from ..module_utils._cloud.waiting import PROGRESS_SECONDS, Deadline
from ..module_utils._entry.options import RUN_OPTION, SECRETS_OPTION, argument_rules, secrets_of
from ..module_utils._entry.run import failure, prepare, run_task
from ..module_utils._entry.turns import turn
from ..module_utils._modules.arguments import tidy_arguments, validated, without_unknown_values
from ..module_utils._modules.module import Mode, Module
from ..module_utils._schema.container_fields import refuse_deep_nesting
from ..module_utils._schema.options import UNKNOWN_OPTIONS, Params
from ..module_utils._store.notes import Note, Notes
from ._arguments import plain, with_cloud_parsed, without_omitted
from ._journal import record, record_attempt, record_refusal, run_folder
from ._other_collections import note_earlier_writers
from ._placement import can_run_in_worker
from ._secret_results import asks_to_show_secrets, hide, holds_a_secret, may_return_a_secret, unhide_for_a_retry
from ._stranded_defaults import refuse_stranded_defaults

RELAY_SECONDS = 0.25


def _ansible_pid() -> int | None:
    return parent.pid if (parent := multiprocessing.parent_process()) else None


def _is_orphaned() -> bool:
    """A worker has a session of its own, so it outlives a signal to Ansible's process group."""
    return _ansible_pid() not in (None, os.getppid())


@contextlib.contextmanager
def _with_environment(variables: dict[str, str]) -> Iterator[None]:
    """It is put back because the items of a loop share this process."""
    before = {name: os.environ.get(name) for name in variables}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value


class TaskAction(ActionBase):
    task: ClassVar[Module]

    _supports_async = True
    _supports_check_mode = True

    def __init_subclass__(cls) -> None:
        argument_rules(cls.task)  # an option that collides with a common one fails here, at import

    def run(self, tmp: None = None, task_vars: Params | None = None) -> Params:
        unhide_for_a_retry(self._task)
        if self._task.check_mode:
            self._task.async_val = 0  # there is nothing to wait for, and later tasks need this one's notes
        super().run(tmp, task_vars)
        # This process is forked for one task. By default it would go over all of Ansible's objects while imports run.
        gc.set_threshold(100_000)
        args: Params = {}
        try:
            refuse_deep_nesting(self._task.args)
            args = plain(self._task.args)
            if isinstance(omit := (task_vars or {}).get("omit"), str):
                args = without_omitted(args, omit)
            result = self._run(args, task_vars or {})
        except Failure as error:
            secrets = secrets_of(args, argument_rules(self.task)["argument_spec"])
            result = {"changed": False, **failure(error, secrets.mask)}
            if self._task.check_mode:
                record_refusal(result["msg"], no_log=bool(self._task.no_log))
        if result.get("failed") or self._task.until or self._task.retries:
            attempt = digest(self._task._uuid, (task_vars or {}).get("inventory_hostname"), args)
            record_attempt(attempt, failed=bool(result.get("failed")))
        if holds_a_secret(result) or asks_to_show_secrets(args):
            hide(self._task, result)
        return result

    def _run(self, args: Params, task_vars: Params) -> Params:
        environment: dict[str, Any] = {}
        self._compute_environment_string(environment)
        environment = {name: str(value) for name, value in plain(environment).items()}
        in_worker = can_run_in_worker(self, task_vars, environment)
        rules = argument_rules(self.task)
        args = with_cloud_parsed(tidy_arguments(args, rules["argument_spec"], self.task.null_is_empty))
        refuse_stranded_defaults(self._task, args, rules["argument_spec"], self._templar.template)
        folder = run_folder()
        unknown: list[str] = []
        if self._task.check_mode:
            args, unknown = without_unknown_values(args, rules["argument_spec"])
            note_earlier_writers(self._task, folder)
        with self._as_the_module_would(environment) if in_worker else contextlib.nullcontext():
            params = {**validated(args, rules), UNKNOWN_OPTIONS: unknown}
            if self._task.async_val and not self._task.no_log and may_return_a_secret(self._task.action, params):
                args["timeout"] = params["timeout"] = min(params["timeout"], self._do_without_async())
            deadline = Deadline(params["timeout"], self._report_progress, is_abandoned=_is_orphaned)
            mode = Mode(check=bool(self._task.check_mode), diff=bool(self._task.diff))
            if in_worker:
                notes = Notes.in_folder(folder)
                return run_task(self.task, params, mode, folder, deadline, notes, no_log=bool(self._task.no_log)).result
        identity = self.task.identity(prepare(self.task, params))  # refuses bad input before a module is packed for it
        # A module that cannot reach the run's folder cannot take its own turn, so it is taken here. Only the module
        # will learn the project and the region, so this turn covers them all.
        with turn(folder, None if self._module_reaches_folder else identity, [], deadline):
            return self._execute(args, params, task_vars, mode, folder, deadline)

    def _do_without_async(self) -> int:
        """A job's result is written to disk, and reaches the output past this action. Gives the job's time limit."""
        if not self._task.poll:
            raise Failure(
                "This task may return a secret, which async_status would print and which would stay in the job's file. "
                "Remove async, or set no_log: true on this task and on its async_status, and clean the job up."
            )
        seconds, self._task.async_val = self._task.async_val, 0
        return int(seconds)

    @property
    def _module_reaches_folder(self) -> bool:
        return self._connection.transport == "local" and not self._connection.become and not self._task.async_val

    def _execute(
        self, args: Params, params: Params, task_vars: Params, mode: Mode, folder: RunFolder, deadline: Deadline
    ) -> Params:
        # The secrets of these two travel apart from the rest. AnsibleModule would log the options whole, or hide them
        # whole and then mask every user and project name in the result.
        shown, secret = split_secrets({name: params[name] for name in ("auth", "cloud") if params[name] is not None})
        is_async = bool(self._task.async_val)
        shares_the_folder = self._module_reaches_folder
        progress = f"progress-{uuid.uuid4().hex}"
        run = {
            "folder": folder.path if shares_the_folder else None,
            "progress": progress,
            "diff": mode.diff,
            "notes": [] if shares_the_folder or is_async else Notes.in_folder(folder).as_json(),
            "unknown_options": params[UNKNOWN_OPTIONS],
            "no_log": bool(self._task.no_log),
            "seconds_spent": deadline.spent,
            # An async job is meant to outlive the run, and on another host the number means nothing.
            "ansible_pid": _ansible_pid() if self._connection.transport == "local" and not is_async else None,
        }
        wrap_async = is_async and not self._connection.has_native_async
        if may_return_a_secret(self._task.action, params):
            self._connection._play_context.no_log = True  # from -vvv, the ssh connection prints a module's output
        try:
            with (
                _with_environment({KEY_VARIABLE: folder.key.secret.hex()} if shares_the_folder else {}),
                self._relaying_progress(folder if shares_the_folder else None, progress, deadline),
            ):
                result = self._execute_module(
                    module_args={**args, **shown, SECRETS_OPTION: secret, RUN_OPTION: run},
                    task_vars=task_vars,
                    wrap_async=wrap_async,
                )
        finally:
            if not wrap_async:
                self._remove_tmp_path(self._connection._shell.tmpdir)
        result.pop("invocation", None)  # a task that runs in the worker has none either
        returned = plain(result.pop(RUN_OPTION, {}))
        record(returned)
        for note in returned.get("notes", ()):
            Notes.in_folder(folder).add(Note(**note))
        return result

    @contextlib.contextmanager
    def _as_the_module_would(self, environment: dict[str, str]) -> Iterator[None]:
        """Use the task's environment and the playbook's folder."""
        folder = os.getcwd()
        os.chdir(self._loader.get_basedir())
        try:
            with _with_environment(environment):
                yield
        finally:
            os.chdir(folder)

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
