#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/octavia/lb_listener.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: lb_listener_info
short_description: List Octavia listeners
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the listeners that match all given options, from every page. M(converge.openstack.lb_listener)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the listeners with this name or id.
    type: str
  load_balancer:
    description: Only those of the load balancer with this name or id.
    type: str
    aliases:
      - loadbalancer
"""

EXAMPLES = r"""
- name: Look up listeners
  converge.openstack.lb_listener_info:
    load_balancer: app-lb
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.listeners | map(attribute='id') | list }}"
"""

RETURN = r"""
listeners:
  description: The listeners.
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
    allowed_cidrs:
      description: The networks that may connect.
      type: list
    alpn_protocols:
      description: Its ALPN protocols.
      type: list
    client_authentication:
      description: Whether clients must show a certificate.
      type: str
    client_ca_tls_container_ref:
      description: The authority that clients' certificates must come from.
      type: str
    client_crl_container_ref:
      description: The revocation list for clients' certificates.
      type: str
    connection_limit:
      description: The most connections at a time.
      type: int
    created_at:
      description: When it was created.
      type: str
    default_pool:
      description: Its default pool, if Octavia shows it whole.
      type: dict
    default_pool_id:
      description: Its default pool.
      type: str
    default_tls_container_ref:
      description: Its certificate.
      type: str
    description:
      description: Its description.
      type: str
    hsts_max_age:
      description: The age in its HSTS header.
      type: int
    insert_headers:
      description: The headers that it adds.
      type: dict
    is_admin_state_up:
      description: Whether it is enabled.
      type: bool
    is_hsts_include_subdomains:
      description: Whether its HSTS header covers subdomains.
      type: bool
    is_hsts_preload:
      description: Whether its HSTS header asks for preloading.
      type: bool
    l7_policies:
      description: Its L7 policies, each with an C(id).
      type: list
    load_balancer_id:
      description: Its load balancer.
      type: str
    load_balancers:
      description: Its load balancer, as a list of one.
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
    protocol_port:
      description: Its port.
      type: int
    provisioning_status:
      description: The state of its last change.
      type: str
    region:
      description: The region that it is in.
      type: str
    sni_container_refs:
      description: Its certificates for SNI.
      type: list
    tags:
      description: Its tags.
      type: list
    tenant_id:
      description: The same as C(project_id).
      type: str
    timeout_client_data:
      description: Milliseconds that a client may stay silent.
      type: int
    timeout_member_connect:
      description: Milliseconds to connect to a member.
      type: int
    timeout_member_data:
      description: Milliseconds that a member may stay silent.
      type: int
    timeout_tcp_inspect:
      description: Milliseconds to wait for content to inspect.
      type: int
    tls_ciphers:
      description: Its TLS ciphers.
      type: str
    tls_versions:
      description: Its TLS versions.
      type: list
    updated_at:
      description: When it last changed.
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.octavia.lb_listener import Listener


def main() -> None:
    run_module(InfoModule(Listener))


if __name__ == "__main__":
    main()
