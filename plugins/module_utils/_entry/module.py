"""Runs a task as an ordinary Ansible module."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any

from ansible.module_utils.basic import AnsibleModule

from .._cloud.run_folder import KEY_VARIABLE, Cache, RunFolder, RunKey
from .._cloud.secrets import join_secrets
from .._cloud.waiting import Deadline
from .._modules.arguments import no_log_values, spellings
from .._modules.module import Mode, Module
from .._schema.options import UNKNOWN_OPTIONS
from .._store.notes import Note, Notes
from .options import RUN_OPTION, SECRETS_OPTION, argument_rules
from .run import run_task


class _Module(AnsibleModule):  # type: ignore[misc]
    """Takes out the action's private arguments before Ansible validates and logs the others."""

    run: dict[str, Any]
    connection_secrets: dict[str, Any]

    def _load_params(self) -> None:
        super()._load_params()
        self.run = self.params.pop(RUN_OPTION, {})
        self.connection_secrets = self.params.pop(SECRETS_OPTION, {})

    def log(self, msg: str, log_args: Any = None) -> None:
        """Ansible would write the arguments to the system's log, and cannot tell which of them are secret."""

    def forget_secrets(self, unlogged: Sequence[str]) -> None:
        """Drop each option that may hold a secret from `params`, which Ansible returns as `invocation`.

        `run_task` masks secrets in messages, so Ansible's own masking is turned off. It could only damage results:
        a password "1234" would turn parts of ids into stars.
        """
        for name, option in self.argument_spec.items():
            if name in ("auth", "cloud", *unlogged) or no_log_values(self.params, {name: option}):
                for spelling in spellings(name, option):
                    self.params.pop(spelling, None)
        self.no_log_values.clear()


def _has_ended(pid: int | None) -> bool:
    try:
        if pid:
            os.kill(pid, 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)  # under `become` it is another user's
    return False


def run_module(task: Module) -> None:
    module = _Module(**argument_rules(task), supports_check_mode=True)
    run, params = module.run, join_secrets(module.params, module.connection_secrets)
    module.forget_secrets(task.unlogged_options)

    key = os.environ.pop(KEY_VARIABLE, None)
    folder = RunFolder(run["folder"], RunKey(bytes.fromhex(key))) if run.get("folder") and key else None
    if run.get("folder") and not key and module.check_mode:
        module.fail_json(
            msg=f"This dry run cannot see what earlier tasks have planned: let ansible_python_interpreter pass on the "
            f"environment variable {KEY_VARIABLE}."
        )
    report = (lambda line: folder.append(run["progress"], [line])) if folder else None
    deadline = Deadline(
        params["timeout"], report, run.get("seconds_spent", 0), is_abandoned=lambda: _has_ended(run.get("ansible_pid"))
    )
    notes = Notes.in_folder(folder) if folder else Notes(Note(**note) for note in run.get("notes", ()))
    mode = Mode(module.check_mode, run.get("diff", False))
    params[UNKNOWN_OPTIONS] = run.get("unknown_options")
    done = run_task(task, params, mode, folder or Cache(), deadline, notes, no_log=run.get("no_log", False))
    result = done.result
    for warning in result.pop("warnings", ()):
        module.warn(warning)
    if not folder and (done.new_notes or done.changes or done.gaps or done.facts):
        result[RUN_OPTION] = {
            "notes": [vars(note) for note in done.new_notes],
            "changes": done.changes,
            "gaps": done.gaps,
            "facts": done.facts,
        }
    if result.pop("failed", False):
        module.fail_json(**result)
    module.exit_json(**result)
