#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/subnet.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: subnet
short_description: Manage a Neutron subnet
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Creation needs O(cidr), O(subnet_pool) or O(use_default_subnet_pool).
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the subnet in its project. A UUID here is taken
      for its id. With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the subnet directly. With O(name), it renames it.
    type: str
  network:
    description: The name or id of the network. Needed for creation. With O(state=absent),
      an object that does not match this value stays.
    type: str
    aliases:
      - network_name
  description:
    description: A description. An empty value clears it.
    type: str
  cidr:
    description: The address range. It cannot change in place. An empty value counts as
      omitted, but O(state=absent) refuses one. With O(state=absent), an object that does
      not match this value stays.
    type: str
  ip_version:
    description: V(4) or V(6). By default it follows from O(cidr) or O(subnet_pool), or
      else is V(4). It cannot change in place.
    type: int
  subnet_pool:
    description: The name or id of a subnet pool to take the range from. It cannot change
      in place. V(none) clears it, and an empty value is refused if it would.
    type: str
  use_default_subnet_pool:
    description: Take the range from the default subnet pool. Used only for creation.
    type: bool
    aliases:
      - use_default_subnetpool
  prefix_length:
    description: The length of the prefix to take from the pool. It cannot change in place.
    type: int
  network_segment:
    description: The name or id of the network's segment. V(none) clears it, and an empty
      value is refused if it would.
    type: str
  is_dhcp_enabled:
    description: Whether it has DHCP.
    type: bool
    aliases:
      - enable_dhcp
  gateway_ip:
    description: The address of the gateway.
    type: str
  disable_gateway_ip:
    description: V(true) removes the gateway, and V(false) does nothing.
    type: bool
    aliases:
      - no_gateway_ip
  dns_nameservers:
    description: The addresses of DNS servers, in order.
    type: list
    elements: str
  allocation_pools:
    description: The exact set of ranges from which ports get addresses.
    type: list
    elements: dict
    suboptions:
      start:
        description: The first address.
        type: str
        required: true
      end:
        description: The last address.
        type: str
        required: true
  host_routes:
    description: The exact set of routes that DHCP announces.
    type: list
    elements: dict
    suboptions:
      destination:
        description: The CIDR to route.
        type: str
        required: true
      nexthop:
        description: The address of the router.
        type: str
        required: true
  ipv6_ra_mode:
    description: The mode of router advertisements. One of V(dhcpv6-stateful), V(dhcpv6-stateless)
      and V(slaac). It cannot change in place. V(none) clears it, and an empty value is
      refused if it would.
    type: str
  ipv6_address_mode:
    description: How ports get their addresses. One of V(dhcpv6-stateful), V(dhcpv6-stateless)
      and V(slaac). It cannot change in place. V(none) clears it, and an empty value is
      refused if it would.
    type: str
  extra_attrs:
    description: Further fields, under the API's or the result's names. Unlike O(value_specs),
      they are also compared and updated.
    type: dict
    aliases:
      - extra_specs
  tags:
    description: The exact set of tags. An empty value clears it.
    type: list
    elements: str
  value_specs:
    description: Further fields for the creation request, under the API's names. Used only
      for creation.
    type: dict
  allocation_pool_start:
    description: The first address of a single allocation pool.
    type: str
  allocation_pool_end:
    description: The last address of a single allocation pool.
    type: str
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Provide a subnet
  converge.openstack.subnet:
    name: databases
    network: app-net
    cidr: 198.51.100.0/24
    dns_nameservers: [198.51.100.53, 198.51.100.54]
    allocation_pools:
      - start: 198.51.100.100
        end: 198.51.100.200
"""

RETURN = r"""
subnet:
  description: The subnet. A dry run predicts it.
  returned: when it exists
  type: dict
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
id:
  description: The id of the subnet.
  returned: when it exists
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
from ..module_utils._resources.neutron.port import Port
from ..module_utils._resources.neutron.router_interface import RouterInterface
from ..module_utils._resources.neutron.subnet import Subnet


def main() -> None:
    run_module(StateModule(Subnet, [Port, RouterInterface]))


if __name__ == "__main__":
    main()
