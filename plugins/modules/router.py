#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/router.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: router
short_description: Manage a Neutron router
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Manages the router with its gateway, interfaces and routes. Only those that differ
    are touched.
  - Deleting a router removes its interfaces, and Neutron deletes their ports.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the router in its project. A UUID here is taken
      for its id. With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the router directly. With O(name), it renames it.
    type: str
  description:
    description: A description. An empty value clears it.
    type: str
  is_admin_state_up:
    description: Whether it is enabled.
    type: bool
    aliases:
      - admin_state_up
  network:
    description: The name or id of the external network of its gateway. V(none) clears
      it, and an empty value is refused if it would.
    type: str
    aliases:
      - external_network_id
  enable_snat:
    description: Whether the gateway translates source addresses. For admins.
    type: bool
  external_fixed_ips:
    description: The exact set of the gateway's addresses. For admins.
    type: list
    elements: dict
    aliases:
      - external_fixed_ip
    suboptions:
      ip_address:
        description: The address.
        type: str
        aliases:
          - ip
      subnet_id:
        description: The name or id of the subnet.
        type: str
        aliases:
          - subnet
        required: true
  external_gateway_info:
    description: Another way to give O(network), O(enable_snat) and O(external_fixed_ips).
    type: dict
    suboptions:
      network:
        description: The name or id of the external network.
        type: str
      enable_snat:
        description: Whether the gateway translates source addresses. For admins.
        type: bool
      external_fixed_ips:
        description: The exact set of the gateway's addresses. For admins.
        type: list
        elements: dict
        suboptions:
          ip_address:
            description: The address.
            type: str
            aliases:
              - ip
          subnet_id:
            description: The name or id of the subnet.
            type: str
            aliases:
              - subnet
            required: true
  interfaces:
    description: The exact set of subnets that it joins. An item is a subnet's name or
      id, or a dictionary with C(subnet), and perhaps its network as C(net) and the router's
      address as C(portip). Without C(portip), a new interface takes the subnet's gateway
      address.
    type: list
    elements: raw
  routes:
    description: The exact set of static routes.
    type: list
    elements: dict
    suboptions:
      destination:
        description: A CIDR.
        type: str
        aliases:
          - destination_cidr
        required: true
      nexthop:
        description: An address in one of its subnets.
        type: str
        aliases:
          - next_hop
        required: true
  tags:
    description: The exact set of tags. An empty value clears it.
    type: list
    elements: str
  value_specs:
    description: Further fields for the creation request, under the API's names. Used only
      for creation.
    type: dict
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Provide a network for the back office
  converge.openstack.network:
    name: office

- name: Provide its subnet
  converge.openstack.subnet:
    name: office
    network: office
    cidr: 198.51.100.0/24

- name: Join it to the outside
  converge.openstack.router:
    name: office
    network: public
    interfaces: [office]
    routes:
      - destination: 10.8.0.0/16
        nexthop: 198.51.100.8
"""

RETURN = r"""
router:
  description: The router. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    availability_zone_hints:
      description: The zones that were asked for.
      type: list
    availability_zones:
      description: The zones that serve it.
      type: list
    created_at:
      description: When it was created.
      type: str
    description:
      description: Its description.
      type: str
    enable_ndp_proxy:
      description: Whether it answers neighbour discovery for inner addresses.
      type: bool
    evpn_vni:
      description: Its EVPN network identifier.
      type: int
    external_gateway_info:
      description: 'Its gateway: C(network_id), C(enable_snat) and C(external_fixed_ips).'
      type: dict
    flavor_id:
      description: Its flavor.
      type: str
    if_match:
      description: Always null. It is there because openstacksdk has it.
      type: list
    is_admin_state_up:
      description: Whether it is enabled.
      type: bool
    is_distributed:
      description: Whether it is distributed. For admins.
      type: bool
    is_ha:
      description: Whether it is highly available. For admins.
      type: bool
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    revision_number:
      description: Rises with each change.
      type: int
    routes:
      description: Its static routes.
      type: list
    status:
      description: Its state.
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
from ..module_utils._resources.neutron.router import Router
from ..module_utils._resources.neutron.router_interface import RouterInterface


def main() -> None:
    run_module(StateModule(Router, [RouterInterface]))


if __name__ == "__main__":
    main()
