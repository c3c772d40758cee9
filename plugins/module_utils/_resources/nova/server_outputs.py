"""The fields of a server in results and in the inventory, in the shapes that openstacksdk gives them."""

from __future__ import annotations

from ..._schema.outputs import ALWAYS_NULL, Output, common_outputs
from ..._services.kind import Obj
from ..._services.nova import LAUNCHED_AT, TASK_STATE, VOLUMES
from ..._store.unknown import UNKNOWN

HOSTNAME = "OS-EXT-SRV-ATTR:hostname"
ZONE = "OS-EXT-AZ:availability_zone"
POWER = "OS-EXT-STS:power_state"


def _flavor(server: Obj) -> Obj:
    """Since 2.47 Nova shows a copy of the flavor without its id, for which openstacksdk puts the name."""
    flavor = server["flavor"]
    name = flavor.get("original_name")
    unset = dict.fromkeys(["description", "is_disabled", "rxtx_factor", "location"])
    return {**unset, "id": name, "name": name, "is_public": True, **flavor}


def _image(server: Obj) -> Obj:
    return {**dict.fromkeys(["id", "name", "location", "properties"]), **server["image"]} if server["image"] else {}


def planned_image(image_id: str) -> Obj:
    """From API version 2.98, Nova also shows its own copy of the image's properties."""
    return {"id": image_id, "properties": UNKNOWN}


def _volumes(server: Obj) -> list[Obj]:
    unset = dict.fromkeys(["attachment_id", "bdm_id", "device", "location", "name", "tag"])
    return [{**unset, "volume_id": volume["id"], **volume} for volume in server[VOLUMES]]


def _never_shown(name: str, kind: type) -> Output:
    return Output(name, kind, ALWAYS_NULL, computed=lambda _server: None)


def _for_admins(name: str, kind: type, doc: str, wire: str = "") -> Output:
    return Output(name, kind, f"{doc} For admins.", wire=f"OS-EXT-SRV-ATTR:{wire or name}")


SERVER_OUTPUTS = (
    *common_outputs("id name description metadata status tags user_id links"),
    Output("access_ipv4", str, "An address that its owner has noted on it. Usually empty.", wire="accessIPv4"),
    Output("access_ipv6", str, "The same for IPv6.", wire="accessIPv6"),
    Output("addresses", dict, "For each network's name, a list with C(addr), C(version) and C(OS-EXT-IPS:type)."),
    Output("attached_volumes", list, "Each with C(id) and C(delete_on_termination).", wire=VOLUMES, computed=_volumes),
    Output("availability_zone", str, "Its availability zone.", wire=ZONE),
    Output("config_drive", str, "V(True) as text if it has a config drive, and else empty."),
    Output("created_at", str, "When it was created.", wire="created"),
    Output("disk_config", str, "Whether Nova resizes its partition.", wire="OS-DCF:diskConfig"),
    Output("fault", dict, "Why it is in its error state."),
    Output("flavor", dict, "The name and sizes of its flavor.", computed=_flavor),
    Output("has_config_drive", str, "The same as C(config_drive).", wire="config_drive"),
    Output("host_id", str, "The same for the project's servers on one host.", wire="hostId"),
    Output("host_status", str, "The state of its host. For admins."),
    Output("hostname", str, "The host name that the guest is told.", wire=HOSTNAME),
    Output("image", dict, "Its image, with C(id). Empty if it boots from a volume.", computed=_image),
    Output("image_id", str, "The id of that image.", computed=lambda server: _image(server).get("id")),
    Output("is_locked", bool, "Whether it is locked.", wire="locked"),
    Output("launched_at", str, "When it was last built or rebuilt.", wire=LAUNCHED_AT),
    Output("key_name", str, "The key pair that it was created with."),
    Output("locked_reason", str, "Why it is locked."),
    Output("pinned_availability_zone", str, "The zone that it must stay in."),
    Output("power_state", int, "V(1) running, V(3) paused, V(4) off, V(6) crashed or V(7) suspended.", wire=POWER),
    Output("progress", int, "How far its present task has come, in percent."),
    Output("project_id", str, "The project that owns it.", wire="tenant_id"),
    Output("scheduler_hints", dict, "The hints that it was placed with, from API version 2.100."),
    Output("security_groups", list, "The groups of its ports, each with C(name)."),
    Output("server_groups", list, "The id of its server group, if it has one."),
    Output("task_state", str, "What Nova is doing with it.", wire=TASK_STATE),
    Output("terminated_at", str, "When it was deleted.", wire="OS-SRV-USG:terminated_at"),
    Output("trusted_image_certificates", list, "The certificates that its image was checked with."),
    Output("updated_at", str, "When it last changed.", wire="updated"),
    Output("vm_state", str, "Its last stable state.", wire="OS-EXT-STS:vm_state"),
    Output("volumes", list, "The same as C(attached_volumes).", computed=_volumes),
    _for_admins("compute_host", str, "Its compute host.", "host"),
    _for_admins("hypervisor_hostname", str, "Its hypervisor."),
    _for_admins("instance_name", str, "Its name on the hypervisor."),
    _for_admins("kernel_id", str, "Its kernel image."),
    _for_admins("launch_index", int, "Its number among servers that were created together."),
    _for_admins("ramdisk_id", str, "Its RAM disk image."),
    _for_admins("reservation_id", str, "The same for servers that were created together."),
    _for_admins("root_device_name", str, "The device that it boots from."),
    *(_never_shown(name, str) for name in ("admin_password", "flavor_id", "host", "user_data")),
    *(_never_shown(name, list) for name in ("block_device_mapping", "networks", "personality")),
    *(_never_shown(name, int) for name in ("max_count", "min_count")),
)
