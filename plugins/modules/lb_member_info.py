#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/octavia/lb_member.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: lb_member_info
short_description: List Octavia members
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the members that match all given options, from every page. M(converge.openstack.lb_member)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the members with this name or id.
    type: str
  load_balancer:
    description: The name or id of the pool's load balancer, where pools share a name.
    type: str
    aliases:
      - loadbalancer
  pool:
    description: Only those of the pool with this name or id. Always needed.
    type: str
    aliases:
      - pool_id
"""

EXAMPLES = r"""
- name: Look up members
  converge.openstack.lb_member_info:
    pool: app-pool
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.members | map(attribute='id') | list }}"
"""

RETURN = r"""
members:
  description: The members.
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
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.octavia.lb_member import Member


def main() -> None:
    run_module(InfoModule(Member))


if __name__ == "__main__":
    main()
