#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/nova/server_metadata.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: server_metadata
short_description: Set or remove keys in the metadata of a server
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Touches only the given keys, so several plays can each keep their own on one server.
extends_documentation_fragment:
  - converge.openstack._common
attributes:
  diff_mode:
    description: Shows the changed options, before and after.
    support: full
options:
  name:
    description: The name or id of the server.
    type: str
    required: true
    aliases:
      - server
  metadata:
    description: Keys to set. Other keys stay, unless O(purge_metadata) is set. Numbers
      and booleans are stored as text. An empty value counts as omitted.
    type: raw
    required: true
    aliases:
      - meta
  purge_metadata:
    description: Remove the keys that O(metadata) does not list, except those of the service.
      It does nothing if O(metadata) is omitted.
    type: bool
    default: false
  state:
    description: Whether the keys should be there. V(absent) removes them, whatever their
      values.
    type: str
    default: present
    choices:
      - present
      - absent
"""

EXAMPLES = r"""
- name: Mark a server as being in maintenance
  converge.openstack.server_metadata:
    name: app-1
    metadata: {maintenance: true}

- name: Remove that key
  converge.openstack.server_metadata:
    name: app-1
    metadata: {maintenance: true}
    state: absent
"""

RETURN = r"""
server:
  description: The server. A dry run predicts it.
  returned: when it exists
  type: dict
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
from ..module_utils._resources.nova.server_metadata import ServerMetadata


def main() -> None:
    run_module(StateModule(ServerMetadata))


if __name__ == "__main__":
    main()
