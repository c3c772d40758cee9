#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/port_forwarding.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: port_forwarding
short_description: Forward a port of a Neutron floating IP
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - The floating IP must lead to no port of its own. Its outer port and the protocol find
    the rule, or else O(network_port) does.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  floating_ip:
    description: The address or id of the floating IP. Needed for creation. With O(state=absent),
      an object that does not match this value stays.
    type: str
    aliases:
      - floating_ip_address
      - floatingip_id
  protocol:
    description: The protocol, such as V(tcp) or V(udp). A new port forwarding gets V(tcp)
      by default. With O(state=absent), an object that does not match this value stays.
    type: str
  external_protocol_port:
    description: The outer port. With O(state=absent), an object that does not match this
      value stays.
    type: int
    aliases:
      - external_port
  external_port_range:
    description: The outer ports, such as V(8000:8009). Put it in quotes. An empty value
      counts as omitted, but O(state=absent) refuses one. With O(state=absent), an object
      that does not match this value stays.
    type: str
  network_port:
    description: The name or id of the Neutron port that it leads to. Needed for creation.
      With O(state=absent), an object that does not match this value stays.
    type: str
    aliases:
      - internal_port_id
  internal_ip:
    description: The address that it leads to. A new rule gets the first IPv4 address of
      O(network_port) by default. An empty value counts as omitted, but O(state=absent)
      refuses one. With O(state=absent), an object that does not match this value stays.
    type: str
    aliases:
      - internal_ip_address
  internal_protocol_port:
    description: The inner port. With O(state=absent), an object that does not match this
      value stays.
    type: int
    aliases:
      - internal_port
  internal_port_range:
    description: The inner ports, for O(external_port_range). An empty value counts as
      omitted, but O(state=absent) refuses one. With O(state=absent), an object that does
      not match this value stays.
    type: str
  description:
    description: A description. An empty value clears it.
    type: str
  id:
    description: The id, which finds the rule directly.
    type: str
    aliases:
      - port_forwarding_id
"""

EXAMPLES = r"""
- name: Provide a port
  converge.openstack.port:
    name: jump
    network: app-net

- name: Provide an address for several services
  converge.openstack.floating_ip:
    description: services
    network: public
  register: services

- name: Forward its port 2222 to SSH
  converge.openstack.port_forwarding:
    floating_ip: "{{ services.floating_ip.id }}"
    external_protocol_port: 2222
    network_port: jump
    internal_protocol_port: 22
"""

RETURN = r"""
port_forwarding:
  description: The port forwarding. A dry run predicts it.
  returned: when it exists
  type: dict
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
    external_port:
      description: The outer port, unless it is a range.
      type: int
    external_port_range:
      description: The outer ports.
      type: str
    floatingip_id:
      description: Its floating IP.
      type: str
    internal_ip_address:
      description: The address that it leads to.
      type: str
    internal_port:
      description: The inner port, unless it is a range.
      type: int
    internal_port_id:
      description: The Neutron port that it leads to.
      type: str
    internal_port_range:
      description: The inner ports.
      type: str
    protocol:
      description: Its protocol.
      type: str
    region:
      description: The region that it is in.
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
from ..module_utils._resources.neutron.port_forwarding import PortForwarding


def main() -> None:
    run_module(StateModule(PortForwarding))


if __name__ == "__main__":
    main()
