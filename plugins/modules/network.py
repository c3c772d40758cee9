#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/network.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: network
short_description: Manage a Neutron network
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Deleting a network deletes its subnets too.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the network in its project. A UUID here is taken
      for its id. With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the network directly. With O(name), it renames it.
    type: str
  description:
    description: A description. An empty value clears it.
    type: str
  admin_state_up:
    description: Whether the network is enabled.
    type: bool
  shared:
    description: Whether all projects may use it. For admins.
    type: bool
  external:
    description: Whether routers may use it as their gateway. For admins.
    type: bool
  is_default:
    description: Whether it is the default external network. For admins.
    type: bool
  mtu:
    description: The largest packet, in bytes.
    type: int
    aliases:
      - mtu_size
  port_security_enabled:
    description: Whether its new ports have port security.
    type: bool
  dns_domain:
    description: The DNS domain of its ports. V(none) clears it, and an empty value is
      refused if it would.
    type: str
  is_vlan_transparent:
    description: Whether it passes VLAN tags through. It cannot change in place.
    type: bool
  provider_network_type:
    description: Its type, such as V(flat), V(vlan) or V(vxlan). For admins. It cannot
      change in place. An empty value counts as omitted.
    type: str
  provider_physical_network:
    description: The physical network that carries it. For admins. It cannot change in
      place. V(none) clears it, and an empty value is refused if it would.
    type: str
  provider_segmentation_id:
    description: Its VLAN or tunnel number. For admins.
    type: int
  qos_policy:
    description: The name or id of the QoS policy for its ports. V(none) clears it, and
      an empty value is refused if it would.
    type: str
    aliases:
      - qos_policy_id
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
- name: Provide a network
  converge.openstack.network:
    name: backend
    mtu: 1400
    tags: [shop]
"""

RETURN = r"""
network:
  description: The network. A dry run predicts it.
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
    dns_domain:
      description: Its DNS domain.
      type: str
    evpn_vni:
      description: Its EVPN network identifier.
      type: int
    if_match:
      description: Always null. It is there because openstacksdk has it.
      type: list
    ipv4_address_scope_id:
      description: Its IPv4 address scope.
      type: str
    ipv6_address_scope_id:
      description: Its IPv6 address scope.
      type: str
    is_admin_state_up:
      description: Whether it is enabled.
      type: bool
    is_default:
      description: Whether it is the default external network.
      type: bool
    is_l2_adjacent:
      description: Whether all its ports reach each other on layer 2.
      type: bool
    is_port_security_enabled:
      description: Whether port security is on.
      type: bool
    is_router_external:
      description: Whether it is an external network.
      type: bool
    is_shared:
      description: Whether other projects may use it.
      type: bool
    is_vlan_qinq:
      description: Whether it allows stacked VLAN tags.
      type: bool
    is_vlan_transparent:
      description: Whether it passes VLAN tags through.
      type: bool
    mtu:
      description: The largest packet, in bytes.
      type: int
    project_id:
      description: The project that owns it.
      type: str
    provider_network_type:
      description: Its type. For admins.
      type: str
    provider_physical_network:
      description: Its physical network. For admins.
      type: str
    provider_segmentation_id:
      description: Its VLAN or tunnel number. For admins.
      type: int
    pvlan:
      description: Whether it has private VLANs.
      type: bool
    qos_policy_id:
      description: Its QoS policy.
      type: str
    region:
      description: The region that it is in.
      type: str
    revision_number:
      description: Rises with each change.
      type: int
    segments:
      description: Its segments, if it has several. For admins.
      type: list
    status:
      description: Its state.
      type: str
    subnet_ids:
      description: Its subnets.
      type: list
    tags:
      description: Its tags.
      type: list
    tenant_id:
      description: The same as C(project_id).
      type: str
    updated_at:
      description: When it last changed.
      type: str
id:
  description: The id of the network.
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
from ..module_utils._resources.neutron.floating_ip import FloatingIp
from ..module_utils._resources.neutron.network import Network
from ..module_utils._resources.neutron.neutron_rbac_policy import RbacPolicy
from ..module_utils._resources.neutron.port import Port
from ..module_utils._resources.neutron.router import Router
from ..module_utils._resources.neutron.router_interface import RouterInterface
from ..module_utils._resources.neutron.subnet import Subnet


def main() -> None:
    run_module(StateModule(Network, [FloatingIp, RbacPolicy, Port, Router, Subnet, RouterInterface]))


if __name__ == "__main__":
    main()
