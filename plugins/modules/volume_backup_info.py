#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/cinder/volume_backup.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: volume_backup_info
short_description: List Cinder volume backups
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the volume backups that match all given options, from every page. M(converge.openstack.volume_backup)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the volume backups with this name or id.
    type: str
  volume:
    description: Only those of the volume with this name or id.
    type: str
  status:
    description: Only those with this status.
    type: str
"""

EXAMPLES = r"""
- name: List the volume backups
  converge.openstack.volume_backup_info:
  register: found
"""

RETURN = r"""
volume_backups:
  description: The volume backups.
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
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.cinder.volume_backup import VolumeBackup


def main() -> None:
    run_module(InfoModule(VolumeBackup))


if __name__ == "__main__":
    main()
