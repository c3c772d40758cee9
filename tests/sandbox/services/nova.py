"""Nova in the sandbox: its settings, and how it starts."""

from __future__ import annotations

import os
from pathlib import Path

from layout import IS_OLDER, SERVICES, Layout, Sections
from release import App, load_api, manage
from remembered_replies import read_cells_in_this_thread


def settings(layout: Layout) -> Sections:
    login = layout.service_login
    return {
        "DEFAULT": {
            "compute_driver": "guestless_servers.GuestlessDriver",
            "allow_resize_to_same_host": True,
            "sync_power_state_interval": -1,  # it starts a thread for each server, and stalls all requests
            "vif_plugging_timeout": 0,
            "vif_plugging_is_fatal": False,
            "block_device_allocate_retries_interval": 1,
        },
        "api_database": {"connection": layout.database("nova", "api"), "sqlite_synchronous": False},
        "quota": {"instances": -1, "cores": -1, "ram": -1},
        "vnc": {"enabled": False},
        "service_user": {**login, "send_service_user_token": True},
        "placement": login,
        "neutron": login,
        "cinder": {**login, "catalog_info": f"{SERVICES['cinder'][0]}::publicURL"},
    }


def start(layout: Layout, fresh: bool) -> App:
    if fresh:
        manage(layout, "nova", "api_db", "sync")
        manage(layout, "nova", "cell_v2", "map_cell0", "--database_connection", layout.database("nova", "cell0"))
        manage(layout, "nova", "cell_v2", "create_cell", "--name", "cell1")
        manage(layout, "nova", "db", "sync")
    application = load_api("nova")
    from nova import service, virt
    from nova.compute import rpcapi

    from services.nova_conditions import with_conditions

    if os.environ.get("SANDBOX_QUICK_QUERIES"):
        read_cells_in_this_thread()
    virt.__path__.append(str(Path(__file__).parents[1]))  # Nova looks for its driver only in this package
    service.Service.create(binary="nova-conductor", topic="conductor").start()
    service.Service.create(binary="nova-scheduler", topic="scheduler").start()
    second_topic = {} if IS_OLDER else {"topic_alt": rpcapi.RPC_TOPIC_ALT}
    service.Service.create(binary="nova-compute", topic=rpcapi.RPC_TOPIC, **second_topic).start()
    if fresh:
        manage(layout, "nova", "cell_v2", "discover_hosts")
    return with_conditions(application)
