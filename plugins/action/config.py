# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Keeps the result of `config` out of the output when it holds the secrets."""

from __future__ import annotations

from typing import Any

from ansible.plugins.action import ActionBase

from ..plugin_utils._secret_results import asks_to_show_secrets, hide, unhide_for_a_retry


class ActionModule(ActionBase):  # type: ignore[misc]
    _supports_check_mode = True

    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        unhide_for_a_retry(self._task)
        super().run(tmp, task_vars)
        if shows_secrets := asks_to_show_secrets(self._task.args):
            self._connection._play_context.no_log = True  # from -vvv, the ssh connection prints a module's output
        try:
            result = self._execute_module(task_vars=task_vars)
        finally:
            self._remove_tmp_path(self._connection._shell.tmpdir)
        if shows_secrets and not result.get("failed"):
            hide(self._task, result)
        return result
