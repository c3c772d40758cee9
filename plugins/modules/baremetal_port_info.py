#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/ironic/baremetal_port.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: baremetal_port_info
short_description: List Ironic bare-metal ports
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the bare-metal ports that match all given options, from every page. M(converge.openstack.baremetal_port)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the bare-metal ports with this name or id.
    type: str
    aliases:
      - uuid
  address:
    description: Only those whose address is this.
    type: str
  node:
    description: Only those of the bare-metal node with this name or id.
    type: str
"""

EXAMPLES = r"""
- name: List a node's ports
  converge.openstack.baremetal_port_info:
    cloud: system
    node: metal-1
  register: found
"""

RETURN = r"""
ports:
  description: The bare-metal ports.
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
    description:
      description: Its description.
      type: str
    extra:
      description: Its own metadata.
      type: dict
    internal_info:
      description: What Ironic remembers of it.
      type: dict
    is_available_for_dynamic_portgroup:
      description: Whether Ironic may bond it by itself.
      type: bool
    is_pxe_enabled:
      description: Whether the node may boot from it.
      type: bool
    is_smartnic:
      description: Whether it is a smart card.
      type: bool
    links:
      description: Its addresses in the API.
      type: list
    local_link_connection:
      description: Where it is plugged in, as C(switch_id), C(port_id) and C(switch_info).
      type: dict
    location:
      description: Always null. It is there because openstacksdk has it.
      type: dict
    node_id:
      description: Its node.
      type: str
    physical_network:
      description: Its physical network.
      type: str
    port_group_id:
      description: Its port group.
      type: str
    region:
      description: The region that it is in.
      type: str
    trunk_details:
      description: Always null. It is there because openstacksdk has it.
      type: dict
    updated_at:
      description: When it last changed.
      type: str
    uuid:
      description: The same as C(id).
      type: str
    vendor:
      description: Its maker.
      type: str
baremetal_ports:
  description: The same as RV(ports).
  returned: success
  type: list
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.ironic.baremetal_port import BaremetalPort


def main() -> None:
    run_module(InfoModule(BaremetalPort))


if __name__ == "__main__":
    main()
