"""Magnum in the sandbox: its settings, and how it starts."""

from __future__ import annotations

import importlib
from types import SimpleNamespace

from databases import create_tables, never_reuse_ids
from layout import PACKAGED_ETC, Layout, Sections
from release import App, load_api

HANDLERS = ("indirection_api", "cluster_conductor", "conductor_listener", "ca_conductor", "nodegroup_conductor")


def settings(layout: Layout) -> Sections:
    return {
        "api": {"api_paste_config": PACKAGED_ETC / "magnum/api-paste.ini", "max_limit": 100},
        "certificates": {"cert_manager_type": "x509keypair"},
        # Its queries hold their connections until they are collected, which the sandbox puts off.
        "database": {"max_overflow": -1},
        "keystone_auth": layout.service_login,
        "quotas": {"max_clusters_per_project": 1000},
        "x509": {"rsa_key_size": 1024},  # each cluster gets four keys, which nothing uses
    }


def start(layout: Layout, fresh: bool) -> App:
    application = load_api("magnum")
    from magnum.common.rpc_service import CONF, Service
    from magnum.db.sqlalchemy import models
    from magnum.service.periodic import MagnumPeriodicTasks
    from nodeless_clusters import Driver, NodelessDriver

    if fresh:
        never_reuse_ids()
        create_tables(models.Base.metadata, layout.database("magnum"))
    Driver.load_entry_points = lambda: [(SimpleNamespace(name="nodeless"), NodelessDriver)]
    Driver.get_driver = lambda *_, **__: NodelessDriver()
    MagnumPeriodicTasks._periodic_spacing["sync_cluster_status"] = 1  # in place of 10 seconds
    MagnumPeriodicTasks._periodic_tasks[:] = [
        task for task in MagnumPeriodicTasks._periodic_tasks if task[0] == "sync_cluster_status"
    ]
    handlers = [importlib.import_module(f"magnum.conductor.handlers.{name}").Handler() for name in HANDLERS]
    conductor = Service.create(CONF.conductor.topic, "sandbox", handlers, binary="magnum-conductor")
    conductor.create_periodic_tasks()
    conductor.start()
    return application
