#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/port.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: port
short_description: Manage a Neutron port
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - A port is ready when it is ACTIVE or DOWN. Fields that Nova sets stay as they are,
    unless the task gives them.
  - C(port) is also a task keyword, so write the module's full name.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the port in its project. A UUID here is taken for
      its id. With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the port directly. With O(name), it renames it.
    type: str
  network:
    description: The name or id of the network. Ports of one name on two networks are two
      ports. Needed for creation. With O(state=absent), an object that does not match this
      value stays.
    type: str
    aliases:
      - network_id
  description:
    description: A description. An empty value clears it.
    type: str
  is_admin_state_up:
    description: Whether it is enabled.
    type: bool
    aliases:
      - admin_state_up
  mac_address:
    description: The MAC address. It cannot change in place, except for an admin, while
      the port is not bound. An empty value counts as omitted, but O(state=absent) refuses
      one. With O(state=absent), an object that does not match this value stays.
    type: str
  device_owner:
    description: The kind of thing that uses the port. V(none) clears it, and an empty
      value is refused if it would.
    type: str
  device_id:
    description: The id of the thing that uses the port. V(none) clears it, and an empty
      value is refused if it would.
    type: str
  security_groups:
    description: The exact set of security groups, by name or id. A new port without this
      option gets the project's default group.
    type: list
    elements: str
    aliases:
      - security_group_ids
  no_security_groups:
    description: V(true) removes all security groups, and V(false) does nothing.
    type: bool
  fixed_ips:
    description: The exact set of addresses. An item with only a subnet keeps the address
      that the port has there. With O(state=absent), an object that does not match this
      value stays.
    type: list
    elements: dict
    aliases:
      - fixed_ip
    suboptions:
      ip_address:
        description: The address.
        type: str
      subnet:
        description: The name or id of the subnet.
        type: str
        aliases:
          - subnet_id
  allowed_address_pairs:
    description: The exact set of further addresses that may send through the port.
    type: list
    elements: dict
    suboptions:
      ip_address:
        description: An address or CIDR.
        type: str
        required: true
      mac_address:
        description: The MAC address. Neutron fills in the port's own.
        type: str
  extra_dhcp_opts:
    description: The exact set of DHCP options.
    type: list
    elements: dict
    suboptions:
      opt_name:
        description: The option's name.
        type: str
        required: true
      opt_value:
        description: The option's value.
        type: str
        required: true
      ip_version:
        description: V(4), the default, or V(6).
        type: int
  is_port_security_enabled:
    description: Whether security groups and spoofing protection apply. V(false) needs
      a port without groups and address pairs.
    type: bool
    aliases:
      - port_security_enabled
  binding_host_id:
    description: The host to bind the port on. For admins. V(none) clears it, and an empty
      value is refused if it would.
    type: str
  binding_profile:
    description: Settings for the binding driver. By default, only the C(service) role
      may set them.
    type: dict
  binding_vnic_type:
    description: The type of virtual NIC. One of V(normal), V(direct), V(direct-physical),
      V(macvtap), V(baremetal), V(virtio-forwarder), V(smart-nic), V(vdpa), V(remote-managed),
      V(accelerator-direct) and V(accelerator-direct-physical). An empty value counts as
      omitted.
    type: str
    aliases:
      - vnic_type
  dns_name:
    description: The host name. V(none) clears it, and an empty value is refused if it
      would.
    type: str
  dns_domain:
    description: The DNS domain. V(none) clears it, and an empty value is refused if it
      would.
    type: str
  qos_policy:
    description: The name or id of a QoS policy. V(none) clears it, and an empty value
      is refused if it would.
    type: str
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
- name: Provide a port with a fixed address
  converge.openstack.port:
    name: db
    network: app-net
    fixed_ips:
      - ip_address: 192.0.2.10
    security_groups: [default]
    allowed_address_pairs:
      - ip_address: 192.0.2.100
  register: db

- name: Show its addresses
  ansible.builtin.debug:
    var: db.port.all_fixed_ips
"""

RETURN = r"""
port:
  description: The port. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    all_fixed_ips:
      description: Its addresses, as plain text.
      type: list
    allowed_address_pairs:
      description: Further addresses that may send through it.
      type: list
    binding_host_id:
      description: The host that it is bound on. For admins.
      type: str
    binding_profile:
      description: Settings for the binding driver. For admins.
      type: dict
    binding_vif_details:
      description: Details of its binding. For admins.
      type: dict
    binding_vif_type:
      description: The type of its binding. For admins.
      type: str
    binding_vnic_type:
      description: The type of its virtual NIC.
      type: str
    created_at:
      description: When it was created.
      type: str
    data_plane_status:
      description: The state of its data plane.
      type: str
    description:
      description: Its description.
      type: str
    device_id:
      description: The thing that uses it.
      type: str
    device_owner:
      description: The kind of thing that uses it.
      type: str
    device_profile:
      description: Its accelerator profile.
      type: str
    dns_assignment:
      description: The DNS names of its addresses.
      type: list
    dns_domain:
      description: Its DNS domain.
      type: str
    dns_name:
      description: Its host name.
      type: str
    extra_dhcp_opts:
      description: Its DHCP options.
      type: list
    fixed_ips:
      description: Its addresses, each with C(ip_address) and C(subnet_id).
      type: list
    hardware_offload_type:
      description: Its kind of hardware offload.
      type: str
    if_match:
      description: Always null. It is there because openstacksdk has it.
      type: list
    ip_allocation:
      description: When it gets its addresses.
      type: str
    is_admin_state_up:
      description: Whether it is enabled.
      type: bool
    is_port_security_enabled:
      description: Whether port security is on.
      type: bool
    mac_address:
      description: Its MAC address.
      type: str
    network_id:
      description: Its network.
      type: str
    numa_affinity_policy:
      description: Its NUMA affinity policy.
      type: str
    project_id:
      description: The project that owns it.
      type: str
    propagate_uplink_status:
      description: Whether it follows the state of the physical link.
      type: bool
    pvlan_community:
      description: Its community in a private VLAN.
      type: str
    pvlan_type:
      description: Its role in a private VLAN.
      type: str
    qos_network_policy_id:
      description: The QoS policy of its network.
      type: str
    qos_policy_id:
      description: Its QoS policy.
      type: str
    region:
      description: The region that it is in.
      type: str
    resource_request:
      description: What it needs from Placement. For admins.
      type: dict
    revision_number:
      description: Rises with each change.
      type: int
    security_group_ids:
      description: Its security groups.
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
    trunk_details:
      description: The trunk that it is the parent of.
      type: dict
    trusted:
      description: Whether it is a trusted SR-IOV function.
      type: bool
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
from ..module_utils._resources.neutron.floating_ip import FloatingIp
from ..module_utils._resources.neutron.port import Port
from ..module_utils._resources.neutron.port_forwarding import PortForwarding
from ..module_utils._resources.neutron.trunk import Trunk


def main() -> None:
    run_module(StateModule(Port, [FloatingIp, PortForwarding, Trunk]))


if __name__ == "__main__":
    main()
