#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/manila/share_replica.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: share_replica_info
short_description: List Manila share replicas
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the share replicas that match all given options, from every page. M(converge.openstack.share_replica)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the share replicas with this name or id.
    type: str
  share:
    description: Only those of the share with this name or id. Always needed.
    type: str
  availability_zone:
    description: Only those whose availability zone is this.
    type: str
"""

EXAMPLES = r"""
- name: Look up a share's replicas
  converge.openstack.share_replica_info:
    share: app-ledger
  register: found

- name: Show those that lag behind
  ansible.builtin.debug:
    msg: "{{ found.share_replicas | selectattr('replica_state', 'eq', 'out_of_sync') | list }}"
"""

RETURN = r"""
share_replicas:
  description: The share replicas.
  returned: success
  type: list
  elements: dict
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
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.manila.share_replica import ShareReplica


def main() -> None:
    run_module(InfoModule(ShareReplica))


if __name__ == "__main__":
    main()
