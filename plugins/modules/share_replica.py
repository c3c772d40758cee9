#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/manila/share_replica.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: share_replica
short_description: Manage a replica of a Manila share
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - The share and the availability zone together find a replica, so a zone holds one. The
    share's type needs the extra spec C(replication_type). Manila counts the share's first
    copy as a replica too, which is the active one until another is promoted.
  - The task waits until the replica is available. Its data may take longer, which C(replica_state)
    shows.
  - It is tested with C(readable) replication and no share servers, on a driver that copies
    no data. It has no options for another share network, for a resync, or for promoting
    a replica that is out of sync.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  id:
    description: The id, which finds the share replica directly.
    type: str
  share:
    description: The name or id of the share. Needed for creation. With O(state=absent),
      an object that does not match this value stays.
    type: str
  availability_zone:
    description: The availability zone. Needed for creation. With O(state=absent), an object
      that does not match this value stays.
    type: str
  is_active:
    description: V(true) promotes it, if it is in sync. Clients must then mount it, and
      the share reports this replica's availability zone as its own. V(false) only checks
      that it is not the active one.
    type: bool
"""

EXAMPLES = r"""
- name: Keep a copy of the share in another zone
  converge.openstack.share_replica:
    share: app-ledger
    availability_zone: az2

- name: Fail over to it
  converge.openstack.share_replica:
    share: app-ledger
    availability_zone: az2
    is_active: true
"""

RETURN = r"""
share_replica:
  description: The share replica. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    availability_zone:
      description: Its availability zone.
      type: str
    cast_rules_to_readonly:
      description: Whether all clients get it read-only. For admins.
      type: bool
    created_at:
      description: When it was created.
      type: str
    host:
      description: The back end that holds it. For admins.
      type: str
    is_active:
      description: Whether clients write to it.
      type: bool
    region:
      description: The region that it is in.
      type: str
    replica_state:
      description: V(active), V(in_sync), V(out_of_sync) or V(error).
      type: str
    share_id:
      description: Its share.
      type: str
    share_network_id:
      description: Its share network.
      type: str
    share_server_id:
      description: Its share server. For admins.
      type: str
    status:
      description: Its state.
      type: str
    updated_at:
      description: When it last changed.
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
from ..module_utils._resources.manila.share_replica import ShareReplica


def main() -> None:
    run_module(StateModule(ShareReplica))


if __name__ == "__main__":
    main()
