#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/keystone/federation_mapping.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: federation_mapping_info
short_description: List Keystone mappings
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the mappings that match all given options, from every page. M(converge.openstack.federation_mapping)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the mappings with this name or id.
    type: str
    aliases:
      - id
"""

EXAMPLES = r"""
- name: List the mappings
  converge.openstack.federation_mapping_info:
    cloud: admin
  register: found
"""

RETURN = r"""
mappings:
  description: The mappings.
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
    links:
      description: Its address in the API.
      type: dict
    region:
      description: The region that it is in.
      type: str
    rules:
      description: Its rules.
      type: list
    schema_version:
      description: The version of their format.
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.keystone.federation_mapping import Mapping


def main() -> None:
    run_module(InfoModule(Mapping))


if __name__ == "__main__":
    main()
