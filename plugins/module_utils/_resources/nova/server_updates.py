"""The steps that change a server in place. The declaration gives each to the options that it serves."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._cloud.errors import Refused
from ..._schema.plan import Change
from ..._services import nova
from ..._services.kind import Obj
from ..common import write_metadata
from . import disks, flavor_choice, interfaces, power
from . import floating_ips as floating
from . import server_fields as special

if TYPE_CHECKING:
    from .server import Server


def resize(server: Server, live: Obj, changes: list[Change]) -> Obj | None:
    store, live = server.store, made_changeable(server, live)
    if live["status"] != "VERIFY_RESIZE":
        flavor = flavor_after(server, changes[0], live)
        power.act(store, live, {"resize": {"flavorRef": flavor["id"]}})
        store.expect(server.kind, live, {"flavor": special.flavor_copy(flavor)})
        live = store.await_outcome(server.kind, live, is_current=False)
    if live["status"] == "VERIFY_RESIZE":
        power.confirm_resize(store, live, "ACTIVE" if server.power_state.read(live) == "running" else "SHUTOFF")
    return store.get(server.kind, live)


def set_metadata(server: Server, live: Obj, changes: list[Change]) -> None:
    write_metadata(server, made_changeable(server, live), changes)


def set_tags(server: Server, live: Obj, changes: list[Change]) -> None:
    server.store.call(server.kind, made_changeable(server, live), "PUT", "/tags", {"tags": changes[0].after})


def change_interfaces(server: Server, live: Obj, changes: list[Change]) -> None:
    """New ones come first, so that a refusal does not leave the server without any."""
    before, after = changes[0].before, changes[0].after
    made_changeable(server, live)
    for item in (item for item in after if item not in before):
        server.security_groups.attach_with_groups(server, live, item)
    for item in (item for item in before if item not in after):
        interfaces.detach(server, live, item[nova.ITS_PORT])


def join_network(server: Server, live: Obj, changes: list[Change]) -> None:
    server.security_groups.attach_with_groups(server, made_changeable(server, live), {"network_id": changes[0].after})


def set_terminate_volume(server: Server, live: Obj, changes: list[Change]) -> None:
    disks.set_delete_on_termination(server, live, goes=changes[0].after)


def attach_volumes(server: Server, live: Obj, changes: list[Change]) -> None:
    made_changeable(server, live)
    for volume_id in (one for one in changes[0].after if one not in changes[0].before):
        made = server.store.create(nova.ATTACHMENT, {"server_id": live["id"], "volumeId": volume_id})
        server.store.await_outcome(nova.ATTACHMENT, made, is_current=True)


def attach_floating_ips(server: Server, live: Obj, changes: list[Change]) -> None:
    for address in (one for one in changes[0].after if one not in changes[0].before):
        attached = floating.attach(server, live, floating.free(server, address))
        live = {**live, nova.IPS: [*live[nova.IPS], attached]}


def take_from_a_pool(server: Server, live: Obj, changes: list[Change]) -> None:
    for network_id in changes[0].after:
        try:
            return floating.provide(server, live, network_id, reuse=server.wanted[server.reuse_ips])
        except Refused as error:
            if error.status != 409 or network_id == changes[0].after[-1]:
                raise
    return None


def set_power_state(server: Server, live: Obj, changes: list[Change]) -> None:
    wanted, live = changes[0].after, made_changeable(server, live)
    if server.power_state.read(live) != wanted:
        action = {"running": "start", "stopped": "stop", "shelved": "shelve"}[wanted]
        power.act(server.store, live, power.TRANSITIONS[action].request)


def set_lock(server: Server, live: Obj, changes: list[Change]) -> None:
    power.set_lock(server.store, live, changes[0].after)


def flavor_after(server: Server, resize: Change, live: Obj) -> Obj:
    if resize.field is server.flavor:
        return server.flavor.find(resize.after, server)
    least_disk = max(live["flavor"]["disk"], 1) if live["image"] else 0
    return flavor_choice.smallest(server, resize.after, server.wanted.get(server.flavor_include, ""), {}, least_disk)


def wakes(server: Server, live: Obj) -> bool:
    return live["status"] in power.WAKING and server.wanted.get(server.power_state) in ("running", "stopped")


def made_changeable(server: Server, live: Obj) -> Obj:
    """Unlocking and waking come before other changes, where the task asks for them. Their opposites come last."""
    if live.get("locked") and server.wanted.get(server.is_locked) is False:
        power.set_lock(server.store, live, False)
    if wakes(server, live):
        power.act(server.store, live, power.TRANSITIONS[power.WAKING[live["status"]]].request)
        live = server.store.await_outcome(server.kind, live, is_current=False)
    return live
