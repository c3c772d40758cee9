"""Runs a task as an ordinary Ansible module."""

from __future__ import annotations

from ansible.module_utils.basic import AnsibleModule

from .._cloud.run_folder import Cache, RunFolder
from .._cloud.secrets import join_secrets, split_secrets
from .._cloud.waiting import Deadline
from .._reconcile.task import Mode, Task
from .options import RUN_OPTION, SECRETS_OPTION, argument_rules
from .run import run_task


def run_module(task: Task) -> None:
    module = AnsibleModule(**argument_rules(task), supports_check_mode=True)
    run = module.params.pop(RUN_OPTION) or {}
    params = join_secrets(module.params, module.params.pop(SECRETS_OPTION) or {})
    # `module.params` comes back in the result. With the secrets out of it, and masked in messages by `run_task`,
    # Ansible's masking could only damage results: a password "1234" would turn parts of ids into stars.
    module.params.update(split_secrets({name: module.params[name] for name in ("auth", "cloud")})[0])
    module.no_log_values.clear()

    folder = RunFolder(run["folder"]) if run.get("folder") else None
    report = (lambda line: folder.append(run["progress"], [line])) if folder else None
    deadline = Deadline(params["timeout"], report, spent=run.get("seconds_spent", 0))
    outcome = run_task(
        task, params, Mode(module.check_mode, run.get("diff", False)), folder or Cache(), deadline, run.get("notes", [])
    )
    result = outcome.result
    for warning in result.pop("warnings", ()):
        module.warn(warning)
    if outcome.new_notes:
        result[RUN_OPTION] = {"notes": outcome.new_notes}
    if result.pop("failed", False):
        module.fail_json(**result)
    module.exit_json(**result)
