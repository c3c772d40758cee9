#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/router_interface.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: router_interface
short_description: Join a subnet to a Neutron router
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Manages one interface and leaves the router's others alone, so several plays can share
    a router. The router's own task must then omit C(interfaces).
  - Neutron deletes an interface's port with it, also one that O(port) named.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  router:
    description: The name or id of the router. Always needed. With O(state=absent), an
      object that does not match this value stays.
    type: str
    aliases:
      - router_id
  subnet:
    description: The name or id of a subnet, whose gateway address the router takes. With
      O(state=absent), an object that does not match this value stays.
    type: str
    aliases:
      - subnet_id
  port:
    description: The name or id of a free port, whose address the router takes. With O(state=absent),
      an object that does not match this value stays.
    type: str
    aliases:
      - port_id
"""

EXAMPLES = r"""
- name: Provide a network for the lab
  converge.openstack.network:
    name: lab

- name: Provide its subnet
  converge.openstack.subnet:
    name: lab
    network: lab
    cidr: 10.9.0.0/24

- name: Join it to a router that other plays use too
  converge.openstack.router_interface:
    router: app-router
    subnet: lab
"""

RETURN = r"""
router_interface:
  description: The router interface. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: The ids of its router and its subnet, joined by a slash.
      type: str
    ip_address:
      description: The router's address in the subnet.
      type: str
    network_id:
      description: Its network.
      type: str
    port_id:
      description: Its port.
      type: str
    region:
      description: The region that it is in.
      type: str
    router_id:
      description: Its router.
      type: str
    subnet_id:
      description: Its subnet.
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
from ..module_utils._resources.neutron.router_interface import RouterInterface


def main() -> None:
    run_module(StateModule(RouterInterface))


if __name__ == "__main__":
    main()
