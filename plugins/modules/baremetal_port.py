#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/ironic/baremetal_port.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: baremetal_port
short_description: Manage a port of a bare-metal node in Ironic
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. A port is found by its MAC address. One that another node has is refused.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  id:
    description: The id, which finds it directly. If none has it, the new one gets it.
    type: str
    aliases:
      - uuid
  address:
    description: Its MAC address. Needed for creation. With O(state=absent), an object
      that does not match this value stays.
    type: str
  node:
    description: The name or id of its node. Needed for creation. With O(state=absent),
      an object that does not match this value stays.
    type: str
  port_group:
    description: The name or id of its port group. V(none) clears it, and an empty value
      is refused if it would.
    type: str
    aliases:
      - portgroup
  is_pxe_enabled:
    description: Whether the node may boot from it.
    type: bool
    aliases:
      - pxe_enabled
  local_link_connection:
    description: Where it is plugged in, as C(switch_id), C(port_id) and C(switch_info).
    type: dict
  physical_network:
    description: Its physical network. V(none) clears it, and an empty value is refused
      if it would.
    type: str
  extra:
    description: All its own metadata.
    type: dict
"""

EXAMPLES = r"""
- name: Add a card that does not boot
  converge.openstack.baremetal_port:
    cloud: system
    node: metal-1
    address: "52:54:00:ab:cd:11"
    is_pxe_enabled: false
"""

RETURN = r"""
port:
  description: The bare-metal port. A dry run predicts it.
  returned: when it exists
  type: dict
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
action:
  description: What was done, or would be done in a dry run. One of V(create), V(update),
    V(replace), V(delete) and V(none), or for a server V(rebuild).
  returned: unless the input or the login is refused
  type: str
changed_options:
  description: The options that change.
  returned: with RV(action)
  type: list
resource:
  description: What the task is about, as C(kind), C(name) and C(id).
  returned: with RV(action)
  type: dict
removes:
  description: Further objects that go, such as the children of a deleted one, each with
    C(kind), C(name) and C(id).
  returned: when there are any
  type: list
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.state import StateModule
from ..module_utils._resources.ironic.baremetal_port import BaremetalPort


def main() -> None:
    run_module(StateModule(BaremetalPort))


if __name__ == "__main__":
    main()
