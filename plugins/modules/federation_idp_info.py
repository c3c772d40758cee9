#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/keystone/federation_idp.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: federation_idp_info
short_description: List Keystone identity providers
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the identity providers that match all given options, from every page. M(converge.openstack.federation_idp)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the identity providers with this name or id.
    type: str
    aliases:
      - id
"""

EXAMPLES = r"""
- name: List the identity providers
  converge.openstack.federation_idp_info:
    cloud: admin
  register: found
"""

RETURN = r"""
identity_providers:
  description: The identity providers.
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
    authorization_ttl:
      description: For how many minutes a user keeps the groups of a login.
      type: int
    description:
      description: Its description.
      type: str
    domain_id:
      description: The domain of its users.
      type: str
    is_enabled:
      description: Whether it is enabled.
      type: bool
    links:
      description: Its address in the API.
      type: dict
    region:
      description: The region that it is in.
      type: str
    remote_ids:
      description: The issuers that it stands for.
      type: list
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.keystone.federation_idp import IdentityProvider


def main() -> None:
    run_module(InfoModule(IdentityProvider))


if __name__ == "__main__":
    main()
