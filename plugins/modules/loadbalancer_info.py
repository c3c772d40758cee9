#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/octavia/loadbalancer.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: loadbalancer_info
short_description: List Octavia load balancers
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the load balancers that match all given options, from every page. M(converge.openstack.loadbalancer)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the load balancers with this name or id.
    type: str
"""

EXAMPLES = r"""
- name: Look up load balancers
  converge.openstack.loadbalancer_info:
    name: app-lb
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.load_balancers | map(attribute='id') | list }}"
"""

RETURN = r"""
load_balancers:
  description: The load balancers.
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
    additional_vips:
      description: Its further VIPs.
      type: list
    availability_zone:
      description: Its availability zone.
      type: str
    created_at:
      description: When it was created.
      type: str
    description:
      description: Its description.
      type: str
    flavor_id:
      description: Its flavor.
      type: str
    is_admin_state_up:
      description: Whether it is enabled.
      type: bool
    listeners:
      description: Its listeners, each with an C(id).
      type: list
    operating_status:
      description: Whether it passes traffic.
      type: str
    pools:
      description: Its pools, each with an C(id).
      type: list
    project_id:
      description: The project that owns it.
      type: str
    provider:
      description: Its provider driver.
      type: str
    provisioning_status:
      description: The state of its last change.
      type: str
    region:
      description: The region that it is in.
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
    vip_address:
      description: The address of its VIP.
      type: str
    vip_network_id:
      description: The network of its VIP.
      type: str
    vip_port_id:
      description: The port of its VIP.
      type: str
    vip_qos_policy_id:
      description: The QoS policy of its VIP.
      type: str
    vip_sg_ids:
      description: The security groups of the VIP port.
      type: list
    vip_subnet_id:
      description: The subnet of its VIP.
      type: str
    vip_vnic_type:
      description: The type of the VIP's virtual NIC.
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.octavia.loadbalancer import LoadBalancer


def main() -> None:
    run_module(InfoModule(LoadBalancer))


if __name__ == "__main__":
    main()
