#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/ironic/baremetal_port_group.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: baremetal_port_group
short_description: Manage a port group of a bare-metal node in Ironic
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. It bonds ports of one node. A group that has ports is not deleted.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the bare-metal port group. A UUID here is taken
      for its id. With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds it directly. If none has it, the new one gets it.
    type: str
    aliases:
      - uuid
  node:
    description: The name or id of its node. Needed for creation. With O(state=absent),
      an object that does not match this value stays.
    type: str
  address:
    description: Its MAC address. V(none) clears it, and an empty value is refused if it
      would.
    type: str
  mode:
    description: The mode of the bond, such as V(802.3ad). An empty value counts as omitted.
    type: str
  standalone_ports_supported:
    description: Whether its ports may also be used singly.
    type: bool
  properties:
    description: All the settings of the bond.
    type: dict
  extra:
    description: All its own metadata.
    type: dict
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Provide a bond
  converge.openstack.baremetal_port_group:
    cloud: system
    name: metal-1-bond0
    node: metal-1
    mode: 802.3ad
"""

RETURN = r"""
port_group:
  description: The bare-metal port group. A dry run predicts it.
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
from ..module_utils._resources.ironic.baremetal_port_group import BaremetalPortGroup


def main() -> None:
    run_module(StateModule(BaremetalPortGroup, [BaremetalPort]))


if __name__ == "__main__":
    main()
