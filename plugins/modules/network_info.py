#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/network.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: network_info
short_description: List Neutron networks
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the networks that match all given options, from every page. M(converge.openstack.network)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the networks with this name or id. A name that none has is tried
      as a pattern with C(*) and C(?).
    type: str
"""

EXAMPLES = r"""
- name: Look up networks
  converge.openstack.network_info:
    filters:
      is_router_external: true
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.networks | map(attribute='id') | list }}"
"""

RETURN = r"""
networks:
  description: The networks.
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
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.neutron.network import Network


def main() -> None:
    run_module(InfoModule(Network))


if __name__ == "__main__":
    main()
