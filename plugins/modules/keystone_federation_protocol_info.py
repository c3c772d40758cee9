#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/keystone/keystone_federation_protocol.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: keystone_federation_protocol_info
short_description: List Keystone federation protocols
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the federation protocols that match all given options, from every page. M(converge.openstack.keystone_federation_protocol)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the federation protocols with this name or id.
    type: str
    aliases:
      - id
  idp:
    description: Only those of the identity provider with this name or id. Always needed.
    type: str
    aliases:
      - idp_id
      - idp_name
"""

EXAMPLES = r"""
- name: List a provider's protocols
  converge.openstack.keystone_federation_protocol_info:
    cloud: admin
    idp: partner
  register: found
"""

RETURN = r"""
protocols:
  description: The federation protocols.
  returned: success
  type: list
  elements: dict
  contains:
    id:
      description: The same as C(name).
      type: str
    name:
      description: Its name.
      type: str
    idp_id:
      description: Its identity provider.
      type: str
    links:
      description: Its address in the API.
      type: dict
    mapping_id:
      description: Its mapping.
      type: str
    region:
      description: The region that it is in.
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.keystone.keystone_federation_protocol import FederationProtocol


def main() -> None:
    run_module(InfoModule(FederationProtocol))


if __name__ == "__main__":
    main()
