#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/glance/image.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: image
short_description: Manage a Glance image
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - The file is streamed, and the hash that Glance reports is checked. The next run finishes
    an upload that was cut off.
  - A file with other content takes a replacement. The new image is uploaded first, as
    C(<name> (replacement by converge.openstack\)), and gets the name once the old one
    has been deleted. If the store keeps the old one, as Ceph does while it has clones,
    that is hidden and renamed instead.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the image in its project. A UUID here is taken for
      its id. With O(state=absent), an object that does not match this value stays.
    type: str
  disk_format:
    description: The format of the data as it is sent, such as V(raw) or V(iso). An import
      may convert it to another. A new image gets V(qcow2) by default. It cannot change
      in place.
    type: str
  container_format:
    description: The format of the container. A new image gets V(bare) by default. It cannot
      change in place.
    type: str
  visibility:
    description: Who can see it. One of V(private), V(shared), V(community) and V(public).
      A new image gets V(private) by default.
    type: str
  is_public:
    description: V(true) makes it public, and V(false) makes a public one private.
    type: bool
  is_hidden:
    description: Whether lists leave it out.
    type: bool
    aliases:
      - hidden
  min_disk:
    description: The smallest disk that it boots from, in GB.
    type: int
    aliases:
      - min_disk_gb
  min_ram:
    description: The least memory that it boots with, in MB.
    type: int
    aliases:
      - min_ram_mb
  kernel:
    description: The name or id of its kernel image. V(none) clears it, and an empty value
      is refused if it would.
    type: str
  ramdisk:
    description: The name or id of its ramdisk image. V(none) clears it, and an empty value
      is refused if it would.
    type: str
  properties:
    description: Properties to set. Other keys stay, unless O(purge_properties) is set.
      Numbers and booleans are stored as text.
    type: dict
  purge_properties:
    description: Remove the keys that O(properties) does not list, except those of the
      service. It does nothing if O(properties) is omitted.
    type: bool
    default: false
  tags:
    description: The exact set of tags. An empty value clears it.
    type: list
    elements: str
  is_protected:
    description: Whether it is safe from deletion and replacement.
    type: bool
    aliases:
      - protected
  filename:
    description: The file to upload, on the host where the task runs. Other content than
      the image's takes a replacement. It may be missing only if the image exists and has
      the O(checksum).
    type: path
    aliases:
      - local_file_path
  uri:
    description: A URL from which Glance fetches the data. It counts only while the image
      has none.
    type: str
    aliases:
      - image_source_url
  volume:
    description: The name or id of a volume that Cinder copies into the image. The task
      always waits until that has begun. Used only for creation.
    type: str
  checksum:
    description: The MD5, SHA-256 or SHA-512 hash that the data must have. SHA-256 needs
      O(filename), since Glance does not compute it. Data from O(uri) cannot be verified
      if the import converts it. It cannot change in place. An empty value counts as omitted,
      but O(state=absent) refuses one. With O(state=absent), an object that does not match
      this value stays.
    type: str
  state:
    description: Whether the image should exist. V(inactive) deactivates it, and V(present)
      undoes that. V(none) clears it, and an empty value is refused if it would.
    type: str
    default: present
    choices:
      - present
      - absent
      - inactive
  keep_previous:
    description: Other content makes a new image of this name, without O(allow_replace).
      The old one stays, hidden and in no set. A task with its O(checksum) and no data
      finds it, for example to delete it.
    type: bool
    default: false
  use_import:
    description: Send O(filename) through Glance's import, which may convert it.
    type: bool
    default: false
  allow_compressed:
    description: Send a compressed disk as it is, for a ramdisk in the format V(raw) or
      for a Glance whose import unpacks it. Otherwise that is refused.
    type: bool
    default: false
  import_method:
    description: 'How Glance fetches O(uri). Only V(web-download) works: no option gives
      the source of any other.'
    type: str
    choices:
      - web-download
      - glance-download
  owner_domain:
    description: The name or id of that project's domain. For admins.
    type: str
    aliases:
      - project_domain
  owner:
    description: The name or id of the project to act in, like O(project).
    type: str
  id:
    description: The id, which finds the image directly. With O(name), it renames it. If
      no image has it, a task with O(name) and O(filename) or O(uri) creates one with this
      id.
    type: str
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Make a tiny disk to upload
  ansible.builtin.copy:
    dest: "{{ playbook_dir }}/appliance.raw"
    content: "{{ '0' * 1024 }}"
    mode: "0644"

- name: Upload it, and replace the image whenever the file changes
  converge.openstack.image:
    name: appliance
    filename: "{{ playbook_dir }}/appliance.raw"
    disk_format: raw
    properties:
      os_distro: debian
    allow_replace: true
"""

RETURN = r"""
image:
  description: The image. A dry run predicts it.
  returned: when it exists
  type: dict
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
from ..module_utils._resources.glance.image import Image


def main() -> None:
    run_module(StateModule(Image))


if __name__ == "__main__":
    main()
