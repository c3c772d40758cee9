"""The fields of a node in results."""

from __future__ import annotations

from ..._schema.outputs import ALWAYS_NULL, Output
from .shared import OUTPUTS

INTERFACES = (
    *("bios", "boot", "console", "deploy", "inspect", "management"),
    *("network", "power", "raid", "rescue", "storage", "vendor"),
)

NODE_OUTPUTS = (
    *OUTPUTS,
    *(Output(f"{name}_interface", str, f"Its driver's {name} interface.") for name in (*INTERFACES, "firmware")),
    Output("allocation_id", str, "The allocation that has claimed it.", wire="allocation_uuid"),
    Output("boot_mode", str, "V(uefi) or V(bios)."),
    Output("chassis_id", str, "Its chassis.", wire="chassis_uuid"),
    Output("clean_step", dict, "The step of cleaning that it is at."),
    Output("conductor", str, "The conductor in charge of it."),
    Output("conductor_group", str, "The group of that conductor."),
    Output("deploy_step", dict, "The step of deployment that it is at."),
    Output("description", str, "Its description."),
    Output("disable_power_off", bool, "Whether it is never powered off."),
    Output("driver", str, "Its hardware type."),
    Output("driver_info", dict, "How Ironic reaches its controller, with the secrets masked."),
    Output("driver_internal_info", dict, "What its driver remembers."),
    Output("fault", str, "The fault that has put it in maintenance."),
    Output("health", str, "Its health, as its controller reports it."),
    Output("inspection_finished_at", str, "When its last inspection ended."),
    Output("inspection_started_at", str, "When the inspection began that has not ended."),
    Output("instance_id", str, "The server or allocation that has it.", wire="instance_uuid"),
    Output("instance_info", dict, "What is deployed on it, with the secrets masked."),
    Output("instance_name", str, "The name of what is deployed on it."),
    Output(
        "is_automated_clean_enabled", bool, "Whether it is cleaned, if it has its own setting.", wire="automated_clean"
    ),
    Output("is_console_enabled", bool, "Whether its console is on.", wire="console_enabled"),
    Output("is_maintenance", bool, "Whether it is in maintenance.", wire="maintenance"),
    Output("is_protected", bool, "Whether it must stay deployed.", wire="protected"),
    Output("is_retired", bool, "Whether it must not become available again.", wire="retired"),
    Output("is_secure_boot", bool, "Whether it boots securely.", wire="secure_boot"),
    Output("last_error", str, "Why its last work failed."),
    Output("lessee", str, "The project that leases it."),
    Output("maintenance_reason", str, "Why it is in maintenance."),
    Output("network_data", dict, "The static network settings of its agent."),
    Output("owner", str, "The project that owns it."),
    Output("parent_node", str, "The node that it is a part of."),
    Output("port_groups", list, "The addresses of its port groups in the API.", wire="portgroups"),
    Output("ports", list, "The addresses of its ports in the API."),
    Output("power_state", str, "V(power on), V(power off), or null while Ironic does not know."),
    Output("properties", dict, "Its hardware, such as C(cpu_arch), C(cpus), C(local_gb) and C(memory_mb)."),
    Output("protected_reason", str, "Why it is protected."),
    Output("provision_state", str, "Its state."),
    Output("provision_updated_at", str, "When that last changed."),
    Output("raid_config", dict, "Its RAID volumes."),
    Output("reservation", str, "The conductor that works on it just now."),
    Output("resource_class", str, "The class by which Nova schedules it."),
    Output("retired_reason", str, "Why it is retired."),
    Output("runbook", str, ALWAYS_NULL),
    Output("service_step", dict, "The step of servicing that it is at."),
    Output("shard", str, "Its shard."),
    Output("states", list, "The addresses of its states in the API."),
    Output("target_power_state", str, "The power state that it is on its way to."),
    Output("target_provision_state", str, "The state that it is on its way to."),
    Output("target_raid_config", dict, "The RAID volumes that it is to get."),
    Output("traits", list, "Its traits."),
    Output("volume", list, "The addresses of its volume resources in the API."),
)
