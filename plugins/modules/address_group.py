#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/address_group.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: address_group
short_description: Manage a Neutron address group
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - A security group rule can name an address group as its other end, and then follows
    the group's addresses.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the address group in its project. A UUID here is
      taken for its id. With O(state=absent), an object that does not match this value
      stays.
    type: str
  id:
    description: The id, which finds the address group directly. With O(name), it renames
      it.
    type: str
  description:
    description: A description. An empty value clears it.
    type: str
  addresses:
    description: The exact set of addresses and CIDRs, of either IP version. New ones go
      in before old ones go.
    type: list
    elements: str
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Keep the offices' addresses in one place
  converge.openstack.address_group:
    name: offices
    addresses:
      - 198.51.100.0/24
      - 203.0.113.7

- name: Let SSH in from there
  converge.openstack.security_group:
    name: bastion
    security_group_rules:
      - protocol: tcp
        port_range_min: 22
        port_range_max: 22
        remote_address_group: offices
      - direction: egress
"""

RETURN = r"""
address_group:
  description: The address group. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    addresses:
      description: Its addresses, each as a CIDR.
      type: list
    created_at:
      description: When it was created.
      type: str
    description:
      description: Its description.
      type: str
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    revision_number:
      description: Rises with each change.
      type: int
    tenant_id:
      description: The same as C(project_id).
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
from ..module_utils._resources.neutron.address_group import AddressGroup
from ..module_utils._resources.neutron.neutron_rbac_policy import RbacPolicy
from ..module_utils._resources.neutron.security_group_rule import SecurityGroupRule


def main() -> None:
    run_module(StateModule(AddressGroup, [RbacPolicy, SecurityGroupRule]))


if __name__ == "__main__":
    main()
