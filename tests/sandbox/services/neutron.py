"""Neutron in the sandbox: its settings, and how it starts."""

from __future__ import annotations

import os
from typing import Any

from databases import create_tables
from layout import IS_OLDER, PACKAGED_ETC, Layout, Sections
from release import App, load_api, manage


def settings(layout: Layout) -> Sections:
    login = layout.service_login
    paste = PACKAGED_ETC / "neutron/api-paste.ini"
    return {
        "DEFAULT": {
            "core_plugin": "ml2",
            "service_plugins": "router,qos,trunk,port_forwarding,segments",
            "api_paste_config": paste,
            "dns_domain": "sandbox.test.",
            "dhcp_agent_notification": False,
            "notify_nova_on_port_status_changes": False,
            "pagination_max_limit": 100,
            "agent_down_time": 2_000_000,
        },
        "ml2": {
            "type_drivers": "flat,vlan,vxlan",
            "tenant_network_types" if IS_OLDER else "project_network_types": "vxlan",
            "mechanism_drivers": "openvswitch",
            "extension_drivers": "port_security,qos,dns_domain_ports",
        },
        "ml2_type_vlan": {"network_vlan_ranges": "physnet,spare,racks:1:4094"},  # Neutron chooses numbers only on racks
        "ml2_type_vxlan": {"vni_ranges": "1:2000"},
        "nova": login,  # a server's addresses follow its ports and floating IPs only if Neutron tells Nova
        "quotas": {
            f"quota_{kind}": -1
            for kind in (
                "network",
                "subnet",
                "port",
                "router",
                "rbac_policy",
                "floatingip",
                "security_group",
                "security_group_rule",
            )
        },
    }


def start(layout: Layout, fresh: bool) -> App:
    os.environ.update(OS_NEUTRON_CONFIG_FILES="neutron.conf", ASGI_WORKERS="1")
    if fresh and layout.uses_mariadb:
        manage(layout, "neutron", "upgrade", "heads", program="neutron-db-manage")
    elif fresh:
        from neutron.db.migration.models import head

        create_tables(head.get_metadata(), layout.database("neutron"))
    application = load_api("neutron")
    from neutron import policy
    from neutron_lib import context
    from neutron_lib.callbacks import registry
    from neutron_lib.plugins import directory

    from neutron.plugins.ml2.ovo_rpc import _ObjectChangeHandler

    _ObjectChangeHandler.dispatch_event = lambda *_: None  # it reads each changed object again, for agents
    policy.init()  # or the first request loads the rules, and those that come meanwhile get 403
    # Ports bind only on a host whose switch agent has reported in.
    agent = {"agent_type": "Open vSwitch agent", "binary": "neutron-openvswitch-agent", "host": "sandbox"}
    report = {**agent, "topic": "N/A", "configurations": {"tunnel_types": ["vxlan"], "bridge_mappings": {}}}
    directory.get_plugin().create_or_update_agent(context.get_admin_context(), report)

    def report_status(*_: Any, payload: Any) -> None:
        """What a router agent would report, and openstacksdk waits for."""
        routers, admin = directory.get_plugin("L3_ROUTER_NAT"), payload.context.elevated()  # same transaction
        in_use = routers.get_floatingip(admin, payload.resource_id)["port_id"]
        routers.update_floatingip_status(admin, payload.resource_id, "ACTIVE" if in_use else "DOWN")

    for event in ("after_create", "after_update"):
        registry.subscribe(report_status, "floatingip", event)
    return application
