"""A driver for Magnum whose clusters have no servers. Magnum's own package holds no driver."""

from __future__ import annotations

from typing import Any

from magnum.drivers.common.driver import Driver


class NodelessDriver(Driver):
    provides = ({"server_type": "vm", "os": "ubuntu", "coe": "kubernetes"},)

    def update_cluster_status(self, _context: Any, cluster: Any, use_admin_ctx: bool = False) -> None:
        """Magnum asks about each cluster that is in progress."""
        cluster.refresh()  # on a busy machine, an earlier round may have finished since this one began
        if not cluster.stack_id:  # the conductor is still making its records
            return
        fails = cluster.name.startswith("doomed") and cluster.status == "CREATE_IN_PROGRESS"
        cluster.status_reason = "The sandbox fails every cluster of this name" if fails else None
        for item in (*cluster.nodegroups, cluster):
            item.status = item.status.replace("IN_PROGRESS", "FAILED" if fails else "COMPLETE")
            item.save()

    def create_cluster(self, _context: Any, cluster: Any, _timeout: int) -> None:
        cluster.stack_id, cluster.api_address = cluster.uuid, "https://127.0.0.1:9"

    def _nothing(self, *_: Any, **__: Any) -> None:
        pass

    update_cluster = upgrade_cluster = resize_cluster = delete_cluster = _nothing
    create_nodegroup = update_nodegroup = delete_nodegroup = _nothing
    create_federation = update_federation = delete_federation = _nothing
