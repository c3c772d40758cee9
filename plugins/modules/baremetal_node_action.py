#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/ironic/baremetal_node_action.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: baremetal_node_action
short_description: Deploy or undeploy a bare-metal node, power it, or put it in maintenance
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - 'For admins. Only two things erase the node''s disks, and a plan shows both as a rebuild:
    O(instance_info), which deploys a node that is not deployed, and O(state=absent), which
    undeploys one that is. A deployed node is never deployed again. If its image differs,
    the task warns of that.'
  - Power and maintenance stay as they are unless the task gives them.
  - The tests run Ironic with its fake hardware, so they do not show an image being written
    or a disk being cleaned.
extends_documentation_fragment:
  - converge.openstack._common
attributes:
  diff_mode:
    description: Shows the changed options, before and after.
    support: full
options:
  name:
    description: The name or id of the node. Always needed.
    type: str
    aliases:
      - id
      - uuid
  state:
    description: V(present) deploys it, if O(instance_info) is given. V(on) does the same,
      and powers it on. V(absent) undeploys and cleans it. V(off) only powers it off, and
      V(maintenance) only puts it in maintenance.
    type: str
    choices:
      - present
      - absent
      - maintenance
      - 'on'
      - 'off'
    default: present
  instance_info:
    description: With O(state=present) or O(state=on), what to deploy, such as C(image_source),
      C(image_checksum) and C(image_disk_format). A node that is not yet available is made
      so first.
    type: dict
  config_drive:
    description: For a deployment, a URL, a compressed ISO image in Base64, or a dictionary
      with C(user_data), C(meta_data) and C(network_data). An empty value counts as omitted.
    type: raw
  deploy:
    description: With V(false), it is neither deployed nor undeployed. With O(state=present),
      a task that asks for nothing else then powers it on.
    type: bool
    default: true
  power:
    description: V(on) or V(present) powers it on, and V(off) or V(absent) cuts its power.
      V(maintenance) stands for O(maintenance=true).
    type: str
    choices:
      - present
      - absent
      - maintenance
      - 'on'
      - 'off'
  maintenance:
    description: Whether it is in maintenance, where Ironic leaves it alone.
    type: bool
  maintenance_reason:
    description: Why. It counts only with O(maintenance=true). An empty value counts as
      omitted.
    type: str
  timeout:
    description: Seconds for the whole task.
    type: int
    default: 1800
"""

EXAMPLES = r"""
- name: Deploy a node, which erases its disks
  converge.openstack.baremetal_node_action:
    cloud: system
    name: metal-1
    instance_info:
      image_source: http://127.0.0.1/debian.qcow2

- name: Cut its power
  converge.openstack.baremetal_node_action:
    cloud: system
    name: metal-1
    power: "off"

- name: Undeploy and clean it
  converge.openstack.baremetal_node_action:
    cloud: system
    name: metal-1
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
from ..module_utils._resources.ironic.baremetal_node_action import BaremetalNodeAction
from ..module_utils._resources.ironic.baremetal_port import BaremetalPort
from ..module_utils._resources.ironic.baremetal_port_group import BaremetalPortGroup


def main() -> None:
    run_module(StateModule(BaremetalNodeAction, [BaremetalPort, BaremetalPortGroup]))


if __name__ == "__main__":
    main()
