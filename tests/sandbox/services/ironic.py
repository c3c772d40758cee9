"""Ironic in the sandbox: its settings, and how it starts. Its only hardware type is one that touches nothing."""

from __future__ import annotations

import sys
from typing import Any

from databases import never_reuse_ids
from layout import Layout, Sections
from release import App

INTERFACES = ("bios", "boot", "console", "deploy", "firmware", "inspect", "management", "power", "raid", "rescue")
OPTIONAL = ("bios", "console", "inspect", "raid", "rescue", "vendor")


def settings(layout: Layout) -> Sections:
    return {
        "DEFAULT": {
            "enabled_hardware_types": "fake-hardware",
            **{f"enabled_{kind}_interfaces": "fake" for kind in INTERFACES},
            **{f"enabled_{kind}_interfaces": f"fake,no-{kind}" for kind in OPTIONAL},
            **{f"default_{kind}_interface": "fake" for kind in OPTIONAL},
            "enabled_network_interfaces": "noop",
            "rpc_transport": "oslo",
            "tempdir": layout.home("ironic"),
        },
        "api": {"max_limit": 100},
        "conductor": {
            "enable_mdns": False,
            "heartbeat_timeout": 2_000_000,
            "sync_power_state_interval": 0,  # it reads every node, and locks each for a moment
        },
        "dhcp": {"dhcp_provider": "none"},
        "nova": {"send_power_notifications": False},
        "service_catalog": layout.service_login,
    }


def start(layout: Layout, fresh: bool) -> App:
    from ironic.api import wsgi
    from ironic.conductor.rpc_service import RPCService
    from ironic.db import migration

    application = wsgi.initialize_wsgi_app(sys.argv)
    if fresh:
        never_reuse_ids()
        migration.create_schema()
    fail_where_asked()
    RPCService("sandbox", "ironic.conductor.manager", "ConductorManager").start()
    return application


def fail_where_asked() -> None:
    """`sandbox_fails` in a node's `driver_info` names the work that its hardware fails at."""
    from ironic.common.exception import IronicException
    from ironic.drivers.modules import fake

    def failing(work: str, usual: Any) -> Any:
        def attempt(interface: Any, task: Any) -> Any:
            if task.node.driver_info.get("sandbox_fails") == work:
                raise IronicException(f"The hardware fails at {work}")
            return usual(interface, task)

        return attempt

    fake.FakePower.get_power_state = failing("power", fake.FakePower.get_power_state)
    fake.FakeDeploy.prepare = failing("deploy", fake.FakeDeploy.prepare)
    fake.FakeInspect.inspect_hardware = failing("inspect", fake.FakeInspect.inspect_hardware)
