#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/ironic/baremetal_node.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: baremetal_node
short_description: Manage a bare-metal node in Ironic
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. It erases the node's disks only with O(provision_state=available). To deploy
    it, power it or put it in maintenance, use M(converge.openstack.baremetal_node_action).
  - O(state=absent) removes the node's record with its ports and port groups, and leaves
    the machine as it is. It refuses a node that is deployed or that a server has claimed,
    unless O(force) is set.
  - The tests run Ironic with its fake hardware, so they do not show what a real controller
    or agent does.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the bare-metal node. A UUID here is taken for its
      id. With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds it directly. If none has it, the new one gets it.
    type: str
    aliases:
      - uuid
  driver:
    description: Its hardware type, such as V(redfish). Needed for creation.
    type: str
  driver_info:
    description: 'How Ironic reaches its controller. Other keys stay, unless O(purge_driver_info)
      is set. Keys may stand within C(power), C(deploy), C(management) and C(console).
      Passwords and keys are secrets, which Ironic never shows again: see O(update_password).'
    type: dict
  purge_driver_info:
    description: Remove the keys that O(driver_info) does not list. It does nothing if
      O(driver_info) is omitted.
    type: bool
    default: false
  update_password:
    description: When the secrets in O(driver_info) are sent. V(on_create) sends them for
      a new node, and whenever a key is added or another one changes. V(always) sends them
      on every run, which reports a change.
    type: str
    choices:
      - always
      - on_create
    default: on_create
  properties:
    description: Its hardware. Keys that are not given stay.
    type: dict
    suboptions:
      cpu_arch:
        description: The architecture of its processors, such as V(x86_64).
        type: str
      cpus:
        description: Their number.
        type: str
      memory_mb:
        description: Its memory in MB.
        type: str
        aliases:
          - ram
      local_gb:
        description: The size of its root disk in GB.
        type: str
        aliases:
          - disk_size
      capabilities:
        description: Pairs such as V(boot_mode:uefi), with commas between them.
        type: str
      root_device:
        description: The hints that choose its root disk.
        type: dict
  resource_class:
    description: The class by which Nova schedules it. V(none) clears it, and an empty
      value is refused if it would.
    type: str
  chassis_id:
    description: The id of its chassis. An empty value counts as omitted.
    type: str
    aliases:
      - chassis_uuid
  nics:
    description: 'Its network cards. Each that it lacks gets a port. Other ports stay:
      remove one with M(converge.openstack.baremetal_port).'
    type: list
    elements: dict
    suboptions:
      mac:
        description: The MAC address.
        type: str
        required: true
  provision_state:
    description: How far to take it. V(manageable) has Ironic check the controller's login.
      V(available) then has it cleaned, which erases its disks, and offers it for deployment.
      Without this, a new node stays in V(enroll). A node that has come further, such as
      a deployed one, is left there. An empty value counts as omitted.
    type: str
  force:
    description: With O(state=absent), remove its record even if it is deployed or claimed.
    type: bool
    default: false
  skip_update_of_masked_password:
    description: V(false) stands for O(update_password=always).
    type: bool
  bios_interface:
    description: The bios interface of its driver. An empty value counts as omitted.
    type: str
  boot_interface:
    description: The boot interface of its driver. An empty value counts as omitted.
    type: str
  console_interface:
    description: The console interface of its driver. An empty value counts as omitted.
    type: str
  deploy_interface:
    description: The deploy interface of its driver. An empty value counts as omitted.
    type: str
  inspect_interface:
    description: The inspect interface of its driver. An empty value counts as omitted.
    type: str
  management_interface:
    description: The management interface of its driver. An empty value counts as omitted.
    type: str
  network_interface:
    description: The network interface of its driver. An empty value counts as omitted.
    type: str
  power_interface:
    description: The power interface of its driver. An empty value counts as omitted.
    type: str
  raid_interface:
    description: The raid interface of its driver. An empty value counts as omitted.
    type: str
  rescue_interface:
    description: The rescue interface of its driver. An empty value counts as omitted.
    type: str
  storage_interface:
    description: The storage interface of its driver. An empty value counts as omitted.
    type: str
  vendor_interface:
    description: The vendor interface of its driver. An empty value counts as omitted.
    type: str
  timeout:
    description: Seconds for the whole task.
    type: int
    default: 1800
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Enrol a machine, and leave its disks as they are
  converge.openstack.baremetal_node:
    cloud: system
    name: rack1-07
    driver: fake-hardware
    driver_info:
      redfish_username: admin
      redfish_password: "{{ bmc_password | default('change me') }}"
    nics:
      - mac: "52:54:00:ab:cd:07"
    properties:
      cpu_arch: x86_64
    provision_state: manageable

- name: Remove its record
  converge.openstack.baremetal_node:
    cloud: system
    name: rack1-07
    state: absent
"""

RETURN = r"""
node:
  description: The bare-metal node. A dry run predicts it.
  returned: when it exists
  type: dict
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
action:
  description: What was done, or would be done in a dry run. One of V(create), V(update),
    V(replace), V(delete) and V(none), or for a server V(rebuild).
  returned: unless the input or the login is refused
  type: str
changed_options:
  description: The options that change.
  returned: with RV(action)
  type: list
resource:
  description: What the task is about, as C(kind), C(name) and C(id).
  returned: with RV(action)
  type: dict
removes:
  description: Further objects that go, such as the children of a deleted one, each with
    C(kind), C(name) and C(id).
  returned: when there are any
  type: list
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.state import StateModule
from ..module_utils._resources.ironic.baremetal_node import BaremetalNode
from ..module_utils._resources.ironic.baremetal_port import BaremetalPort
from ..module_utils._resources.ironic.baremetal_port_group import BaremetalPortGroup


def main() -> None:
    run_module(StateModule(BaremetalNode, [BaremetalPort, BaremetalPortGroup]))


if __name__ == "__main__":
    main()
