#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/keystone/catalog_service.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: catalog_service_info
short_description: List Keystone services
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the services that match all given options, from every page. M(converge.openstack.catalog_service)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the services with this name or id. A name that none has is tried
      as a pattern with C(*) and C(?).
    type: str
"""

EXAMPLES = r"""
- name: List the services
  converge.openstack.catalog_service_info:
    cloud: admin
  register: found
"""

RETURN = r"""
services:
  description: The services.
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
    is_enabled:
      description: Whether it is enabled.
      type: bool
    links:
      description: Its address in the API.
      type: dict
    region:
      description: The region that it is in.
      type: str
    type:
      description: Its type.
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.keystone.catalog_service import CatalogService


def main() -> None:
    run_module(InfoModule(CatalogService))


if __name__ == "__main__":
    main()
