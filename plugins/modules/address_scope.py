#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/address_scope.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: address_scope
short_description: Manage a Neutron address scope
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - The subnet pools in one scope cannot overlap, so routers need no NAT between them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the address scope in its project. A UUID here is
      taken for its id. With O(state=absent), an object that does not match this value
      stays.
    type: str
  id:
    description: The id, which finds the address scope directly. With O(name), it renames
      it.
    type: str
  ip_version:
    description: V(4) or V(6). A new address scope gets V(4) by default. It cannot change
      in place.
    type: int
  is_shared:
    description: Whether all projects may use it. For admins. It cannot be turned off.
    type: bool
    aliases:
      - shared
  value_specs:
    description: Further fields for the creation request, under the API's names. Used only
      for creation.
    type: dict
    aliases:
      - extra_specs
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Provide an address scope
  converge.openstack.address_scope:
    name: campus
    ip_version: 6
"""

RETURN = r"""
address_scope:
  description: The address scope. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    ip_version:
      description: Its IP version.
      type: int
    is_shared:
      description: Whether all projects may use it.
      type: bool
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    tenant_id:
      description: The same as C(project_id).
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
from ..module_utils._resources.neutron.address_scope import AddressScope
from ..module_utils._resources.neutron.neutron_rbac_policy import RbacPolicy
from ..module_utils._resources.neutron.subnet_pool import SubnetPool


def main() -> None:
    run_module(StateModule(AddressScope, [RbacPolicy, SubnetPool]))


if __name__ == "__main__":
    main()
