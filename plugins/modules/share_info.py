#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/manila/share.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: share_info
short_description: List Manila shares
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the shares that match all given options, from every page. M(converge.openstack.share)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the shares with this name or id.
    type: str
  share_network:
    description: Only those whose share network has this name or id.
    type: str
    aliases:
      - share_network_id
"""

EXAMPLES = r"""
- name: Look up shares
  converge.openstack.share_info:
    name: app-files
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.shares | map(attribute='id') | list }}"
"""

RETURN = r"""
shares:
  description: The shares.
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
    access_rules_status:
      description: The combined state of its access rules.
      type: str
    availability_zone:
      description: Its availability zone.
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
    export_locations:
      description: Where to mount it, each with C(path) and C(preferred).
      type: list
    has_replicas:
      description: Whether it has replicas.
      type: bool
    host:
      description: The back end that holds it. For admins.
      type: str
    is_creating_new_share_from_snapshot_supported:
      description: Whether its snapshots can become shares.
      type: bool
    is_mounting_snapshot_supported:
      description: Whether its snapshots can be mounted.
      type: bool
    is_public:
      description: Whether other projects can see it.
      type: bool
    is_replicated:
      description: The same as C(has_replicas).
      type: bool
    is_reverting_to_snapshot_supported:
      description: Whether it can go back to a snapshot.
      type: bool
    is_snapshot_supported:
      description: Whether it can have snapshots.
      type: bool
    is_soft_deleted:
      description: Whether it is in the recycle bin.
      type: bool
    links:
      description: Its addresses in the API.
      type: list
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
    replication_type:
      description: How it is replicated.
      type: str
    scheduled_to_be_deleted_at:
      description: When the recycle bin drops it.
      type: str
    share_group_id:
      description: Its share group.
      type: str
    share_network_id:
      description: Its share network.
      type: str
    share_protocol:
      description: Its protocol.
      type: str
    share_server_id:
      description: Its share server. For admins.
      type: str
    share_type:
      description: The id of its type.
      type: str
    share_type_name:
      description: The name of its type.
      type: str
    size:
      description: The size in GB.
      type: int
    snapshot_id:
      description: The snapshot that it was made from.
      type: str
    source_backup_id:
      description: The backup that it was last restored from.
      type: str
    source_share_group_snapshot_member_id:
      description: The part of a group snapshot that it was made from.
      type: str
    status:
      description: Its state.
      type: str
    task_state:
      description: The state of its migration.
      type: str
    user_id:
      description: The user who created it.
      type: str
    volume_type:
      description: An old name for C(share_type_name).
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.manila.share import Share


def main() -> None:
    run_module(InfoModule(Share))


if __name__ == "__main__":
    main()
