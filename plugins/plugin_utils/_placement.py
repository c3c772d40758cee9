"""Decides whether a task can run in Ansible's worker and behave just as the ordinary module would."""

from __future__ import annotations

import importlib.util
import os
import sys
from typing import Any

from ansible import constants
from ansible.module_utils.parsing.convert_bool import boolean

from ..module_utils._cloud import transport
from ..module_utils._cloud.errors import Failure
from ..module_utils._cloud.profile import FOLDER_VARIABLES

# These take effect only when a process starts, or when openstacksdk is imported.
_NEEDS_A_NEW_PROCESS = ("PYTHON", "LD_", *FOLDER_VARIABLES)
# Looked up here, once in Ansible's main process, and not in each worker.
_HAS_LIBRARIES = transport.IMPORT_ERROR is None and importlib.util.find_spec("openstack") is not None


def can_run_in_worker(action: Any, task_vars: dict[str, Any], environment: dict[str, str]) -> bool:
    switch = action._templar.template(task_vars.get("converge_in_process", True))
    try:
        allowed = boolean(switch)
    except TypeError:
        raise Failure(f'The variable converge_in_process must be true or false, not "{switch}".') from None
    return (
        allowed
        and _HAS_LIBRARIES
        and sys.platform != "darwin"  # its network libraries crash in a forked process
        and action._connection.transport == "local"
        and not action._connection.become
        and not action._task.async_val
        and not any(name.startswith(_NEEDS_A_NEW_PROCESS) for name in environment)
        and _is_this_python(_chosen_interpreter(action, task_vars))
    )


def _chosen_interpreter(action: Any, task_vars: dict[str, Any]) -> str:
    delegate = action._task.delegate_to
    host_vars = task_vars.get("ansible_delegated_vars", {}).get(delegate, task_vars) if delegate else task_vars
    return str(action._templar.template(host_vars.get("ansible_python_interpreter") or constants.INTERPRETER_PYTHON))


def _is_this_python(interpreter: str) -> bool:
    if interpreter.startswith("auto"):
        return True
    # Virtual environments link to one program, so only the folder tells them apart.
    same_folder = os.path.dirname(os.path.abspath(interpreter)) == os.path.dirname(sys.executable)
    return same_folder and os.path.realpath(interpreter) == os.path.realpath(sys.executable)
