#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/cinder/volume_snapshot.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: volume_snapshot
short_description: Manage a snapshot of a Cinder volume
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Takes a snapshot once, and finds it by its name from then on.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the volume snapshot in its project. A UUID here
      is taken for its id. With O(state=absent), an object that does not match this value
      stays.
    type: str
    aliases:
      - display_name
  id:
    description: The id, which finds the volume snapshot directly. With O(name), it renames
      it.
    type: str
  volume:
    description: The name or id of the volume. Needed for creation. With O(state=absent),
      an object that does not match this value stays.
    type: str
  description:
    description: A description. An empty value clears it.
    type: str
    aliases:
      - display_description
  metadata:
    description: Keys to set. Other keys stay, unless O(purge_metadata) is set. Numbers
      and booleans are stored as text.
    type: dict
  purge_metadata:
    description: Remove the keys that O(metadata) does not list, except those of the service.
      It does nothing if O(metadata) is omitted.
    type: bool
    default: false
  force:
    description: Take the snapshot even if the volume is attached. From Cinder API version
      3.66 that is always allowed.
    type: bool
    default: false
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Keep the volume as it is before the upgrade
  converge.openstack.volume_snapshot:
    name: before-upgrade
    volume: app-data
"""

RETURN = r"""
volume_snapshot:
  description: The volume snapshot. A dry run predicts it.
  returned: when it exists
  type: dict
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
snapshot:
  description: The same as RV(volume_snapshot).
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
from ..module_utils._resources.cinder.volume_snapshot import VolumeSnapshot


def main() -> None:
    run_module(StateModule(VolumeSnapshot))


if __name__ == "__main__":
    main()
