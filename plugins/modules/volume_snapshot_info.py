#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/cinder/volume_snapshot.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: volume_snapshot_info
short_description: List Cinder volume snapshots
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the volume snapshots that match all given options, from every page. M(converge.openstack.volume_snapshot)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the volume snapshots with this name or id.
    type: str
  volume:
    description: Only those of the volume with this name or id.
    type: str
  status:
    description: Only those with this status.
    type: str
  details:
    description: Accepted for the sake of C(openstack.cloud). The result always has all
      details.
    type: bool
"""

EXAMPLES = r"""
- name: Look up volume snapshots
  converge.openstack.volume_snapshot_info:
    volume: app-data
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.volume_snapshots | map(attribute='id') | list }}"
"""

RETURN = r"""
volume_snapshots:
  description: The volume snapshots.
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
    consumes_quota:
      description: Whether it counts against the quota.
      type: bool
    created_at:
      description: When it was created.
      type: str
    description:
      description: Its description.
      type: str
    group_snapshot_id:
      description: The group snapshot that it is a part of.
      type: str
    is_forced:
      description: Whether it was forced, if Cinder shows that.
      type: bool
    metadata:
      description: Its metadata.
      type: dict
    progress:
      description: How far its creation has come.
      type: str
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    size:
      description: The size in GB.
      type: int
    status:
      description: Its state.
      type: str
    updated_at:
      description: When it last changed.
      type: str
    user_id:
      description: The user who created it.
      type: str
    volume_id:
      description: Its volume.
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.cinder.volume_snapshot import VolumeSnapshot


def main() -> None:
    run_module(InfoModule(VolumeSnapshot))


if __name__ == "__main__":
    main()
