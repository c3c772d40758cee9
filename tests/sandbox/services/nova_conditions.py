"""Conditions of a production Nova, each for the requests that name it in the header X-Sandbox-Condition.

They hold for a whole cloud otherwise, and would disturb all other tests. Nova's own code makes of them what it will.
"""

from __future__ import annotations

import threading
from typing import Any

from nova import context, objects
from nova.api.openstack.compute import servers
from nova.conductor.api import ComputeTaskAPI
from nova.db.main import api as database
from release import App

_request = threading.local()
_real_settings = servers.CONF
_target_cell = context.set_target_cell
_schedule = ComputeTaskAPI.schedule_and_build_instances


def _holds(condition: str) -> bool:
    return getattr(_request, "condition", None) == condition


class _Settings:
    """With "soft-delete", the API has `reclaim_instance_interval` set. Nothing ever reclaims such a server."""

    def __getattr__(self, name: str) -> Any:
        return 3600 if name == "reclaim_instance_interval" and _holds("soft-delete") else getattr(_real_settings, name)


def _target_broken_cell(request: Any, cell: Any) -> None:
    """With "cell-down", each query of the cell that has the servers fails."""
    _target_cell(request, cell)
    if _holds("cell-down") and cell and not cell.is_cell0():
        request.db_connection = database.create_context_manager("sqlite://")


def _schedule_unless_lost(*args: Any, **kwargs: Any) -> None:
    """With "lost-build", the conductor never hears of a new server, which stays in `scheduling`."""
    if not _holds("lost-build"):
        _schedule(*args, **kwargs)


def _register_host(host: str) -> None:
    """With the header X-Sandbox-New-Host: a compute host that has reported in once, and has been down since."""
    admin = context.get_admin_context()
    (cell,) = (cell for cell in objects.CellMappingList.get_all(admin) if not cell.is_cell0())
    objects.HostMapping(admin, host=host, cell_mapping=cell).create()
    with context.target_cell(admin, cell) as in_cell:
        fields = {"binary": "nova-compute", "topic": "compute", "report_count": 1, "forced_down": True}
        objects.Service(in_cell, host=host, **fields).create()


def with_conditions(app: App) -> App:
    servers.CONF = _Settings()
    context.set_target_cell = _target_broken_cell
    ComputeTaskAPI.schedule_and_build_instances = _schedule_unless_lost

    def conditioned(environ: dict[str, Any], start_response: App) -> Any:
        if host := environ.get("HTTP_X_SANDBOX_NEW_HOST"):
            _register_host(host)
        _request.condition = environ.get("HTTP_X_SANDBOX_CONDITION")
        return app(environ, start_response)

    return conditioned
