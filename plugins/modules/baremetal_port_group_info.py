#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/ironic/baremetal_port_group.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: baremetal_port_group_info
short_description: List Ironic bare-metal port groups
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the bare-metal port groups that match all given options, from every page. M(converge.openstack.baremetal_port_group)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the bare-metal port groups with this name or id.
    type: str
  node:
    description: Only those of the bare-metal node with this name or id.
    type: str
"""

EXAMPLES = r"""
- name: List a node's bonds
  converge.openstack.baremetal_port_group_info:
    cloud: system
    node: metal-1
  register: found
"""

RETURN = r"""
port_groups:
  description: The bare-metal port groups.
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
    address:
      description: Its MAC address.
      type: str
    category:
      description: Its category.
      type: str
    created_at:
      description: When it was created.
      type: str
    extra:
      description: Its own metadata.
      type: dict
    internal_info:
      description: What Ironic remembers of it.
      type: dict
    is_dynamic_portgroup:
      description: Whether Ironic has made it by itself.
      type: bool
    is_standalone_ports_supported:
      description: Whether its ports may also be used singly.
      type: bool
    links:
      description: Its addresses in the API.
      type: list
    mode:
      description: The mode of the bond.
      type: str
    node_id:
      description: Its node.
      type: str
    physical_network:
      description: The physical network of its ports.
      type: str
    ports:
      description: The addresses of its ports in the API.
      type: list
    properties:
      description: The settings of the bond.
      type: dict
    region:
      description: The region that it is in.
      type: str
    standalone_ports_supported:
      description: The same as C(is_standalone_ports_supported).
      type: bool
    updated_at:
      description: When it last changed.
      type: str
    uuid:
      description: The same as C(id).
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.ironic.baremetal_port_group import BaremetalPortGroup


def main() -> None:
    run_module(InfoModule(BaremetalPortGroup))


if __name__ == "__main__":
    main()
