#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/cinder/volume.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: volume
short_description: Manage a Cinder volume
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Creates, extends, retypes, changes and deletes a block storage volume.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the volume in its project. A UUID here is taken
      for its id. With O(state=absent), an object that does not match this value stays.
    type: str
    aliases:
      - display_name
  id:
    description: The id, which finds the volume directly. With O(name), it renames it.
    type: str
  description:
    description: A description. An empty value clears it.
    type: str
    aliases:
      - display_description
  volume_type:
    description: The name or id of the volume type. Another one retypes the volume. An
      empty value counts as omitted.
    type: str
  size:
    description: The size in GB. It only grows, also while attached. Needed for creation,
      except from a snapshot, a volume or a backup.
    type: int
  availability_zone:
    description: The availability zone. It cannot change in place. An empty value counts
      as omitted.
    type: str
  snapshot:
    description: The name or id of a volume snapshot to create it from. Used only for creation.
      An empty value counts as omitted.
    type: str
    aliases:
      - snapshot_id
  volume:
    description: The name or id of a volume to clone. Used only for creation. An empty
      value counts as omitted.
    type: str
    aliases:
      - source_vol_id
  image:
    description: The name or id of an image to create it from. Used only for creation.
      An empty value counts as omitted.
    type: str
    aliases:
      - image_id
  backup:
    description: The name or id of a volume backup to restore into it. It gets the metadata
      of the backed-up volume, but not its type. An existing volume is never overwritten.
      Used only for creation. An empty value counts as omitted. Needs Cinder API version
      3.47.
    type: str
    aliases:
      - backup_id
  consistency_group_id:
    description: The id of its consistency group. It cannot change in place. V(none) clears
      it, and an empty value is refused if it would.
    type: str
  metadata:
    description: Keys to set. Other keys stay, unless O(purge_metadata) is set. Numbers
      and booleans are stored as text.
    type: dict
  purge_metadata:
    description: Remove the keys that O(metadata) does not list, except those of the service.
      It does nothing if O(metadata) is omitted.
    type: bool
    default: false
  is_bootable:
    description: Whether a server can boot from it.
    type: bool
    aliases:
      - bootable
  is_read_only:
    description: Whether servers get it read-only. It can change only while the volume
      is not attached.
    type: bool
  is_multiattach:
    description: Whether it can be attached to several servers. This follows from the type,
      so the task only checks it.
    type: bool
  scheduler_hints:
    description: Hints for Cinder's scheduler. Used only for creation.
    type: dict
  migration_policy:
    description: Whether a retype may move the data to another back end, which is V(never)
      or V(on-demand).
    type: str
    default: never
  detach:
    description: With O(state=absent), first detach it from its servers through Nova.
    type: bool
    default: false
  cascade:
    description: With O(state=absent), delete its snapshots too.
    type: bool
    default: false
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Provide a volume
  converge.openstack.volume:
    name: db-logs
    size: 20
    metadata:
      team: shop

- name: Grow it, and move it to another type
  converge.openstack.volume:
    name: db-logs
    size: 50
    volume_type: fast

- name: Provide a boot disk
  converge.openstack.volume:
    name: db-root
    size: 10
    image: debian-12

- name: Delete a volume, even if it is attached
  converge.openstack.volume:
    name: db-logs
    state: absent
    detach: true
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
from ..module_utils._resources.cinder.volume import Volume
from ..module_utils._resources.cinder.volume_snapshot import VolumeSnapshot


def main() -> None:
    run_module(StateModule(Volume, [VolumeSnapshot]))


if __name__ == "__main__":
    main()
