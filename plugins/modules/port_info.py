#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/port.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: port_info
short_description: List Neutron ports
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the ports that match all given options, from every page. M(converge.openstack.port)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the ports with this name or id. A name that none has is tried as
      a pattern with C(*) and C(?).
    type: str
    aliases:
      - port
  network:
    description: Only those of the network with this name or id.
    type: str
    aliases:
      - network_id
"""

EXAMPLES = r"""
- name: Look up ports
  converge.openstack.port_info:
    network: app-net
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.ports | map(attribute='id') | list }}"
"""

RETURN = r"""
ports:
  description: The ports.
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
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.neutron.port import Port


def main() -> None:
    run_module(InfoModule(Port))


if __name__ == "__main__":
    main()
