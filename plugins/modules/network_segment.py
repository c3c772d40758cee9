#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/network_segment.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: network_segment
short_description: Manage a segment of a Neutron network
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. Every network already has one segment without a name, which only O(id)
    finds. For a network that another project does not share, set O(project). A segment
    that a subnet is on is neither deleted nor replaced.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the segment. A UUID here is taken for its id. With
      O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the network segment directly. With O(name), it renames
      it.
    type: str
  network:
    description: The name or id of its network. Needed for creation. With O(state=absent),
      an object that does not match this value stays.
    type: str
  description:
    description: A description. An empty value clears it.
    type: str
  network_type:
    description: Its type, such as V(vlan) or V(flat). Needed for creation. It cannot change
      in place. With O(state=absent), an object that does not match this value stays.
    type: str
  physical_network:
    description: Its physical network. It cannot change in place. With O(state=absent),
      an object that does not match this value stays.
    type: str
  segmentation_id:
    description: Its VLAN or tunnel id. Without it, Neutron chooses one. It cannot change
      in place. With O(state=absent), an object that does not match this value stays.
    type: int
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Provide a network
  converge.openstack.network:
    cloud: admin
    name: routed

- name: Give it a segment for one rack
  converge.openstack.network_segment:
    cloud: admin
    name: rack-1
    network: routed
    network_type: vlan
    physical_network: racks

- name: Delete the network, with its segments
  converge.openstack.network:
    cloud: admin
    name: routed
    state: absent
"""

RETURN = r"""
network_segment:
  description: The network segment. A dry run predicts it.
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
    network_id:
      description: Its network.
      type: str
    network_type:
      description: Its type.
      type: str
    physical_network:
      description: Its physical network.
      type: str
    region:
      description: The region that it is in.
      type: str
    revision_number:
      description: Rises with each change.
      type: int
    segmentation_id:
      description: Its VLAN or tunnel id.
      type: int
    updated_at:
      description: When it last changed.
      type: str
id:
  description: Its id.
  returned: when it exists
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
from ..module_utils._resources.neutron.network_segment import NetworkSegment


def main() -> None:
    run_module(StateModule(NetworkSegment))


if __name__ == "__main__":
    main()
