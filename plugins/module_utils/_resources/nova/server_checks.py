"""Why a server cannot be created, replaced or changed, found before the first write."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..._cloud.errors import Failure
from ..._schema.fields import Field
from ..._schema.options import is_blank
from ..._schema.plan import Action, Plan
from ..._services import cinder, glance, nova
from ..._services.kind import Obj
from ..._store.unknown import known
from ..common import refuse_unknown_zone
from ..neutron.addresses import refuse_unavailable
from . import disks, flavor_choice, interfaces, power, server_rebuild
from . import floating_ips as floating
from . import server_carrying as carrying
from . import server_fields as special
from . import server_firewall as firewall
from . import server_record as records
from . import server_replacement as replacement
from .server_creation import (
    boot_volume_for,
    expected_interfaces,
    flavor_for,
    image_for,
    interfaces_for,
    is_local,
    whole_image_for,
)
from .server_updates import flavor_after, wakes

if TYPE_CHECKING:
    from .server import Server


def check(server: Server, plan: Plan) -> None:
    if plan.live:
        _check_update(server, plan, plan.live)
    else:
        _check_creation(server, plan)
    interfaces.refuse_ports_in_use(server, _added(server, plan, server.nics))
    volumes = [*filter(None, [plan.values.get(server.boot_volume)]), *_added(server, plan, server.volumes)]
    its_own = server.volumes.read(plan.replaces) if plan.replaces else []
    disks.refuse_volumes_in_use(server, [one for one in volumes if one not in its_own])
    addresses = _added(server, plan, server.floating_ips)
    for address in addresses:
        floating.free(server, address)
    is_attaching = plan.change_of(server.nics) or plan.change_of(server.network)
    needed = len(addresses) or bool(plan.values.get(server.floating_ip_pools))
    if needed and plan.live and not is_attaching and needed > len(floating.open_ends(server, plan.live)):
        raise Failure(f"The {server.kind.describe(plan.live)} has no IPv4 address left for another floating IP.")


def foresee(server: Server, plan: Plan) -> None:
    for item in _added(server, plan, server.nics):
        if "fixed_ip" in item and (nova.ITS_PORT not in item or (plan.replaces and nova.has_never_run(plan.replaces))):
            refuse_unavailable(server, item["network_id"], [{"ip_address": item["fixed_ip"]}], None)
    if plan.live:
        return
    refuse_unknown_zone(server, server.availability_zone.key(known(plan.values.get(server.availability_zone))))
    flavor, image = flavor_for(server, plan), whole_image_for(server, plan)
    if not flavor_choice.holds(flavor, image, is_local=is_local(server, plan)):
        raise Failure(f'The flavor "{flavor["name"]}" is too small for {glance.IMAGE.describe(image)}.')


def _check_creation(server: Server, plan: Plan) -> None:
    values = plan.values
    if plan.replaces:
        power.refuse_if_locked(plan.replaces, "replace")
        had_none = records.has_user_data(plan.replaces, "")
        if had_none is False and is_blank(server.typed(server.userdata)):
            raise replacement.refusal(
                plan.replaces, "userdata is empty, as an unset variable leaves it. To remove it, give {}."
            )
        if server.userdata not in values and not (had_none or _was_made_by_this_task(server, plan.replaces, had_none)):
            lack = "Nova does not show its user data, which the new one would lack. Give userdata, or userdata: {}"
            raise replacement.refusal(plan.replaces, f"{lack} for none.")
    if not (boot_volume_for(server, plan) or image_for(server, plan)):
        raise Failure("To create the server, give image or boot_volume.")
    if values.get(server.boot_from_volume) and not values.get(server.volume_size):
        raise Failure("The option boot_from_volume needs volume_size.")
    if values.get(server.volume_size) and is_local(server, plan) and server.boot_from_volume not in values:
        raise Failure("The option volume_size needs boot_from_volume: true, or false for a disk on the host.")
    if values.get(server.volume_type) and server.boot_from_volume not in values:
        raise Failure("The option volume_type needs boot_from_volume: true.")
    if (volume := server.given(server.boot_volume)) and volume["bootable"] is False:
        raise Failure(f"The {cinder.VOLUME.describe(volume)} is not bootable.")
    if values.get(server.security_groups):
        firewall.refuse_if_none_applies(server, expected_interfaces(server, plan))
    if plan.replaces:
        _check_replacement(server, plan, plan.replaces)


def _was_made_by_this_task(server: Server, old: Obj, had_no_user_data: bool | None) -> bool:
    """As far as anything tells. Such a server is made again as the task states it."""
    return nova.has_never_run(old) and (had_no_user_data is None or server.task.set_name is not None)


def _check_replacement(server: Server, plan: Plan, old: Obj) -> None:
    """What is carried over from the old server has not been looked up, as the task's own values have."""
    values = plan.values
    replacement.refuse_wider_groups(old, are_stated=server.security_groups in server.wanted)
    replacement.refuse_unfit_flavor(server, old, flavor_for(server, plan), is_local=is_local(server, plan))
    if values.get(server.key_name) and server.key_name not in server.wanted:
        replacement.refuse_lost_key(server, old, values[server.key_name])
    if server.server_group not in values and "group" not in values.get(server.scheduler_hints, {}):
        replacement.refuse_lost_group(server, old)
    for item in (item for item in interfaces_for(server, plan) if "network_id" in item):
        replacement.refuse_unfit_interface(server, old, item)
    if image := whole_image_for(server, plan):
        server.store.await_ready(glance.IMAGE, image)
    _check_what_is_carried(server, plan, old)


