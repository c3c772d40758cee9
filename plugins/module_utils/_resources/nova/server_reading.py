"""Finds a server, and completes Nova's reply with what its options are compared with and what an export states."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING

from ..._cloud.errors import Refused
from ..._schema.fields import UNREPORTED
from ..._schema.options import Control, Values
from ..._schema.resource import Resource
from ..._services import neutron, nova
from ..._services.kind import Obj, Visibility
from ..._store.lookup import NotFound, looks_like_an_id, named
from ..._store.unknown import is_unknown
from ..neutron.port_facts import is_made_by_nova
from . import disks, held_floating_ips, interfaces, server_staleness
from . import server_fields as special
from . import server_firewall as firewall
from .floating_ips import with_floating_ips

if TYPE_CHECKING:
    from .server import Server


def enrich(server: Server, obj: Obj) -> Obj:
    obj = {**obj, nova.VOLUMES: disks.attached(server, obj)}
    volume_ids, given_volume = server.volumes.read(obj), server.wanted.get(server.boot_volume)
    if "server_groups" not in obj and not server.store.is_foreign(server.kind, obj):  # lists leave it out
        obj["server_groups"] = [group["id"] for group in _own_groups(server) if obj["id"] in group["members"]]
    obj[nova.GROUP_ID] = next(iter(obj.get("server_groups") or ()), None)
    # Nova shows no image for a server on a volume. Asking Cinder would cost a request, so assume the task's image.
    from_volume = server.wanted.get(server.image) if server.wanted.get(server.boot_from_volume) else None
    obj[server.image.wire] = obj["image"]["id"] if obj["image"] else from_volume
    obj[server.boot_volume.wire] = given_volume if given_volume in volume_ids else None
    obj[nova.CONFIRMS] = obj["status"] == "VERIFY_RESIZE" and server.wanted.get(special.ALLOW_RESTART)
    # A replacement, and the later steps of a set, count on the addresses and volumes being free.
    obj[nova.FOR_GOOD] = not server.is_absent or server.task.set_name is not None
    if (terminates := server.wanted.get(server.terminate_volume)) is not None:
        obj[server.terminate_volume.wire] = disks.boot_volume_goes(server, obj, expected=terminates)
    obj[held_floating_ips.ARE_BACK] = server._has_its_ips_back
    obj = _with_ports(server, server_staleness.enriched(server, obj))
    if server.security_groups in server.wanted and not server.is_absent:
        obj = firewall.with_ports_to_be(server, obj, server.nics)
        obj[firewall.UNLISTED_DEFAULT] = server.security_groups.unlisted_default(server, obj)
    return obj


def for_export(server: Server) -> list[Obj]:
    listed = [server.enrich(obj) for obj in server.store.list_all(server.kind, {})]
    ports = server.store.list_all(neutron.PORT, {}) if listed else []
    return [
        {
            **obj,
            nova.PORTS: interfaces.in_guest_order(obj, [port for port in ports if port["device_id"] == obj["id"]]),
            server.boot_volume.wire: disks.boot_volume_id(server, obj),
        }
        for obj in listed
    ]


def as_a_task(server: Server, values: Values, obj: Obj) -> Values:
    """Floating IPs and attachments have tasks of their own, and so have the groups of the user's ports."""
    values = {server.nics: interfaces.NONE, **values, server.auto_ip: False}
    novas = [port for port in interfaces.secured_ports(obj) if is_made_by_nova(port, obj)]
    groups = server.security_groups.portable(obj)
    values.pop(server.security_groups, None)
    if novas and groups is UNREPORTED:
        server.warn(f"The security groups of {server.kind.describe(obj)}, which differ between its ports.")
    elif novas:
        values[server.security_groups] = groups
    return values


def _with_ports(server: Server, obj: Obj) -> Obj:
    given = server.wanted.keys()
    needs_floating_ips = (
        server._has_new_floating_ip
        or server._has_its_ips_back
        or given & {server.floating_ips, server.floating_ip_pools}
    )
    if nova.PORTS in obj and is_unknown(obj.get("updated")):  # it has a planned change, which Nova cannot show
        obj = with_floating_ips(server, obj)
        return {**obj, "addresses": interfaces.addresses_of(server, obj)}
    if needs_floating_ips or server.is_absent:
        return with_floating_ips(server, obj)
    if server.allow_replace or nova.has_never_run(obj) or given & {server.nics, server.network, server.security_groups}:
        obj[nova.PORTS] = interfaces.ports_of(server, obj)
    return obj


def _own_groups(server: Server) -> list[Obj]:
    if server._groups is None:
        server._groups = []
        # Some clouds forbid this list, which matters only to a task that names a group.
        with contextlib.nullcontext() if server.server_group in server.wanted else contextlib.suppress(Refused):
            server._groups = server.store.list_all(nova.SERVER_GROUP, {})
    return server._groups


def server_name() -> Control:
    """The option of a module that acts on a server which must exist. `find_servers` looks it up."""
    return Control("The name or id of the server.", type="str", required=True, aliases=["server"])


def find_servers(resource: Resource, visibility: Visibility = Visibility.OWN) -> list[Obj]:
    kind, store, typed = resource.kind, resource.store, resource.typed_name or ""
    by_id = looks_like_an_id(kind, typed) and store.get(kind, {"id": kind.canonical_id(typed)})
    if found := [by_id] if by_id else named(store, kind, typed, {}, visibility):
        return found
    raise NotFound(f'No server "{typed}" was found.', kind, typed)
