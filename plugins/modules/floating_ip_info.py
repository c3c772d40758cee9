#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/floating_ip.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: floating_ip_info
short_description: List Neutron floating IPs
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the floating IPs that match all given options, from every page. M(converge.openstack.floating_ip)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the floating IPs with this name or id.
    type: str
  floating_ip_address:
    description: Only those whose floating ip address is this.
    type: str
    aliases:
      - address
  description:
    description: Only those whose description is this.
    type: str
  floating_network:
    description: Only those whose floating network has this name or id.
    type: str
    aliases:
      - network
  port:
    description: Only those whose port has this name or id.
    type: str
  router:
    description: Only those whose router has this name or id.
    type: str
  fixed_ip_address:
    description: Only those whose fixed ip address is this.
    type: str
  status:
    description: Only those whose status is this. One of V(ACTIVE), V(DOWN) and V(ERROR).
    type: str
"""

EXAMPLES = r"""
- name: List the floating IPs
  converge.openstack.floating_ip_info:
  register: found
"""

RETURN = r"""
floating_ips:
  description: The floating IPs.
  returned: success
  type: list
  elements: dict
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
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.neutron.floating_ip import FloatingIp


def main() -> None:
    run_module(InfoModule(FloatingIp))


if __name__ == "__main__":
    main()
