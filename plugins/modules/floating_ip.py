#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/floating_ip.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: floating_ip
short_description: Manage a Neutron floating IP
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - It has no name. The task finds it by O(floating_ip_address), or else by the port that
    O(port), O(server) or O(fixed_address) names, or else by O(description). With only
    O(network), it is the project's one floating IP there.
  - O(state=absent) takes it off its port. Only with O(purge=true) does the project give
    up the address.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  id:
    description: The id, which finds the floating IP directly.
    type: str
  floating_ip_address:
    description: The floating address. Most clouds let only an administrator choose a new
      one. It cannot change in place. An empty value counts as omitted, but O(state=absent)
      refuses one. With O(state=absent), an object that does not match this value stays.
    type: str
    aliases:
      - address
  network:
    description: The name or id of the external network. Creation needs it if the cloud
      has several and none is the default. It cannot change in place. An empty value counts
      as omitted, but O(state=absent) refuses one. With O(state=absent), an object that
      does not match this value stays.
    type: str
    aliases:
      - pool
  subnet:
    description: The name or id of the external subnet to take the address from. Used only
      for creation. An empty value counts as omitted.
    type: str
    aliases:
      - subnet_id
  nat_destination:
    description: The name or id of the network of the port, for a server with several.
      With O(state=absent), an object that does not match this value stays.
    type: str
    aliases:
      - fixed_network
      - internal_network
  server:
    description: The name or id of the server that it leads to. With O(state=absent), an
      object that does not match this value stays.
    type: str
  port:
    description: The name or id of the port that it leads to. With O(state=absent), an
      object that does not match this value stays.
    type: str
    aliases:
      - port_id
  fixed_address:
    description: The address that it leads to, for a port or server with several. An empty
      value counts as omitted, but O(state=absent) refuses one. With O(state=absent), an
      object that does not match this value stays.
    type: str
    aliases:
      - fixed_ip_address
      - fixed_ip
  description:
    description: A description. An empty value clears it.
    type: str
  tags:
    description: The exact set of tags. An empty value clears it.
    type: list
    elements: str
  allow_move:
    description: Whether it may be taken from another port.
    type: bool
    default: false
  reuse:
    description: Give the port a floating IP that the project already has, if one has no
      port, forwarding, description or tag.
    type: bool
    default: false
  purge:
    description: With O(state=absent), release the address.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Provide a port
  converge.openstack.port:
    name: bastion
    network: app-net

- name: Make it reachable from outside
  converge.openstack.floating_ip:
    port: bastion
    network: public
  register: bastion

- name: Keep an address for later
  converge.openstack.floating_ip:
    description: mail
    network: public

- name: Release the first one
  converge.openstack.floating_ip:
    floating_ip_address: "{{ bastion.floating_ip.floating_ip_address }}"
    state: absent
    purge: true
"""

RETURN = r"""
floating_ip:
  description: The floating IP. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: The same as C(floating_ip_address).
      type: str
    created_at:
      description: When it was created.
      type: str
    description:
      description: Its description.
      type: str
    dns_domain:
      description: Its DNS domain.
      type: str
    dns_name:
      description: Its host name.
      type: str
    fixed_ip_address:
      description: The address that it leads to.
      type: str
    floating_ip_address:
      description: The floating address.
      type: str
    floating_network_id:
      description: Its external network.
      type: str
    if_match:
      description: Always null. It is there because openstacksdk has it.
      type: list
    port_details:
      description: Details of its port.
      type: dict
    port_forwardings:
      description: The ports that it forwards.
      type: list
    port_id:
      description: Its port.
      type: str
    project_id:
      description: The project that owns it.
      type: str
    qos_policy_id:
      description: Its QoS policy.
      type: str
    region:
      description: The region that it is in.
      type: str
    revision_number:
      description: Rises with each change.
      type: int
    router_id:
      description: The router that carries it.
      type: str
    status:
      description: Its state.
      type: str
    subnet_id:
      description: Its subnet.
      type: str
    tags:
      description: Its tags.
      type: list
    tenant_id:
      description: The same as C(project_id).
      type: str
    updated_at:
      description: When it last changed.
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
from ..module_utils._resources.neutron.floating_ip import FloatingIp
from ..module_utils._resources.neutron.port_forwarding import PortForwarding


def main() -> None:
    run_module(StateModule(FloatingIp, [PortForwarding]))


if __name__ == "__main__":
    main()
