"""The request that boots a server, what follows it, and how a dry run predicts both."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..._cloud.errors import Failure, doing
from ..._schema.fields import Setting
from ..._schema.plan import Plan
from ..._services import glance, nova
from ..._services.kind import Obj
from ..._store.unknown import UNKNOWN, is_unknown
from . import disks, flavor_choice, interfaces, power
from . import floating_ips as floating
from . import server_carrying as carrying
from . import server_fields as special
from . import server_firewall as firewall
from . import server_inheritance as heirs
from . import server_record as records
from . import server_replacement as replacement
from . import server_staleness as staleness
from .floating_ips import with_floating_ips
from .server_outputs import HOSTNAME, planned_image

if TYPE_CHECKING:
    from .server import Server


def creation_body(server: Server, plan: Plan, body: Obj) -> Obj:
    values, old = plan.values, plan.replaces or {}
    flavor, mappings, items = flavor_for(server, plan), _mappings(server, plan), interfaces_for(server, plan)
    hints = dict(values.get(server.scheduler_hints, replacement.scheduler_hints(old)))
    if group := values.get(server.server_group):
        hints.setdefault("group", group)
    boot = {
        "flavorRef": flavor["id"],
        "imageRef": is_local(server, plan) and image_for(server, plan),
        "block_device_mapping_v2": mappings,
        "networks": list(map(interfaces.boot_request, items))
        or ("auto" if _leaves_it_to_nova(server, plan) else "none"),
        "security_groups": [{"name": group} for group in _groups_at_boot(server, plan)],
        "availability_zone": values.get(server.availability_zone),
        "config_drive": values.get(server.config_drive),
        "hostname": values.get(server.hostname),
        "scheduler_hints": hints,
    }
    plain = (server.name, server.description, server.metadata, server.tags, server.key_name, server.userdata)
    sent = {field.wire for field in server.fields if field in plain or isinstance(field, Setting)}
    body = {**body, "metadata": _with_memos(server, plan, body.get("metadata"))}
    return {
        **{key: value for key, value in body.items() if key in sent and value},
        nova.BOOT: {key: value for key, value in boot.items() if value},
    }


def predict(server: Server, obj: Obj) -> Obj:
    derived = special.derived_hostname(obj["name"])
    predicted: Obj = {HOSTNAME: derived} if derived else {}
    if (boot := obj.get(nova.BOOT)) is None or "id" in obj:
        return predicted
    group = boot.get("scheduler_hints", {}).get("group")
    return {
        **predicted,
        **power.in_status("ACTIVE"),
        "addresses": {},
        nova.PORTS: [],
        "flavor": special.flavor_copy(server.lookup.by_id(nova.FLAVOR, boot["flavorRef"]) or {}),
        "image": planned_image(boot["imageRef"]) if "imageRef" in boot else "",
        "server_groups": [group] if group else [],
        "user_id": server.store.login.user_id,
    }


def follow_creation(server: Server, plan: Plan, obj: Obj) -> Obj:
    store, values, server._groups = server.store, plan.values, None
    for port in (plan.replaces or {}).get(nova.PORTS, ()):
        interfaces.expect_detached(server, plan.replaces or {}, port)
    obj = store.expect(server.kind, obj, {"metadata": _with_memos(server, plan, obj.get("metadata"))})
    items = interfaces_for(server, plan)
    groups, sent = values.get(server.security_groups), _groups_at_boot(server, plan)
    if groups is not None and (not sent or any(firewall.has_other_groups(server, one, groups) for one in items)):
        server.waits = True  # the ports get their groups only after the build
    server.waits |= _terminates_its_volume_later(server, plan)
    interfaces.expect_attached(server, obj, lambda: expected_interfaces(server, plan), sent)
    disks.expect_attached(server, obj, _mappings(server, plan))
    by_default = server.task.waits and _is_the_first(server, plan)
    has_other_way = any(map(values.get, (server.floating_ips, server.floating_ip_pools, server.held_floating_ips)))
    if has_other_way or not values.get(server.auto_ip, by_default):
        return obj if server.waits else store.get(server.kind, obj) or obj
    obj = store.await_ready(server.kind, obj)
    server._has_new_floating_ip = True
    with doing(f"give {server.kind.describe(obj)} a floating IP"):
        floating.provide_if_routed(server, with_floating_ips(server, obj), reuse=server.wanted[server.reuse_ips])
    return obj


def flavor_for(server: Server, plan: Plan) -> Obj:
    if not (server.flavor in plan.values or server.flavor_ram in plan.values):
        raise Failure("To create the server, give flavor or flavor_ram.")
    if server.flavor_ram not in plan.values:
        return server.flavor.find(server.wanted.get(server.flavor) or plan.values[server.flavor], server)
    ram, text = plan.values[server.flavor_ram], server.wanted.get(server.flavor_include, "")
    return flavor_choice.smallest(server, ram, text, whole_image_for(server, plan), 1 if is_local(server, plan) else 0)


def is_local(server: Server, plan: Plan) -> bool:
    """Whether the root disk is on the host, and is no volume."""
    return not (boot_volume_for(server, plan) or plan.values.get(server.boot_from_volume))


def boot_volume_for(server: Server, plan: Plan) -> str | None:
    return (
        plan.values.get(server.boot_volume)
        or (plan.replaces and carrying.reused_boot_volume(server, plan.replaces))
        or None
    )


def whole_image_for(server: Server, plan: Plan) -> Obj:
    image_id = image_for(server, plan)
    return (server.lookup.by_id(glance.IMAGE, image_id) if image_id else None) or {}


def image_for(server: Server, plan: Plan) -> str | None:
    if (stated := plan.values.get(server.image)) or not plan.replaces or boot_volume_for(server, plan):
        return stated
    old = plan.replaces[server.image.wire]
    return old if old and server.lookup.by_id(glance.IMAGE, old) else None


def interfaces_for(server: Server, plan: Plan) -> list[Obj]:
    items, network_id = plan.values.get(server.nics, []), plan.values.get(server.network)
    if plan.replaces:
        if server._interface_tags is None:
            server._interface_tags = replacement.interface_tags(server, plan.replaces)
        tags = (server._interface_tags.get(item.get(nova.ITS_PORT, {}).get("id")) for item in items)
        items = [{**item, "tag": tag} if tag else item for item, tag in zip(items, tags, strict=True)]
    is_missing = network_id and all(item.get("network_id") != network_id for item in items)
    return [*items, *([{"network_id": network_id}] if is_missing else [])]


def expected_interfaces(server: Server, plan: Plan) -> list[Obj]:
    """With the one that Nova chooses if the task gives none."""
    items = interfaces_for(server, plan)
    return interfaces.chosen_by_nova(server) if not items and _leaves_it_to_nova(server, plan) else items


def _is_the_first(server: Server, plan: Plan) -> bool:
    """Whether no earlier server has shown what the task's defaults come to."""
    return not plan.replaces or (nova.has_never_run(plan.replaces) and not heirs.is_an_heir(plan.replaces))