def _check_what_is_carried(server: Server, plan: Plan, old: Obj) -> None:
    old_boot_volume = carrying.old_boot_volume(server, old)
    if old_boot_volume and is_local(server, plan) and server.boot_from_volume not in plan.values:
        raise replacement.refusal(old, "it boots from a volume. Give boot_volume, or boot_from_volume: true or false.")
    if at_risk := carrying.volumes_at_risk(server, old):
        name = server.lookup.label(cinder.VOLUME, at_risk[0])
        server.store.require(server.kind, "2.85", f'Saving the volume "{name}" from going with the replaced server')
    if boot_volume_for(server, plan) and plan.values.get(server.terminate_volume):
        disks.require_terminate_volume(server, old)
    for volume in filter(None, (server.lookup.by_id(cinder.VOLUME, one) for one in server.volumes.read(old))):
        if volume["id"] != old_boot_volume or volume["id"] == boot_volume_for(server, plan):
            server.store.await_ready(cinder.VOLUME, volume)
    for volume in carrying.volumes_that_go(server, old):
        for snapshot in server.lookup.listed(cinder.VOLUME_SNAPSHOT, "volume_id", volume["id"]):
            reason = f"its boot volume has the {cinder.VOLUME_SNAPSHOT.describe(snapshot)}, and so cannot go with it"
            raise replacement.refusal(old, f"{reason}. Delete that, or give terminate_volume: false.")
    kept = {item[nova.ITS_PORT]["id"] for item in interfaces_for(server, plan) if nova.ITS_PORT in item}
    for ip in (ip for ip in server._ips_to_hold if ip["port_id"] not in kept):
        raise replacement.refusal(old, f"the new one has no interface for the floating IP {ip['floating_ip_address']}.")


def _check_update(server: Server, plan: Plan, live: Obj) -> None:
    resize, status = plan.change_of(server.flavor) or plan.change_of(server.flavor_ram), live["status"]
    if plan.action is Action.REBUILD:
        server_rebuild.check(server, plan, live)
        status = "ACTIVE" if status == "ERROR" else status  # then the rebuild comes first
    if resize and not server.wanted[special.ALLOW_RESTART]:
        raise Failure(
            f'The {server.kind.describe(live)} cannot change {resize.field.name} from "{resize.before}" to '
            f'"{resize.after}" without a restart. Set allow_restart: true to resize it.'
        )
    if plan.change_of(server.terminate_volume):
        disks.require_terminate_volume(server, live)
        if plan.after(server.is_locked):
            power.refuse_if_locked(live, "change terminate_volume of")
    confirms = resize and live[nova.CONFIRMS] and resize.field.agrees(resize.after, {**live, nova.CONFIRMS: False})
    if resize and not confirms and live["image"]:
        old, new = live["flavor"]["disk"], flavor_after(server, resize, live)["disk"]
        if new < old:
            raise Failure(f"The disk of {server.kind.describe(live)} cannot shrink from {old} to {new} GB.")
    plugged, at_rest = ("ACTIVE", "SHUTOFF", "PAUSED"), (*power.ON_A_HOST, *power.SHELVED)
    allowed: dict[Field, tuple[str, ...]] = {
        server.flavor: ("ACTIVE", "SHUTOFF"),
        server.flavor_ram: ("ACTIVE", "SHUTOFF"),
        server.metadata: power.ON_A_HOST,
        server.tags: power.ON_A_HOST,
        server.nics: plugged,
        server.network: plugged,
        server.volumes: (*plugged, *power.SHELVED),
        server.power_state: at_rest,
    }
    advice = " Set power_state: running or stopped to wake it first." if status in power.WAKING else ""
    for field in (field for field in allowed if plan.change_of(field)):
        what = f"change {field.name} of"
        if field is not server.tags and plan.after(server.is_locked):
            power.refuse_if_locked(live, what)
        if not (confirms or wakes(server, live)):
            power.refuse_in_status(live, status, allowed[field], what, advice)


def _added(server: Server, plan: Plan, field: Field) -> list[Any]:
    change = plan.change_of(field)
    return [item for item in change.after if item not in (change.before or ())] if change else []
