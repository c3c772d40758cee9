#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/keystone/endpoint.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: endpoint_info
short_description: List Keystone endpoints
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the endpoints that match all given options, from every page. M(converge.openstack.endpoint)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the endpoints with this name or id.
    type: str
  service:
    description: Only those of the service with this name or id.
    type: str
    aliases:
      - service_id
  endpoint_interface:
    description: Only those whose endpoint interface is this. One of V(public), V(internal)
      and V(admin).
    type: str
  region:
    description: Only those whose region is this.
    type: str
    aliases:
      - endpoint_region
  region_name:
    description: The region. It is needed only where the catalog has several and the cloud's
      entry names none.
    type: str
    aliases: []
"""

EXAMPLES = r"""
- name: List the public endpoints
  converge.openstack.endpoint_info:
    cloud: admin
    endpoint_interface: public
  register: found
"""

RETURN = r"""
endpoints:
  description: The endpoints.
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
    interface:
      description: Whom it is for.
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
    region_id:
      description: Its region.
      type: str
    service_id:
      description: Its service.
      type: str
    url:
      description: Its address.
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.keystone.endpoint import CatalogEndpoint


def main() -> None:
    run_module(InfoModule(CatalogEndpoint))


if __name__ == "__main__":
    main()
