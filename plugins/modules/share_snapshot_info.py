#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/manila/share_snapshot.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: share_snapshot_info
short_description: List Manila share snapshots
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the share snapshots that match all given options, from every page. M(converge.openstack.share_snapshot)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the share snapshots with this name or id.
    type: str
  share:
    description: Only those of the share with this name or id.
    type: str
"""

EXAMPLES = r"""
- name: Look up share snapshots
  converge.openstack.share_snapshot_info:
    share: app-files
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.snapshots | map(attribute='id') | list }}"
"""

RETURN = r"""
snapshots:
  description: The share snapshots.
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
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.manila.share_snapshot import ShareSnapshot


def main() -> None:
    run_module(InfoModule(ShareSnapshot))


if __name__ == "__main__":
    main()
