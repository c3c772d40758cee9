#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/octavia/lb_member.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: lb_member
short_description: Manage a member of an Octavia pool
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - The task waits for the load balancer before and after each write, so many hosts can
    add themselves at once.
  - O(address) and O(protocol_port) together find a member that has no name.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the member in its pool. A UUID here is taken for
      its id. With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the member directly. With O(name), it renames it.
    type: str
  load_balancer:
    description: The name or id of the pool's load balancer, where pools share a name.
      With O(state=absent), an object that does not match this value stays.
    type: str
    aliases:
      - loadbalancer
  pool:
    description: The name or id of the pool. Needed for creation. With O(state=absent),
      an object that does not match this value stays.
    type: str
    aliases:
      - pool_id
  address:
    description: The member's address. Needed for creation. It cannot change in place.
      With O(state=absent), an object that does not match this value stays.
    type: str
  protocol_port:
    description: The member's port. Needed for creation. It cannot change in place. With
      O(state=absent), an object that does not match this value stays.
    type: int
  subnet:
    description: The name or id of the subnet through which it is reached. It cannot change
      in place. V(none) clears it, and an empty value is refused if it would.
    type: str
    aliases:
      - subnet_id
  weight:
    description: Its share of the traffic, from V(0) to V(256).
    type: int
  backup:
    description: Whether it gets traffic only when all others are down. Needs Octavia API
      version 2.1.
    type: bool
  monitor_address:
    description: Another address to probe. V(none) clears it, and an empty value is refused
      if it would.
    type: str
  monitor_port:
    description: Another port to probe.
    type: int
  is_admin_state_up:
    description: Whether it is enabled.
    type: bool
    aliases:
      - admin_state_up
  tags:
    description: The exact set of tags. An empty value clears it. Needs Octavia API version
      2.5.
    type: list
    elements: str
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Add a server to the pool
  converge.openstack.lb_member:
    pool: app-pool
    name: web-1
    address: 192.0.2.21
    protocol_port: 8080
"""

RETURN = r"""
member:
  description: The member. A dry run predicts it.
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
      description: Its address.
      type: str
    backup:
      description: Whether it gets traffic only when all others are down.
      type: bool
    created_at:
      description: When it was created.
      type: str
    is_admin_state_up:
      description: Whether it is enabled.
      type: bool
    monitor_address:
      description: Another address to probe.
      type: str
    monitor_port:
      description: Another port to probe.
      type: int
    operating_status:
      description: Whether it passes traffic.
      type: str
    pool_id:
      description: Its pool.
      type: str
    project_id:
      description: The project that owns it.
      type: str
    protocol_port:
      description: Its port.
      type: int
    provisioning_status:
      description: The state of its last change.
      type: str
    region:
      description: The region that it is in.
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
    vnic_type:
      description: The type of its virtual NIC.
      type: str
    weight:
      description: Its share of the traffic.
      type: int
pool:
  description: Its pool.
  returned: when the member exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    alpn_protocols:
      description: Its ALPN protocols.
      type: list
    ca_tls_container_ref:
      description: The authority that members' certificates must come from.
      type: str
    created_at:
      description: When it was created.
      type: str
    crl_container_ref:
      description: The revocation list for members' certificates.
      type: str
    description:
      description: Its description.
      type: str
    health_monitor_id:
      description: Its health monitor.
      type: str
    is_admin_state_up:
      description: Whether it is enabled.
      type: bool
    lb_algorithm:
      description: How it picks a member.
      type: str
    listener_id:
      description: Its first listener.
      type: str
    listeners:
      description: Its listeners, each with an C(id).
      type: list
    loadbalancer_id:
      description: Its load balancer.
      type: str
    loadbalancers:
      description: Its load balancer, as a list of one.
      type: list
    members:
      description: Its members, each with an C(id).
      type: list
    operating_status:
      description: Whether it passes traffic.
      type: str
    project_id:
      description: The project that owns it.
      type: str
    protocol:
      description: Its protocol.
      type: str
    provisioning_status:
      description: The state of its last change.
      type: str
    region:
      description: The region that it is in.
      type: str
    session_persistence:
      description: How a client stays with one member.
      type: dict
    tags:
      description: Its tags.
      type: list
    tenant_id:
      description: The same as C(project_id).
      type: str
    tls_ciphers:
      description: Its TLS ciphers.
      type: str
    tls_container_ref:
      description: The certificate that it shows to members.
      type: str
    tls_enabled:
      description: Whether it talks TLS to its members.
      type: bool
    tls_versions:
      description: Its TLS versions.
      type: list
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
from ..module_utils._resources.octavia.lb_member import Member


def main() -> None:
    run_module(StateModule(Member))


if __name__ == "__main__":
    main()
