#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/cinder/volume_manage.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: volume_manage
short_description: Make a volume of a disk that a back end has, or give the disk back
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. O(state=absent) removes the volume from Cinder and leaves its data on the
    back end, where most drivers have renamed the disk after the volume's id. To change
    the volume later, use M(converge.openstack.volume).
  - The tests run Cinder with a driver that stores no data, so they do not show what a
    real back end does to a disk.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name of the volume, which finds it in the project. A UUID here is
      taken for its id. With O(state=absent), an object that does not match this value
      stays.
    type: str
  id:
    description: The id, which finds the volume directly.
    type: str
  host:
    description: The back end, as C(host@backend#pool). A volume on another one is not
      the task's. Needed for creation. Used only for creation.
    type: str
  source_name:
    description: The disk's name on the back end. Used only for creation.
    type: str
  source_id:
    description: The disk's id on the back end. Used only for creation.
    type: str
  description:
    description: A description. Used only for creation. An empty value counts as omitted.
    type: str
  metadata:
    description: Its metadata. Used only for creation.
    type: dict
  bootable:
    description: Whether a server can boot from it. Used only for creation.
    type: bool
  volume_type:
    description: The name or id of the volume type. Used only for creation. An empty value
      counts as omitted.
    type: str
  availability_zone:
    description: The availability zone. Used only for creation. An empty value counts as
      omitted.
    type: str
"""

EXAMPLES = r"""
- name: Make a volume of a disk
  converge.openstack.volume_manage:
    cloud: admin
    name: legacy
    host: sandbox@disks#disks
    source_name: lun-42

- name: Give the disk back, with its data
  converge.openstack.volume_manage:
    cloud: admin
    name: legacy
    state: absent
"""

RETURN = r"""
volume:
  description: The volume. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    attachments:
      description: Its attachments, each with C(id), C(attachment_id), C(server_id), C(instance_id)
        and C(device).
      type: list
    availability_zone:
      description: Its availability zone.
      type: str
    backup_id:
      description: The backup that it was last restored from.
      type: str
    cluster_name:
      description: The cluster that serves it. For admins.
      type: str
    consistency_group_id:
      description: Its consistency group.
      type: str
    consumes_quota:
      description: Whether it counts against the quota.
      type: bool
    created_at:
      description: When it was created.
      type: str
    description:
      description: Its description.
      type: str
    encryption_key_id:
      description: Its encryption key.
      type: str
    extended_replication_status:
      description: Details of its replication.
      type: str
    group_id:
      description: Its volume group.
      type: str
    host:
      description: The back end that holds it. For admins.
      type: str
    image_id:
      description: The image that it was made from.
      type: str
    is_bootable:
      description: Whether a server can boot from it.
      type: bool
    is_encrypted:
      description: Whether it is encrypted.
      type: bool
    is_multiattach:
      description: Whether several servers can have it attached.
      type: bool
    is_read_only:
      description: Whether servers get it read-only.
      type: bool
    links:
      description: Its addresses in the API.
      type: list
    metadata:
      description: Its metadata.
      type: dict
    migration_id:
      description: Its id on the back end after a migration. For admins.
      type: str
    migration_status:
      description: The state of its migration. For admins.
      type: str
    project_id:
      description: The project that owns it.
      type: str
    provider_id:
      description: Its id on the back end. For admins.
      type: str
    region:
      description: The region that it is in.
      type: str
    replication_driver_data:
      description: The driver's data about its replication.
      type: str
    replication_status:
      description: The state of its replication.
      type: str
    scheduler_hints:
      description: Hints that the scheduler got, if Cinder shows them.
      type: dict
    service_uuid:
      description: The volume service in charge of it.
      type: str
    shared_targets:
      description: Whether it shares its iSCSI target with others.
      type: bool
    size:
      description: The size in GB.
      type: int
    snapshot_id:
      description: The snapshot that it was made from.
      type: str
    source_volume_id:
      description: The volume that it was cloned from.
      type: str
    status:
      description: Its state.
      type: str
    updated_at:
      description: When it last changed.
      type: str
    user_id:
      description: The user who created it.
      type: str
    volume_image_metadata:
      description: The properties of the image that it was made from.
      type: dict
    volume_type:
      description: The name of its type.
      type: str
    volume_type_id:
      description: The id of its type.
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
from ..module_utils._resources.cinder.volume_manage import VolumeManage


def main() -> None:
    run_module(StateModule(VolumeManage))


if __name__ == "__main__":
    main()
