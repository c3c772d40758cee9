#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/subnet.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: subnet_info
short_description: List Neutron subnets
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the subnets that match all given options, from every page. M(converge.openstack.subnet)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the subnets with this name or id.
    type: str
    aliases:
      - subnet
  network:
    description: Only those of the network with this name or id.
    type: str
    aliases:
      - network_name
"""

EXAMPLES = r"""
- name: Look up subnets
  converge.openstack.subnet_info:
    network: app-net
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.subnets | map(attribute='id') | list }}"
"""

RETURN = r"""
subnets:
  description: The subnets.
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
    allocation_pools:
      description: The ranges from which ports get addresses.
      type: list
    cidr:
      description: Its address range.
      type: str
    created_at:
      description: When it was created.
      type: str
    description:
      description: Its description.
      type: str
    dns_nameservers:
      description: Its DNS servers.
      type: list
    dns_publish_fixed_ip:
      description: Whether its addresses are published in DNS.
      type: bool
    gateway_ip:
      description: Its gateway.
      type: str
    host_routes:
      description: The routes that DHCP announces.
      type: list
    if_match:
      description: Always null. It is there because openstacksdk has it.
      type: list
    ip_version:
      description: V(4) or V(6).
      type: int
    ipv6_address_mode:
      description: How ports get IPv6 addresses.
      type: str
    ipv6_ra_mode:
      description: How routers advertise it.
      type: str
    is_dhcp_enabled:
      description: Whether it has DHCP.
      type: bool
    network_id:
      description: Its network.
      type: str
    prefix_length:
      description: The prefix length that was asked for, if Neutron shows it.
      type: int
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    revision_number:
      description: Rises with each change.
      type: int
    router:external:
      description: Whether its network is external.
      type: bool
    segment_id:
      description: Its segment.
      type: str
    service_types:
      description: The kinds of port that it is reserved for.
      type: list
    subnet_pool_id:
      description: The pool that its range came from.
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
    use_default_subnet_pool:
      description: Whether the default pool was asked for, if Neutron shows that.
      type: bool
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.neutron.subnet import Subnet


def main() -> None:
    run_module(InfoModule(Subnet))


if __name__ == "__main__":
    main()
