#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/octavia/lb_pool.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: lb_pool_info
short_description: List Octavia pools
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the pools that match all given options, from every page. M(converge.openstack.lb_pool)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the pools with this name or id.
    type: str
  load_balancer:
    description: Only those of the load balancer with this name or id.
    type: str
    aliases:
      - loadbalancer
  listener:
    description: Only those whose listener has this name or id.
    type: str
"""

EXAMPLES = r"""
- name: Look up pools
  converge.openstack.lb_pool_info:
    load_balancer: app-lb
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.pools | map(attribute='id') | list }}"
"""

RETURN = r"""
pools:
  description: The pools.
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
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.octavia.lb_pool import Pool


def main() -> None:
    run_module(InfoModule(Pool))


if __name__ == "__main__":
    main()
