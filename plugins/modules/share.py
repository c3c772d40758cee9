#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/manila/share.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: share
short_description: Manage a Manila share
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Creates, resizes, changes and deletes a shared file system, and returns where to mount
    it.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the share in its project. A UUID here is taken for
      its id. With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the share directly. With O(name), it renames it.
    type: str
  description:
    description: A description. An empty value clears it.
    type: str
  share_protocol:
    description: The protocol. One of V(NFS), V(CIFS), V(CEPHFS), V(GLUSTERFS), V(HDFS)
      and V(MAPRFS). Needed for creation, except from a snapshot. It cannot change in place.
      An empty value counts as omitted.
    type: str
    aliases:
      - share_proto
  size:
    description: The size in GB. The share is extended or shrunk to it. Needed for creation,
      except from a snapshot.
    type: int
  share_type:
    description: The name or id of the share type. It cannot change in place. An empty
      value counts as omitted.
    type: str
  snapshot:
    description: The name or id of a share snapshot to create it from. Used only for creation.
      An empty value counts as omitted.
    type: str
    aliases:
      - snapshot_id
  is_public:
    description: Whether other projects can see it. By default, only an admin may set V(true).
    type: bool
  metadata:
    description: Keys to set. Other keys stay, unless O(purge_metadata) is set. Numbers
      and booleans are stored as text.
    type: dict
  purge_metadata:
    description: Remove the keys that O(metadata) does not list, except those of the service.
      It does nothing if O(metadata) is omitted.
    type: bool
    default: false
  share_network:
    description: The name or id of the share network, for a type with share servers. It
      cannot change in place. V(none) clears it, and an empty value is refused if it would.
    type: str
    aliases:
      - share_network_id
  availability_zone:
    description: The availability zone, or that of one of its replicas. It cannot change
      in place. An empty value counts as omitted.
    type: str
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Provide an NFS share
  converge.openstack.share:
    name: reports
    share_protocol: NFS
    size: 10
    metadata:
      team: finance
  register: reports

- name: Show where to mount it
  ansible.builtin.debug:
    msg: "{{ reports.share.export_locations[0].path }}"

- name: Delete it, with its data
  converge.openstack.share:
    name: reports
    state: absent
"""

RETURN = r"""
share:
  description: The share. A dry run predicts it.
  returned: when it exists
  type: dict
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
from ..module_utils._resources.manila.share import Share
from ..module_utils._resources.manila.share_access_rule import ShareAccessRule
from ..module_utils._resources.manila.share_replica import ShareReplica
from ..module_utils._resources.manila.share_snapshot import ShareSnapshot


def main() -> None:
    run_module(StateModule(Share, [ShareAccessRule, ShareReplica, ShareSnapshot]))


if __name__ == "__main__":
    main()
