#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/glance/image.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: image_info
short_description: List Glance images
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the images that match all given options, from every page. M(converge.openstack.image)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the images with this name or id. A name that none has is tried as
      a pattern with C(*) and C(?).
    type: str
    aliases:
      - image
  properties:
    description: Only those with these properties or fields.
    type: dict
"""

EXAMPLES = r"""
- name: List the images
  converge.openstack.image_info:
  register: found
"""

RETURN = r"""
images:
  description: The images.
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
    architecture:
      description: Its property C(architecture).
      type: str
    checksum:
      description: The MD5 hash of its data.
      type: str
    container_format:
      description: Its container format.
      type: str
    created_at:
      description: When it was created.
      type: str
    direct_url:
      description: Where its data is stored, if the cloud tells.
      type: str
    disk_format:
      description: Its disk format.
      type: str
    file:
      description: The path of its data in the API.
      type: str
    filters:
      description: Always null. It is there because C(openstack.cloud) documents it.
      type: dict
    has_auto_disk_config:
      description: Its property C(auto_disk_config).
      type: str
    hash_algo:
      description: The algorithm of C(hash_value).
      type: str
    hash_value:
      description: The hash of its data.
      type: str
    hw_cpu_cores:
      description: Its property C(hw_cpu_cores).
      type: int
    hw_cpu_policy:
      description: Its property C(hw_cpu_policy).
      type: str
    hw_cpu_sockets:
      description: Its property C(hw_cpu_sockets).
      type: int
    hw_cpu_thread_policy:
      description: Its property C(hw_cpu_thread_policy).
      type: str
    hw_cpu_threads:
      description: Its property C(hw_cpu_threads).
      type: int
    hw_disk_bus:
      description: Its property C(hw_disk_bus).
      type: str
    hw_machine_type:
      description: Its property C(hw_machine_type).
      type: str
    hw_qemu_guest_agent:
      description: Its property C(hw_qemu_guest_agent).
      type: str
    hw_rng_model:
      description: Its property C(hw_rng_model).
      type: str
    hw_scsi_model:
      description: Its property C(hw_scsi_model).
      type: str
    hw_serial_port_count:
      description: Its property C(hw_serial_port_count).
      type: int
    hw_video_model:
      description: Its property C(hw_video_model).
      type: str
    hw_video_ram:
      description: Its property C(hw_video_ram).
      type: int
    hw_vif_model:
      description: Its property C(hw_vif_model).
      type: str
    hw_watchdog_action:
      description: Its property C(hw_watchdog_action).
      type: str
    hypervisor_type:
      description: Its property C(hypervisor_type).
      type: str
    instance_type_rxtx_factor:
      description: Its property C(instance_type_rxtx_factor).
      type: float
    instance_uuid:
      description: Its property C(instance_uuid).
      type: str
    is_hidden:
      description: Whether lists leave it out.
      type: bool
    is_hw_boot_menu_enabled:
      description: Its property C(hw_boot_menu).
      type: bool
    is_hw_vif_multiqueue_enabled:
      description: Its property C(hw_vif_multiqueue_enabled).
      type: bool
    is_protected:
      description: Whether it is safe from deletion.
      type: bool
    kernel_id:
      description: Its kernel image.
      type: str
    locations:
      description: Where its data is stored, if the cloud tells.
      type: list
    metadata:
      description: Always null. It is there because openstacksdk has it.
      type: dict
    min_disk:
      description: The smallest disk that it boots from, in GB.
      type: int
    min_ram:
      description: The least memory that it boots with, in MB.
      type: int
    needs_config_drive:
      description: Its property C(img_config_drive).
      type: str
    needs_secure_boot:
      description: Its property C(os_secure_boot).
      type: str
    os_admin_user:
      description: Its property C(os_admin_user).
      type: str
    os_command_line:
      description: Its property C(os_command_line).
      type: str
    os_distro:
      description: Its property C(os_distro).
      type: str
    os_require_quiesce:
      description: Its property C(os_require_quiesce).
      type: bool
    os_shutdown_timeout:
      description: Its property C(os_shutdown_timeout).
      type: int
    os_type:
      description: Its property C(os_type).
      type: str
    os_version:
      description: Its property C(os_version).
      type: str
    owner:
      description: The project that owns it.
      type: str
    owner_id:
      description: The same as C(owner).
      type: str
    project_id:
      description: The same as C(owner).
      type: str
    properties:
      description: All its properties.
      type: dict
    ramdisk_id:
      description: Its ramdisk image.
      type: str
    region:
      description: The region that it is in.
      type: str
    schema:
      description: The path of its schema in the API.
      type: str
    self:
      description: Its path in the API.
      type: str
    size:
      description: The size of its data, in bytes.
      type: int
    status:
      description: Its state.
      type: str
    store:
      description: Always null. It is there because openstacksdk has it.
      type: str
    stores:
      description: The stores that hold its data, separated by commas.
      type: str
    tags:
      description: Its tags.
      type: list
    updated_at:
      description: When it last changed.
      type: str
    url:
      description: Always null. It is there because openstacksdk has it.
      type: str
    virtual_size:
      description: The size of the disk in it, in bytes.
      type: int
    visibility:
      description: Who can see it.
      type: str
    vm_mode:
      description: Its property C(vm_mode).
      type: str
    vmware_adaptertype:
      description: Its property C(vmware_adaptertype).
      type: str
    vmware_ostype:
      description: Its property C(vmware_ostype).
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.glance.image import Image


def main() -> None:
    run_module(InfoModule(Image))


if __name__ == "__main__":
    main()
