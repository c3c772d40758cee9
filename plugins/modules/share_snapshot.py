#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/manila/share_snapshot.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: share_snapshot
short_description: Manage a snapshot of a Manila share
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Takes a snapshot once, and finds it by its name from then on.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the share snapshot in its project. A UUID here is
      taken for its id. With O(state=absent), an object that does not match this value
      stays.
    type: str
  id:
    description: The id, which finds the share snapshot directly. With O(name), it renames
      it.
    type: str
  share:
    description: The name or id of the share. Needed for creation. With O(state=absent),
      an object that does not match this value stays.
    type: str
  description:
    description: A description. An empty value clears it.
    type: str
  force:
    description: Take the snapshot even if the share is busy.
    type: bool
    default: false
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Keep the share as it is before the upgrade
  converge.openstack.share_snapshot:
    name: before-upgrade
    share: app-files
"""

RETURN = r"""
snapshot:
  description: The share snapshot. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    created_at:
      description: When it was created.
      type: str
    description:
      description: Its description.
      type: str
    display_description:
      description: The same as C(description).
      type: str
    display_name:
      description: The same as C(name).
      type: str
    links:
      description: Its addresses in the API.
      type: list
    metadata:
      description: Its metadata.
      type: dict
    project_id:
      description: The project that owns it.
      type: str
    provider_location:
      description: Where the back end keeps it. For admins.
      type: str
    region:
      description: The region that it is in.
      type: str
    share_id:
      description: Its share.
      type: str
    share_proto:
      description: The protocol of its share.
      type: str
    share_size:
      description: The size of its share when it was taken, in GB.
      type: int
    size:
      description: The size in GB.
      type: int
    status:
      description: Its state.
      type: str
    user_id:
      description: The user who created it.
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
from ..module_utils._resources.manila.share_snapshot import ShareSnapshot


def main() -> None:
    run_module(StateModule(ShareSnapshot))


if __name__ == "__main__":
    main()
