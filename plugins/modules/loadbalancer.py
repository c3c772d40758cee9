#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/octavia/loadbalancer.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: loadbalancer
short_description: Manage an Octavia load balancer
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Creation needs O(vip_network), O(vip_subnet) or O(vip_port).
  - The floating IP is left alone unless the task gives one of the options about it.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the load balancer in its project. A UUID here is
      taken for its id. With O(state=absent), an object that does not match this value
      stays.
    type: str
  id:
    description: The id, which finds the load balancer directly. With O(name), it renames
      it.
    type: str
  description:
    description: A description. An empty value clears it.
    type: str
  is_admin_state_up:
    description: Whether it is enabled.
    type: bool
    aliases:
      - admin_state_up
  vip_network:
    description: The name or id of the network for the VIP. It cannot change in place.
      An empty value counts as omitted.
    type: str
  vip_subnet:
    description: The name or id of the subnet for the VIP. It cannot change in place. An
      empty value counts as omitted.
    type: str
  vip_port:
    description: The name or id of an existing port to use as the VIP. It cannot change
      in place. An empty value counts as omitted.
    type: str
  vip_address:
    description: The address of the VIP. It cannot change in place. An empty value counts
      as omitted, but O(state=absent) refuses one. With O(state=absent), an object that
      does not match this value stays.
    type: str
  flavor:
    description: The name or id of an Octavia flavor. It cannot change in place. V(none)
      clears it, and an empty value is refused if it would. Needs Octavia API version 2.6.
    type: str
  provider:
    description: The provider driver, such as V(amphora) or V(ovn). It cannot change in
      place. An empty value counts as omitted.
    type: str
  availability_zone:
    description: The availability zone. It cannot change in place. V(none) clears it, and
      an empty value is refused if it would. Needs Octavia API version 2.14.
    type: str
  tags:
    description: The exact set of tags. An empty value clears it. Needs Octavia API version
      2.5.
    type: list
    elements: str
  assign_floating_ip:
    description: V(true) gives the VIP a floating IP. V(false) takes it off, and the project
      keeps it.
    type: bool
    aliases:
      - auto_public_ip
  floating_ip_address:
    description: The floating IP to use. It implies O(assign_floating_ip=true). Without
      it, a new one is allocated. An empty value counts as omitted.
    type: str
    aliases:
      - public_ip_address
  floating_ip_network:
    description: The name or id of the external network, if there are several. It implies
      O(assign_floating_ip=true). An empty value counts as omitted.
    type: str
    aliases:
      - public_network
  delete_floating_ip:
    description: Release the floating IP that the load balancer gives up. Without O(assign_floating_ip=true),
      it gives up the one it has.
    type: bool
    default: false
    aliases:
      - delete_public_ip
  cascade:
    description: With O(state=absent), delete its listeners, pools, members and monitors
      too.
    type: bool
    default: true
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Provide a load balancer
  converge.openstack.loadbalancer:
    name: api
    vip_subnet: app-subnet

- name: Delete it with all its parts
  converge.openstack.loadbalancer:
    name: api
    state: absent
"""

RETURN = r"""
load_balancer:
  description: The load balancer. A dry run predicts it.
  returned: when it exists
  type: dict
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
floating_ip:
  description: Its floating IP.
  returned: when it has one and the task gives an option about it
  type: dict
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
from ..module_utils._resources.neutron.port_forwarding import PortForwarding
from ..module_utils._resources.octavia.lb_health_monitor import HealthMonitor
from ..module_utils._resources.octavia.lb_l7_policy import L7Policy
from ..module_utils._resources.octavia.lb_listener import Listener
from ..module_utils._resources.octavia.lb_member import Member
from ..module_utils._resources.octavia.lb_pool import Pool
from ..module_utils._resources.octavia.loadbalancer import LoadBalancer


def main() -> None:
    run_module(StateModule(LoadBalancer, [Listener, Pool, HealthMonitor, L7Policy, Member, PortForwarding]))


if __name__ == "__main__":
    main()
