#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/barbican/secret_container.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: secret_container_info
short_description: List Barbican secret containers
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the secret containers that match all given options, from every page. M(converge.openstack.secret_container)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the secret containers with this name or id.
    type: str
"""

EXAMPLES = r"""
- name: List the secret containers
  converge.openstack.secret_container_info:
  register: found
"""

RETURN = r"""
containers:
  description: The secret containers.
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
    consumers:
      description: The services that have registered their use of it.
      type: list
    container_ref:
      description: Its URL.
      type: str
    created_at:
      description: When it was created.
      type: str
    creator_id:
      description: The user who created it.
      type: str
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    secret_refs:
      description: Its secrets, each with C(name), C(secret_id) and C(secret_ref).
      type: list
    status:
      description: Its state.
      type: str
    type:
      description: Its type.
      type: str
    updated_at:
      description: When it last changed.
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.barbican.secret_container import SecretContainer


def main() -> None:
    run_module(InfoModule(SecretContainer))


if __name__ == "__main__":
    main()
