#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/nova/compute_flavor.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: compute_flavor_info
short_description: List Nova flavors
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the flavors that match all given options, from every page. M(converge.openstack.compute_flavor)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the flavors with this name or id.
    type: str
  ram:
    description: 'Only those with this much memory, in MB: a number, a bound such as V(>=2)
      or V(<8), or V(MIN) or V(MAX) for the least or the most that any flavor has.'
    type: str
  vcpus:
    description: 'Only those with this much processing power, in virtual processors: a
      number, a bound such as V(>=2) or V(<8), or V(MIN) or V(MAX) for the least or the
      most that any flavor has.'
    type: str
  ephemeral:
    description: 'Only those with this much room on a second disk, in GB: a number, a bound
      such as V(>=2) or V(<8), or V(MIN) or V(MAX) for the least or the most that any flavor
      has.'
    type: str
  limit:
    description: Return no more than this many.
    type: int
"""

EXAMPLES = r"""
- name: Look up the flavors with two processors and at most 4 GB
  converge.openstack.compute_flavor_info:
    vcpus: 2
    ram: "<=4096"
  register: found
"""

RETURN = r"""
flavors:
  description: The flavors.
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
    disk:
      description: Its root disk in GB.
      type: int
    ephemeral:
      description: Its second disk in GB.
      type: int
    extra_specs:
      description: Its extra specs.
      type: dict
    is_disabled:
      description: Whether it is closed to new servers.
      type: bool
    is_public:
      description: Whether all projects may use it.
      type: bool
    links:
      description: Its addresses in the API.
      type: list
    original_name:
      description: Always null. It is there because openstacksdk has it.
      type: str
    ram:
      description: Its memory in MB.
      type: int
    region:
      description: The region that it is in.
      type: str
    rxtx_factor:
      description: Its factor for the bandwidth.
      type: float
    swap:
      description: Its swap space in MB.
      type: int
    vcpus:
      description: Its number of virtual processors.
      type: int
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.nova.compute_flavor import Flavor


def main() -> None:
    run_module(InfoModule(Flavor))


if __name__ == "__main__":
    main()
