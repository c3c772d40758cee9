#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/placement/trait.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: trait_info
short_description: List Placement traits
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the traits that match all given options, from every page. M(converge.openstack.trait)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the traits with this name or id.
    type: str
    aliases:
      - id
"""

EXAMPLES = r"""
- name: See whether a trait exists
  converge.openstack.trait_info:
    cloud: admin
    name: HW_CPU_X86_AVX2
  register: found
"""

RETURN = r"""
traits:
  description: The traits.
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
    region:
      description: The region that it is in.
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.placement.trait import Trait


def main() -> None:
    run_module(InfoModule(Trait))


if __name__ == "__main__":
    main()
