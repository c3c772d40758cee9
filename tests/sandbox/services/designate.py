"""Designate in the sandbox: its settings, and how it starts."""

from __future__ import annotations

from layout import Layout, Sections
from release import App, load_api, manage


def settings(layout: Layout) -> Sections:
    return {
        "DEFAULT": {"quota_zones": 10_000, "quota_zone_recordsets": 10_000, "quota_zone_records": 10_000},
        "storage:sqlalchemy": {"connection": layout.database("designate"), "sqlite_synchronous": False},
        "service:api": {"enable_host_header": True},
        "service:mdns": {"listen": f"127.0.0.1:{layout.dns_port}"},
        # mdns stands in for the name servers and keeps answering for a zone until it is deleted.
        "service:worker": {"threshold_percentage": 0, "poll_delay": 0, "poll_retry_interval": 1},
        "producer_task:increment_serial": {"interval": 1},
        "producer_task:delayed_notify": {"interval": 1},
        "producer_task:worker_periodic_recovery": {"interval": 3},  # only this ends a transfer's PENDING
    }


def start(layout: Layout, fresh: bool) -> App:
    if fresh:
        manage(layout, "designate", "database", "sync")
    from designate.central.service import Service as Central
    from designate.mdns.service import Service as Mdns
    from designate.producer.service import Service as Producer
    from designate.worker.service import Service as Worker
    from designate.worker.tasks.zone import SendNotify

    application = load_api("designate")

    # There is no name server to notify, and mdns would take the message for a secondary zone's master's.
    SendNotify.__call__ = lambda _task: True
    Central().start()
    if fresh:
        define_dns_pool(layout)
    for worker in (Mdns, Worker, Producer):
        worker().start()
    return application


def define_dns_pool(layout: Layout) -> None:
    import yaml
    from designate.manage.pool import PoolCommands

    address = {"host": "127.0.0.1", "port": layout.dns_port}
    pool = {
        "name": "default",
        "ns_records": [{"hostname": "ns1.sandbox.test.", "priority": 1}],
        "nameservers": [address],
        "targets": [{"type": "fake", "masters": [dict(address)], "options": dict(address)}],
    }
    path = layout.home("designate") / "pools.yaml"
    path.write_text(yaml.safe_dump([pool]))
    PoolCommands().update(str(path), delete=False, dry_run=False, skip_verify_drivers=True)
