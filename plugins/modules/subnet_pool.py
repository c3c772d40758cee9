#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/subnet_pool.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: subnet_pool
short_description: Manage a Neutron subnet pool
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Subnets that name a pool get ranges from it that do not overlap.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the subnet pool in its project. A UUID here is taken
      for its id. With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the subnet pool directly. With O(name), it renames
      it.
    type: str
  description:
    description: A description. An empty value clears it.
    type: str
  prefixes:
    description: The exact ranges, as CIDRs of one IP version. Only their addresses count,
      so two neighbouring /24 equal one /23. A range that a subnet uses cannot go. Needed
      for creation.
    type: list
    elements: str
  address_scope:
    description: The name or id of its address scope. V(none) clears it, and an empty value
      is refused if it would.
    type: str
    aliases:
      - address_scope_id
  minimum_prefix_length:
    description: The length of its largest subnets. By default V(8), or for IPv6 V(64).
    type: int
    aliases:
      - min_prefixlen
  default_prefix_length:
    description: The length for a subnet that asks for none. By default it is the minimum,
      which most pools have no room for.
    type: int
    aliases:
      - default_prefixlen
  maximum_prefix_length:
    description: The length of its smallest subnets. By default there is no limit.
    type: int
    aliases:
      - max_prefixlen
  default_quota:
    description: 'How much of it a project may take: IPv4 addresses, or IPv6 subnets of
      length 64.'
    type: int
  is_default:
    description: Whether it is the cloud's default pool for its IP version. For admins.
    type: bool
  is_shared:
    description: Whether all projects may use it. For admins. It cannot change in place.
    type: bool
    aliases:
      - shared
  extra_specs:
    description: Further fields, under the API's or the result's names. They are also compared
      and updated.
    type: dict
    aliases:
      - value_specs
  tags:
    description: The exact set of tags. An empty value clears it.
    type: list
    elements: str
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Provide a pool that hands out subnets of 256 addresses
  converge.openstack.subnet_pool:
    name: teams
    prefixes: [10.64.0.0/16]
    default_prefix_length: 24
"""

RETURN = r"""
subnet_pool:
  description: The subnet pool. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    address_scope_id:
      description: Its address scope.
      type: str
    created_at:
      description: When it was created.
      type: str
    default_prefix_length:
      description: The length for a subnet that asks for none.
      type: int
    default_quota:
      description: How much of it a project may take.
      type: int
    description:
      description: Its description.
      type: str
    ip_version:
      description: Its IP version.
      type: int
    is_default:
      description: Whether it is the cloud's default pool for its IP version.
      type: bool
    is_shared:
      description: Whether other projects may use it.
      type: bool
    maximum_prefix_length:
      description: The length of its smallest subnets.
      type: int
    minimum_prefix_length:
      description: The length of its largest subnets.
      type: int
    prefixes:
      description: Its ranges, with neighbours merged.
      type: list
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    revision_number:
      description: Rises with each change.
      type: int
    tags:
      description: Its tags.
      type: list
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
from ..module_utils._resources.neutron.neutron_rbac_policy import RbacPolicy
from ..module_utils._resources.neutron.subnet import Subnet
from ..module_utils._resources.neutron.subnet_pool import SubnetPool


def main() -> None:
    run_module(StateModule(SubnetPool, [RbacPolicy, Subnet]))


if __name__ == "__main__":
    main()
