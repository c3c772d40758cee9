#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/address_scope.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: address_scope_info
short_description: List Neutron address scopes
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the address scopes that match all given options, from every page. M(converge.openstack.address_scope)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the address scopes with this name or id.
    type: str
"""

EXAMPLES = r"""
- name: List the address scopes
  converge.openstack.address_scope_info:
  register: found
"""

RETURN = r"""
address_scopes:
  description: The address scopes.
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
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.neutron.address_scope import AddressScope


def main() -> None:
    run_module(InfoModule(AddressScope))


if __name__ == "__main__":
    main()
