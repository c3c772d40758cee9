#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/subnet_pool.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: subnet_pool_info
short_description: List Neutron subnet pools
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the subnet pools that match all given options, from every page. M(converge.openstack.subnet_pool)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the subnet pools with this name or id.
    type: str
"""

EXAMPLES = r"""
- name: List the subnet pools
  converge.openstack.subnet_pool_info:
  register: found
"""

RETURN = r"""
subnet_pools:
  description: The subnet pools.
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
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.neutron.subnet_pool import SubnetPool


def main() -> None:
    run_module(InfoModule(SubnetPool))


if __name__ == "__main__":
    main()
