"""Manila in the sandbox: its settings, and how it starts."""

from __future__ import annotations

from databases import create_tables
from layout import PACKAGED_ETC, SECOND_ZONE, Layout, Sections
from release import App, load_api, manage


def settings(layout: Layout) -> Sections:
    login = layout.service_login
    paste = PACKAGED_ETC / "manila/api-paste.ini"
    share_backend = {
        "share_driver": "manila.tests.share.drivers.dummy.DummyDriver",
        "dummy_driver_default_driver_method_delay": 0,
        "dummy_driver_driver_methods_delays": "create_share:0.3,extend_share:0.3,shrink_share:0.3,delete_share:0.3",
    }
    return {
        "DEFAULT": {
            "api_paste_config": paste,
            "enabled_share_backends": "plain,remote,managed",
            "enabled_share_protocols": "NFS,CIFS",
            "default_share_type": "default",
            # A share that names no zone always lands in the first.
            "scheduler_default_weighers": "GoodnessWeigher",
            "osapi_max_limit": 100,
        },
        "quota": {"shares": -1, "snapshots": -1, "gigabytes": 100_000, "share_networks": -1},
        "plain": {
            **share_backend,
            "share_backend_name": "plain",
            "replication_domain": "sandbox",
            "driver_handles_share_servers": False,
            "goodness_function": "100",
        },
        "remote": {
            **share_backend,
            "share_backend_name": "remote",
            "replication_domain": "sandbox",
            "driver_handles_share_servers": False,
            "backend_availability_zone": SECOND_ZONE,
        },
        "managed": {
            **share_backend,
            "share_backend_name": "managed",
            "driver_handles_share_servers": True,
            "admin_network_config_group": "admin_network",
        },
        "admin_network": {
            "network_api_class": "manila.network.standalone_network_plugin.StandaloneNetworkPlugin",
            "standalone_network_plugin_gateway": "198.51.100.1",
            "standalone_network_plugin_mask": 24,
        },
        "neutron": login,
    }


def start(layout: Layout, fresh: bool) -> App:
    if fresh and layout.uses_mariadb:
        manage(layout, "manila", "db", "sync")
    elif fresh:
        from manila.db.sqlalchemy import models
        from sqlalchemy import UniqueConstraint

        models.ShareTypes.__table__.append_constraint(UniqueConstraint("name", "deleted"))  # only in the migrations
        create_tables(models.BASE.metadata, layout.database("manila"))
    application = load_api("manila")
    from manila import service
    from oslo_config import cfg
    from oslo_db.sqlalchemy import enginefacade

    if not layout.uses_mariadb:
        # SQLite has one writer, so the second transaction that deleting a share opens would wait for the first.
        enginefacade._TransactionContextManager.independent = property(lambda manager: manager)
    # The share manager and the API's token middleware each declare this option, differently.
    cfg.CONF._groups["keystone_authtoken"]._opts.pop("auth_url")
    service.Service.create(binary="manila-scheduler").start()
    for backend in service.CONF.enabled_share_backends:
        service.Service.create(host=f"sandbox@{backend}", service_name=backend, binary="manila-share").start()
    return application
