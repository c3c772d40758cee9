"""The fields of an image in a result. openstacksdk has one for each of the properties that are in wide use."""

from __future__ import annotations

import contextlib
from typing import Any

from ..._schema.outputs import ALWAYS_NULL, Output, common_outputs
from ..._services.kind import Obj

_TEXTS = (
    "architecture hypervisor_type instance_uuid os_distro os_version vm_mode hw_disk_bus hw_cpu_policy "
    "hw_cpu_thread_policy hw_rng_model hw_machine_type hw_scsi_model hw_video_model hw_watchdog_action "
    "os_command_line hw_vif_model vmware_adaptertype vmware_ostype os_type os_admin_user hw_qemu_guest_agent"
)
_NUMBERS = "os_shutdown_timeout hw_cpu_sockets hw_cpu_cores hw_cpu_threads hw_serial_port_count hw_video_ram"


def _property(name: str, of_type: type, key: str = "") -> Output:
    def value(image: Obj) -> Any:
        text = image["properties"].get(key or name)
        if text is not None and of_type is bool:
            return text.lower() in ("true", "yes", "on", "1")
        with contextlib.suppress(TypeError, ValueError):
            return text and of_type(text)
        return text

    return Output(name, of_type, f"Its property C({key or name}).", computed=value)


IMAGE_OUTPUTS = (
    *common_outputs("id name created_at status tags updated_at"),
    Output("checksum", str, "The MD5 hash of its data."),
    Output("container_format", str, "Its container format."),
    Output("direct_url", str, "Where its data is stored, if the cloud tells."),
    Output("disk_format", str, "Its disk format."),
    Output("file", str, "The path of its data in the API."),
    Output("filters", dict, "Always null. It is there because C(openstack.cloud) documents it."),
    Output("hash_algo", str, "The algorithm of C(hash_value).", wire="os_hash_algo"),
    Output("hash_value", str, "The hash of its data.", wire="os_hash_value"),
    Output("is_hidden", bool, "Whether lists leave it out.", wire="os_hidden"),
    Output("is_protected", bool, "Whether it is safe from deletion.", wire="protected"),
    Output("kernel_id", str, "Its kernel image."),
    Output("locations", list, "Where its data is stored, if the cloud tells."),
    Output("metadata", dict, ALWAYS_NULL),
    Output("min_disk", int, "The smallest disk that it boots from, in GB."),
    Output("min_ram", int, "The least memory that it boots with, in MB."),
    Output("owner", str, "The project that owns it."),
    Output("owner_id", str, "The same as C(owner).", wire="owner"),
    Output("project_id", str, "The same as C(owner).", wire="owner"),
    Output("properties", dict, "All its properties."),
    Output("ramdisk_id", str, "Its ramdisk image."),
    Output("schema", str, "The path of its schema in the API."),
    Output("self", str, "Its path in the API."),
    Output("size", int, "The size of its data, in bytes."),
    Output("store", str, ALWAYS_NULL),
    Output("stores", str, "The stores that hold its data, separated by commas."),
    Output("url", str, ALWAYS_NULL),
    Output("virtual_size", int, "The size of the disk in it, in bytes."),
    Output("visibility", str, "Who can see it."),
    *(_property(name, str) for name in _TEXTS.split()),
    *(_property(name, int) for name in _NUMBERS.split()),
    _property("has_auto_disk_config", str, "auto_disk_config"),
    _property("instance_type_rxtx_factor", float),
    _property("is_hw_boot_menu_enabled", bool, "hw_boot_menu"),
    _property("is_hw_vif_multiqueue_enabled", bool, "hw_vif_multiqueue_enabled"),
    _property("needs_config_drive", str, "img_config_drive"),
    _property("needs_secure_boot", str, "os_secure_boot"),
    _property("os_require_quiesce", bool),
)