def _leaves_it_to_nova(server: Server, plan: Plan) -> bool:
    return _is_the_first(server, plan) and server.nics not in plan.values


def _with_memos(server: Server, plan: Plan, metadata: Obj | None) -> Obj:
    metadata = records.with_record(metadata, _record(server, plan))
    if not plan.replaces or _is_the_first(server, plan):
        return metadata
    boot_volume = boot_volume_for(server, plan)
    volumes = {
        "boot_volume": boot_volume,
        "new_boot_volume": _new_boot_volume(server, plan) if plan.values.get(server.boot_from_volume) else {},
        "going": carrying.going_with_the_new(server, plan.replaces, boot_volume),
    }
    return heirs.with_inheritance(metadata, server, plan.replaces, volumes)


def _record(server: Server, plan: Plan) -> records.Record:
    """A task without user data is recorded too, so that its first user data is a change."""
    old, image_id = plan.replaces or {}, image_for(server, plan)
    if not (staleness.keeps_a_record(server) or records.record_of(old)):
        return {}
    typed = server.wanted.get(server.image) or records.recorded_image(old)[1]
    image = {records.IMAGE: records.image_memo(image_id, typed)} if image_id and typed else {}
    image |= staleness.content_record(server, image_id) if image_id else {}
    return {**image, records.USER_DATA: staleness.user_data_memo(server, plan.values[server.name])}


def _groups_at_boot(server: Server, plan: Plan) -> list[str]:
    groups = plan.values.get(server.security_groups)
    return groups if groups and firewall.can_be_sent_at_boot(server, interfaces_for(server, plan)) else []


def _terminates_its_volume_later(server: Server, plan: Plan) -> bool:
    is_asked = boot_volume_for(server, plan) and plan.values.get(server.terminate_volume)
    return bool(is_asked) and server.store.offers(server.kind, "2.85")


def _mappings(server: Server, plan: Plan) -> list[Obj]:
    """Nova deletes each volume with `delete_on_termination` if it gives a build up. So those with data get it later."""
    values, image, boot_volume = plan.values, image_for(server, plan) or UNKNOWN, boot_volume_for(server, plan)
    others = carrying.data_volumes(server, plan.replaces) if plan.replaces else []
    others = [item for item in others if item["uuid"] != boot_volume]
    taken = [boot_volume, *(item["uuid"] for item in others)]
    others += [disks.mapping("volume", one, -1) for one in values.get(server.volumes, ()) if one not in taken]
    if boot_volume:
        goes = bool(values.get(server.terminate_volume)) and not _terminates_its_volume_later(server, plan)
        return [disks.mapping("volume", boot_volume, 0, delete_on_termination=goes), *others]
    if values.get(server.boot_from_volume):
        return [disks.mapping("image", image, 0, **_new_boot_volume(server, plan)), *others]
    local = disks.mapping("image", image, 0, destination_type="local", delete_on_termination=True)
    return [local, *others] if others else []


def _new_boot_volume(server: Server, plan: Plan) -> Obj:
    """Where the task is silent, it is like the one that Nova made for the replaced server."""
    values, old = plan.values, plan.replaces
    earlier = (old and disks.own_boot_volume(server, old)) or {}
    meant = heirs.inheritance_of(old).get("new_boot_volume", {}) if old and nova.has_never_run(old) else {}
    went = meant.get("delete_on_termination", old and carrying.goes_with(old, earlier.get("id")))
    can_keep_its_type = earlier and server.store.offers(server.kind, "2.67") and not is_unknown(earlier["volume_type"])
    volume_type = values.get(server.volume_type) or (can_keep_its_type and earlier["volume_type"])
    volume_type = volume_type or meant.get("volume_type")
    return {
        "volume_size": values.get(server.volume_size),
        "delete_on_termination": bool(values.get(server.terminate_volume, went)),
        **({"volume_type": volume_type} if volume_type else {}),
    }
