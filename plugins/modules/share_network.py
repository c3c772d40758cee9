#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/manila/share_network.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: share_network
short_description: Manage a Manila share network
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - A share network tells Manila in which Neutron subnet to put its share servers.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the share network in its project. A UUID here is
      taken for its id. With O(state=absent), an object that does not match this value
      stays.
    type: str
  id:
    description: The id, which finds the share network directly. With O(name), it renames
      it.
    type: str
  description:
    description: A description. An empty value clears it.
    type: str
  network:
    description: The name or id of the Neutron network. It is enough by itself if it has
      one subnet. It cannot change in place. An empty value counts as omitted.
    type: str
  subnet:
    description: The name or id of the Neutron subnet. It cannot change in place. An empty
      value counts as omitted.
    type: str
  availability_zone:
    description: The availability zone. It cannot change in place. V(none) clears it, and
      an empty value is refused if it would. Needs Manila API version 2.51.
    type: str
  security_services:
    description: The exact set of its security services, by name or id, with at most one
      of each type. It can change only while the network has no shares and no share servers.
    type: list
    elements: str
    aliases:
      - security_service_ids
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Serve shares in the application's subnet
  converge.openstack.share_network:
    name: app-shares
    subnet: app-subnet
"""

RETURN = r"""
share_network:
  description: The share network. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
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
    network_allocation_update_support:
      description: Whether it can get further subnets while it is in use.
      type: bool
    neutron_net_id:
      description: Its Neutron network.
      type: str
    neutron_subnet_id:
      description: Its Neutron subnet.
      type: str
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    security_service_update_support:
      description: Whether its security services can change while it is in use.
      type: bool
    share_network_subnets:
      description: All its subnets, from Manila API version 2.51.
      type: list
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
from ..module_utils._resources.manila.share import Share
from ..module_utils._resources.manila.share_network import ShareNetwork


def main() -> None:
    run_module(StateModule(ShareNetwork, [Share]))


if __name__ == "__main__":
    main()
