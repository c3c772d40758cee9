"""Reads the servers of one cloud and region for the inventory. Its requests grow with pages, not with servers."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from ..module_utils._cloud.config import load_credential
from ..module_utils._cloud.connection import Connection
from ..module_utils._cloud.errors import Failure
from ..module_utils._cloud.operation import Operation
from ..module_utils._cloud.run_folder import Cache
from ..module_utils._cloud.secrets import Secrets
from ..module_utils._cloud.waiting import Deadline
from ..module_utils._resources.cinder.volume import Volume
from ..module_utils._resources.nova.server import Server
from ..module_utils._services.keystone import enter_project
from ..module_utils._services.kind import Obj, Visibility
from ..module_utils._store.live import LiveStore

# openstacksdk's names for those of Nova's filters that it renames.
_FILTER_NAMES = {
    "access_ipv4": "access_ip_v4",
    "access_ipv6": "access_ip_v6",
    "any_tags": "tags-any",
    "changes_before": "changes-before",
    "changes_since": "changes-since",
    "compute_host": "host",
    "has_config_drive": "config_drive",
    "id": "uuid",
    "ipv4_address": "ip",
    "ipv6_address": "ip6",
    "not_any_tags": "not-tags-any",
    "not_tags": "not-tags",
}
# Nova refuses an unknown filter, but by default drops these without a word for anyone except an administrator.
_ADMINS_FILTERS = {
    *("access_ip_v4", "access_ip_v6", "auto_disk_config", "description", "display_description", "display_name"),
    *("host", "image_ref", "kernel_id", "launch_index", "locked_by", "node", "ramdisk_id", "root_device_name", "uuid"),
}


def source_id(login: Obj) -> str | None:
    """Equal for two logins that see the same servers. It takes no request. None if the settings cannot be used."""
    try:
        return load_credential(login, Secrets()).source_id
    except Failure:
        return None


def read_servers(login: Obj, seconds: int, filters: Obj, *, all_projects: bool, with_volumes: bool) -> list[Obj]:
    """Each is the host variable under `server`, and under `networks` their order, which a cache may not keep."""
    secrets, deadline = Secrets(), Deadline(seconds)
    visibility = Visibility.ALL_PROJECTS if all_projects else Visibility.OWN
    parameters = {_FILTER_NAMES.get(key, key): _as_parameter(value) for key, value in filters.items()}
    try:
        operation = Operation.start(Connection(login, Cache(), deadline, secrets), deadline)
        enter_project(operation, None)
        if (ignored := _ADMINS_FILTERS & parameters.keys()) and not (all_projects or operation.login.is_admin):
            raise Failure(f"Nova ignores the filter {min(ignored)} for this login. Take it out of server_filters.")
        store = LiveStore(operation)
        presenter = Server(store)
        servers = [presenter.to_result(obj) for obj in store.list_all(Server.kind, {}, visibility, parameters)]
        volumes = _volumes_by_server(store, visibility) if with_volumes and servers else None
    except Failure as error:
        raise Failure(secrets.mask(str(error))) from None
    for server in servers:
        region = operation.connection.profile.region
        server["cloud"] = {"name": login["cloud"], **({"region": region} if region else {})}
        if volumes is not None:
            server["volumes"] = volumes[server["id"]]
    return [{"server": server, "networks": list(server["addresses"])} for server in servers]


def _as_parameter(value: Any) -> Any:
    return ",".join(map(str, value)) if isinstance(value, list) else value


def _volumes_by_server(store: LiveStore, visibility: Visibility) -> dict[str, list[Obj]]:
    presenter, volumes = Volume(store), defaultdict(list)
    for volume in store.list_all(Volume.kind, {}, visibility):
        for attachment in volume["attachments"]:
            volumes[attachment["server_id"]].append(presenter.to_result(volume))
    return volumes
