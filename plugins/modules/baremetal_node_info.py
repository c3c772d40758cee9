#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/ironic/baremetal_node.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: baremetal_node_info
short_description: List Ironic bare-metal nodes
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the bare-metal nodes that match all given options, from every page. M(converge.openstack.baremetal_node)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the bare-metal nodes with this name or id.
    type: str
    aliases:
      - node
  mac:
    description: Only the node that has a port with this MAC address.
    type: str
"""

EXAMPLES = r"""
- name: Find the node that has an address
  converge.openstack.baremetal_node_info:
    cloud: system
    mac: "52:54:00:ab:cd:07"
  register: found
"""

RETURN = r"""
nodes:
  description: The bare-metal nodes.
  returned: success
  type: list
  elements: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    allocation_id:
      description: The allocation that has claimed it.
      type: str
    bios_interface:
      description: Its driver's bios interface.
      type: str
    boot_interface:
      description: Its driver's boot interface.
      type: str
    boot_mode:
      description: V(uefi) or V(bios).
      type: str
    chassis_id:
      description: Its chassis.
      type: str
    clean_step:
      description: The step of cleaning that it is at.
      type: dict
    conductor:
      description: The conductor in charge of it.
      type: str
    conductor_group:
      description: The group of that conductor.
      type: str
    console_interface:
      description: Its driver's console interface.
      type: str
    created_at:
      description: When it was created.
      type: str
    deploy_interface:
      description: Its driver's deploy interface.
      type: str
    deploy_step:
      description: The step of deployment that it is at.
      type: dict
    description:
      description: Its description.
      type: str
    disable_power_off:
      description: Whether it is never powered off.
      type: bool
    driver:
      description: Its hardware type.
      type: str
    driver_info:
      description: How Ironic reaches its controller, with the secrets masked.
      type: dict
    driver_internal_info:
      description: What its driver remembers.
      type: dict
    extra:
      description: Its own metadata.
      type: dict
    fault:
      description: The fault that has put it in maintenance.
      type: str
    firmware_interface:
      description: Its driver's firmware interface.
      type: str
    health:
      description: Its health, as its controller reports it.
      type: str
    inspect_interface:
      description: Its driver's inspect interface.
      type: str
    inspection_finished_at:
      description: When its last inspection ended.
      type: str
    inspection_started_at:
      description: When the inspection began that has not ended.
      type: str
    instance_id:
      description: The server or allocation that has it.
      type: str
    instance_info:
      description: What is deployed on it, with the secrets masked.
      type: dict
    instance_name:
      description: The name of what is deployed on it.
      type: str
    is_automated_clean_enabled:
      description: Whether it is cleaned, if it has its own setting.
      type: bool
    is_console_enabled:
      description: Whether its console is on.
      type: bool
    is_maintenance:
      description: Whether it is in maintenance.
      type: bool
    is_protected:
      description: Whether it must stay deployed.
      type: bool
    is_retired:
      description: Whether it must not become available again.
      type: bool
    is_secure_boot:
      description: Whether it boots securely.
      type: bool
    last_error:
      description: Why its last work failed.
      type: str
    lessee:
      description: The project that leases it.
      type: str
    links:
      description: Its addresses in the API.
      type: list
    maintenance_reason:
      description: Why it is in maintenance.
      type: str
    management_interface:
      description: Its driver's management interface.
      type: str
    network_data:
      description: The static network settings of its agent.
      type: dict
    network_interface:
      description: Its driver's network interface.
      type: str
    owner:
      description: The project that owns it.
      type: str
    parent_node:
      description: The node that it is a part of.
      type: str
    port_groups:
      description: The addresses of its port groups in the API.
      type: list
    ports:
      description: The addresses of its ports in the API.
      type: list
    power_interface:
      description: Its driver's power interface.
      type: str
    power_state:
      description: V(power on), V(power off), or null while Ironic does not know.
      type: str
    properties:
      description: Its hardware, such as C(cpu_arch), C(cpus), C(local_gb) and C(memory_mb).
      type: dict
    protected_reason:
      description: Why it is protected.
      type: str
    provision_state:
      description: Its state.
      type: str
    provision_updated_at:
      description: When that last changed.
      type: str
    raid_config:
      description: Its RAID volumes.
      type: dict
    raid_interface:
      description: Its driver's raid interface.
      type: str
    region:
      description: The region that it is in.
      type: str
    rescue_interface:
      description: Its driver's rescue interface.
      type: str
    reservation:
      description: The conductor that works on it just now.
      type: str
    resource_class:
      description: The class by which Nova schedules it.
      type: str
    retired_reason:
      description: Why it is retired.
      type: str
    runbook:
      description: Always null. It is there because openstacksdk has it.
      type: str
    service_step:
      description: The step of servicing that it is at.
      type: dict
    shard:
      description: Its shard.
      type: str
    states:
      description: The addresses of its states in the API.
      type: list
    storage_interface:
      description: Its driver's storage interface.
      type: str
    target_power_state:
      description: The power state that it is on its way to.
      type: str
    target_provision_state:
      description: The state that it is on its way to.
      type: str
    target_raid_config:
      description: The RAID volumes that it is to get.
      type: dict
    traits:
      description: Its traits.
      type: list
    updated_at:
      description: When it last changed.
      type: str
    uuid:
      description: The same as C(id).
      type: str
    vendor_interface:
      description: Its driver's vendor interface.
      type: str
    volume:
      description: The addresses of its volume resources in the API.
      type: list
baremetal_nodes:
  description: The same as RV(nodes).
  returned: success
  type: list
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.ironic.baremetal_node import BaremetalNode


def main() -> None:
    run_module(InfoModule(BaremetalNode))


if __name__ == "__main__":
    main()
