#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/nova/host_aggregate.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: host_aggregate
short_description: Manage a Nova host aggregate
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. An aggregate gives its compute hosts metadata for the scheduler, and may
    make them an availability zone. Nova refuses any change that would move a host with
    servers to another zone.
  - Deleting an aggregate first takes its hosts out of it, one at a time. If Nova refuses
    one, those before it stay out.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the host aggregate. A UUID here is taken for its
      C(uuid). With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the host aggregate directly. With O(name), it renames
      it.
    type: str
  availability_zone:
    description: The zone that its hosts are in. Once set, it cannot be removed. V(none)
      clears it, and an empty value is refused if it would.
    type: str
  metadata:
    description: Keys to set. Other keys stay, unless O(purge_metadata) is set. Numbers
      and booleans are stored as text.
    type: dict
  purge_metadata:
    description: Remove the keys that O(metadata) does not list, except those of the service.
      It does nothing if O(metadata) is omitted.
    type: bool
    default: false
  hosts:
    description: The exact set of compute hosts. See O(purge_hosts).
    type: list
    elements: str
  purge_hosts:
    description: V(false) leaves the hosts that O(hosts) does not list in the aggregate.
    type: bool
    default: true
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Provide an aggregate for the hosts with fast disks
  converge.openstack.host_aggregate:
    cloud: admin
    name: fast-disks
    metadata:
      ssd: true
    hosts: "{{ groups['fast_hosts'] | default([]) }}"

- name: Delete it
  converge.openstack.host_aggregate:
    cloud: admin
    name: fast-disks
    state: absent
"""

RETURN = r"""
aggregate:
  description: The host aggregate. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: int
    name:
      description: Its name.
      type: str
    availability_zone:
      description: Its availability zone.
      type: str
    created_at:
      description: When it was created.
      type: str
    deleted_at:
      description: Null while it exists.
      type: str
    hosts:
      description: Its hosts.
      type: list
    is_deleted:
      description: False while it exists.
      type: bool
    metadata:
      description: Its metadata.
      type: dict
    region:
      description: The region that it is in.
      type: str
    updated_at:
      description: When it last changed.
      type: str
    uuid:
      description: Its id in Placement.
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
from ..module_utils._resources.nova.host_aggregate import HostAggregate


def main() -> None:
    run_module(StateModule(HostAggregate))


if __name__ == "__main__":
    main()
