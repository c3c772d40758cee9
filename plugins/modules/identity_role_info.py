#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/keystone/identity_role.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: identity_role_info
short_description: List Keystone roles
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the roles that match all given options, from every page. M(converge.openstack.identity_role)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the roles with this name or id. A name that none has is tried as
      a pattern with C(*) and C(?).
    type: str
  domain:
    description: Only those of the domain with this name or id.
    type: str
    aliases:
      - domain_id
"""

EXAMPLES = r"""
- name: List the global roles
  converge.openstack.identity_role_info:
    cloud: admin
  register: found
"""

RETURN = r"""
roles:
  description: The roles.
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
    description:
      description: Its description.
      type: str
    domain_id:
      description: Its domain, or null for a global role.
      type: str
    links:
      description: Its address in the API.
      type: dict
    options:
      description: Its options, such as C(immutable).
      type: dict
    region:
      description: The region that it is in.
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.keystone.identity_role import Role


def main() -> None:
    run_module(InfoModule(Role))


if __name__ == "__main__":
    main()
