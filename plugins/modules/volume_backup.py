#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/cinder/volume_backup.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: volume_backup
short_description: Manage a backup of a Cinder volume
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Takes a backup once, and finds it by its name from then on. It stays when its volume
    is deleted. The option C(backup) of M(converge.openstack.volume) restores it into a
    new volume.
  - A large volume may need a longer O(timeout). A task that runs out of time leaves the
    backup running, and the next run waits for that same one.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the volume backup in its project. A UUID here is
      taken for its id. With O(state=absent), an object that does not match this value
      stays.
    type: str
    aliases:
      - display_name
  id:
    description: The id, which finds the volume backup directly. With O(name), it renames
      it.
    type: str
  volume:
    description: The name or id of the volume. Once that is deleted, omit it or give its
      id. Needed for creation. With O(state=absent), an object that does not match this
      value stays.
    type: str
  snapshot:
    description: The name or id of a snapshot of the volume, to back up in place of its
      present content. Used only for creation. An empty value counts as omitted.
    type: str
  description:
    description: A description. An empty value clears it.
    type: str
    aliases:
      - display_description
  metadata:
    description: Keys to set. Other keys stay, unless O(purge_metadata) is set. Numbers
      and booleans are stored as text. Needs Cinder API version 3.43.
    type: dict
  purge_metadata:
    description: Remove the keys that O(metadata) does not list, except those of the service.
      It does nothing if O(metadata) is omitted.
    type: bool
    default: false
  is_incremental:
    description: Whether to store only what has changed since the volume's latest backup,
      which then cannot be deleted before this one. Used only for creation.
    type: bool
    aliases:
      - incremental
  availability_zone:
    description: The availability zone of the backup service, if it is not that of the
      volume. Used only for creation. An empty value counts as omitted. Needs Cinder API
      version 3.51.
    type: str
  force:
    description: Take the backup even if the volume is attached.
    type: bool
    default: false
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Take a full backup
  converge.openstack.volume_backup:
    name: app-data-sunday
    volume: app-data
    force: true

- name: Back up what has changed since
  converge.openstack.volume_backup:
    name: app-data-monday
    volume: app-data
    is_incremental: true
    force: true

- name: Restore that into a new volume
  converge.openstack.volume:
    name: app-data-restored
    backup: app-data-monday
"""

RETURN = r"""
volume_backup:
  description: The volume backup. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    availability_zone:
      description: The availability zone of the service that keeps it.
      type: str
    container:
      description: Where the backup service keeps it.
      type: str
    created_at:
      description: When it was created.
      type: str
    data_timestamp:
      description: The moment whose data it holds. For a snapshot's, when that was taken.
      type: str
    description:
      description: Its description.
      type: str
    encryption_key_id:
      description: Its encryption key.
      type: str
    fail_reason:
      description: Why it failed.
      type: str
    force:
      description: Always null. It is there because openstacksdk has it.
      type: bool
    has_dependent_backups:
      description: Whether incremental backups build on it.
      type: bool
    is_incremental:
      description: Whether it builds on an earlier backup.
      type: bool
    links:
      description: Its addresses in the API.
      type: list
    metadata:
      description: Its metadata.
      type: dict
    object_count:
      description: The number of pieces that it is stored in.
      type: int
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    size:
      description: The size of its volume when it was taken, in GB.
      type: int
    snapshot_id:
      description: The snapshot that it was taken from.
      type: str
    status:
      description: Its state.
      type: str
    updated_at:
      description: When it last changed.
      type: str
    user_id:
      description: The user who created it. For admins.
      type: str
    volume_id:
      description: Its volume, which may no longer exist.
      type: str
    volume_name:
      description: Always null. It is there because openstacksdk has it.
      type: str
backup:
  description: The same as RV(volume_backup).
  returned: when it exists
  type: dict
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
from ..module_utils._resources.cinder.volume_backup import VolumeBackup


def main() -> None:
    run_module(StateModule(VolumeBackup, [VolumeBackup]))


if __name__ == "__main__":
    main()
