#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/address_group.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: address_group_info
short_description: List Neutron address groups
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the address groups that match all given options, from every page. M(converge.openstack.address_group)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the address groups with this name or id.
    type: str
"""

EXAMPLES = r"""
- name: List the address groups
  converge.openstack.address_group_info:
  register: found
"""

RETURN = r"""
address_groups:
  description: The address groups.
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
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.neutron.address_group import AddressGroup


def main() -> None:
    run_module(InfoModule(AddressGroup))


if __name__ == "__main__":
    main()
