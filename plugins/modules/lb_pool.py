#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/octavia/lb_pool.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: lb_pool
short_description: Manage a pool of an Octavia load balancer
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Creation needs O(listener) or O(load_balancer). The task waits for the load balancer
    before and after each write.
  - Deleting a pool deletes its members and its monitor.
  - State a pool's members either here or with M(converge.openstack.lb_member), because
    O(members) removes all others.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the pool in its project. A UUID here is taken for
      its id. With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the pool directly. With O(name), it renames it.
    type: str
  load_balancer:
    description: The name or id of the load balancer. With O(state=absent), an object that
      does not match this value stays.
    type: str
    aliases:
      - loadbalancer
  listener:
    description: The name or id of the listener whose default pool it is. V(none) clears
      it, and an empty value is refused if it would. With O(state=absent), an object that
      does not match this value stays.
    type: str
  description:
    description: A description. An empty value clears it.
    type: str
  protocol:
    description: The protocol. One of V(HTTP), V(HTTPS), V(PROXY), V(PROXYV2), V(TCP),
      V(UDP) and V(SCTP). A new pool gets V(HTTP) by default. It cannot change in place.
    type: str
  lb_algorithm:
    description: How a member is chosen. One of V(ROUND_ROBIN), V(LEAST_CONNECTIONS), V(SOURCE_IP)
      and V(SOURCE_IP_PORT). A new pool gets V(ROUND_ROBIN) by default.
    type: str
  session_persistence:
    description: How a client stays with one member. V({}) turns that off.
    type: dict
    suboptions:
      type:
        description: What tells clients apart. One of V(APP_COOKIE), V(HTTP_COOKIE) and
          V(SOURCE_IP).
        type: str
      cookie_name:
        description: The cookie, for V(APP_COOKIE).
        type: str
      persistence_timeout:
        description: Seconds for which a UDP flow is remembered.
        type: int
      persistence_granularity:
        description: The netmask that groups UDP clients.
        type: str
  is_admin_state_up:
    description: Whether it is enabled.
    type: bool
    aliases:
      - admin_state_up
  tls_enabled:
    description: Whether it talks TLS to its members. Needs Octavia API version 2.8.
    type: bool
  tls_container_ref:
    description: 'The name, id or URL of the certificate that it shows to members: a secret
      with a PKCS#12 bundle, or a secret container. V(none) clears it, and an empty value
      is refused if it would. Needs Octavia API version 2.8.'
    type: str
  ca_tls_container_ref:
    description: The name, id or URL of the secret with the authority that members' certificates
      must come from. V(none) clears it, and an empty value is refused if it would. Needs
      Octavia API version 2.8.
    type: str
  crl_container_ref:
    description: The name, id or URL of the secret with that authority's revocation list.
      V(none) clears it, and an empty value is refused if it would. Needs Octavia API version
      2.8.
    type: str
  tls_versions:
    description: The exact set of TLS versions. Each is one of V(SSLv3), V(TLSv1), V(TLSv1.1),
      V(TLSv1.2) and V(TLSv1.3). An empty value counts as omitted. Needs Octavia API version
      2.18.
    type: list
    elements: str
  tls_ciphers:
    description: The ciphers, in OpenSSL's notation with colons. An empty value counts
      as omitted. Needs Octavia API version 2.15.
    type: str
  alpn_protocols:
    description: The protocols to offer, the preferred one first. Each is one of V(h2),
      V(http/1.1) and V(http/1.0). An empty value counts as omitted. Needs Octavia API
      version 2.24.
    type: list
    elements: str
  tags:
    description: The exact set of tags. An empty value clears it. Needs Octavia API version
      2.5.
    type: list
    elements: str
  members:
    description: The exact set of members. One request adds, changes and removes them,
      so the pool is never without any in between. A member that stays keeps the settings
      that its item omits.
    type: list
    elements: dict
    suboptions:
      address:
        description: The member's address.
        type: str
        required: true
      protocol_port:
        description: The member's port.
        type: int
        required: true
      name:
        description: Its name.
        type: str
      subnet:
        description: The name or id of the subnet through which a new member is reached.
        type: str
        aliases:
          - subnet_id
      weight:
        description: Its share of the traffic, from V(0) to V(256).
        type: int
      backup:
        description: Whether it gets traffic only when all others are down.
        type: bool
      monitor_address:
        description: Another address to probe.
        type: str
      monitor_port:
        description: Another port to probe.
        type: int
      is_admin_state_up:
        description: Whether it is enabled.
        type: bool
        aliases:
          - admin_state_up
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Provide a pool with sticky sessions
  converge.openstack.lb_pool:
    name: sessions
    load_balancer: app-lb
    protocol: HTTP
    lb_algorithm: LEAST_CONNECTIONS
    session_persistence:
      type: HTTP_COOKIE

- name: Give the pool exactly these members, in one request
  converge.openstack.lb_pool:
    name: sessions
    load_balancer: app-lb
    members:
      - address: 192.0.2.11
        protocol_port: 8080
      - address: 192.0.2.12
        protocol_port: 8080
        weight: 2
"""

RETURN = r"""
pool:
  description: The pool. A dry run predicts it.
  returned: when it exists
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
from ..module_utils._resources.octavia.lb_health_monitor import HealthMonitor
from ..module_utils._resources.octavia.lb_l7_policy import L7Policy
from ..module_utils._resources.octavia.lb_member import Member
from ..module_utils._resources.octavia.lb_pool import Pool


def main() -> None:
    run_module(StateModule(Pool, [HealthMonitor, L7Policy, Member]))


if __name__ == "__main__":
    main()
