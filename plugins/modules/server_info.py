#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/nova/server.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: server_info
short_description: List Nova servers
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the servers that match all given options, from every page. M(converge.openstack.server)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the servers with this name or id. A name that none has is tried as
      a pattern with C(*) and C(?).
    type: str
    aliases:
      - server
  detailed:
    description: Accepted for the sake of C(openstack.cloud). The result is always the
      same.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: List the servers
  converge.openstack.server_info:
  register: found
"""

RETURN = r"""
servers:
  description: The servers.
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
    access_ipv4:
      description: An address that its owner has noted on it. Usually empty.
      type: str
    access_ipv6:
      description: The same for IPv6.
      type: str
    addresses:
      description: For each network's name, a list with C(addr), C(version) and C(OS-EXT-IPS:type).
      type: dict
    admin_password:
      description: Always null. It is there because openstacksdk has it.
      type: str
    attached_volumes:
      description: Each with C(id) and C(delete_on_termination).
      type: list
    availability_zone:
      description: Its availability zone.
      type: str
    block_device_mapping:
      description: Always null. It is there because openstacksdk has it.
      type: list
    compute_host:
      description: Its compute host. For admins.
      type: str
    config_drive:
      description: V(True) as text if it has a config drive, and else empty.
      type: str
    created_at:
      description: When it was created.
      type: str
    description:
      description: Its description.
      type: str
    disk_config:
      description: Whether Nova resizes its partition.
      type: str
    fault:
      description: Why it is in its error state.
      type: dict
    flavor:
      description: The name and sizes of its flavor.
      type: dict
    flavor_id:
      description: Always null. It is there because openstacksdk has it.
      type: str
    has_config_drive:
      description: The same as C(config_drive).
      type: str
    host:
      description: Always null. It is there because openstacksdk has it.
      type: str
    host_id:
      description: The same for the project's servers on one host.
      type: str
    host_status:
      description: The state of its host. For admins.
      type: str
    hostname:
      description: The host name that the guest is told.
      type: str
    hypervisor_hostname:
      description: Its hypervisor. For admins.
      type: str
    image:
      description: Its image, with C(id). Empty if it boots from a volume.
      type: dict
    image_id:
      description: The id of that image.
      type: str
    instance_name:
      description: Its name on the hypervisor. For admins.
      type: str
    is_locked:
      description: Whether it is locked.
      type: bool
    kernel_id:
      description: Its kernel image. For admins.
      type: str
    key_name:
      description: The key pair that it was created with.
      type: str
    launch_index:
      description: Its number among servers that were created together. For admins.
      type: int
    launched_at:
      description: When it was last built or rebuilt.
      type: str
    links:
      description: Its addresses in the API.
      type: list
    locked_reason:
      description: Why it is locked.
      type: str
    max_count:
      description: Always null. It is there because openstacksdk has it.
      type: int
    metadata:
      description: Its metadata.
      type: dict
    min_count:
      description: Always null. It is there because openstacksdk has it.
      type: int
    networks:
      description: Always null. It is there because openstacksdk has it.
      type: list
    personality:
      description: Always null. It is there because openstacksdk has it.
      type: list
    pinned_availability_zone:
      description: The zone that it must stay in.
      type: str
    power_state:
      description: V(1) running, V(3) paused, V(4) off, V(6) crashed or V(7) suspended.
      type: int
    progress:
      description: How far its present task has come, in percent.
      type: int
    project_id:
      description: The project that owns it.
      type: str
    ramdisk_id:
      description: Its RAM disk image. For admins.
      type: str
    region:
      description: The region that it is in.
      type: str
    reservation_id:
      description: The same for servers that were created together. For admins.
      type: str
    root_device_name:
      description: The device that it boots from. For admins.
      type: str
    scheduler_hints:
      description: The hints that it was placed with, from API version 2.100.
      type: dict
    security_groups:
      description: The groups of its ports, each with C(name).
      type: list
    server_groups:
      description: The id of its server group, if it has one.
      type: list
    status:
      description: Its state.
      type: str
    tags:
      description: Its tags.
      type: list
    task_state:
      description: What Nova is doing with it.
      type: str
    terminated_at:
      description: When it was deleted.
      type: str
    trusted_image_certificates:
      description: The certificates that its image was checked with.
      type: list
    updated_at:
      description: When it last changed.
      type: str
    user_data:
      description: Always null. It is there because openstacksdk has it.
      type: str
    user_id:
      description: The user who created it.
      type: str
    vm_state:
      description: Its last stable state.
      type: str
    volumes:
      description: The same as C(attached_volumes).
      type: list
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.nova.server import Server


def main() -> None:
    run_module(InfoModule(Server))


if __name__ == "__main__":
    main()
