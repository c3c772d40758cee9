#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/manila/share_network.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: share_network_info
short_description: List Manila share networks
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the share networks that match all given options, from every page. M(converge.openstack.share_network)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the share networks with this name or id.
    type: str
  network:
    description: Only those whose network has this name or id.
    type: str
"""

EXAMPLES = r"""
- name: Look up share networks
  converge.openstack.share_network_info:
    network: app-net
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.share_networks | map(attribute='id') | list }}"
"""

RETURN = r"""
share_networks:
  description: The share networks.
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
    availability_zone:
      description: Its availability zone.
      type: str
    created_at:
      description: When it was created.
      type: str
    description:
      description: Its description.
      type: str
    network_allocation_update_support:
      description: Whether it can get further subnets while it is in use.
      type: bool
    neutron_net_id:
      description: Its Neutron network.
      type: str
    neutron_subnet_id:
      description: Its Neutron subnet.
      type: str
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    security_service_update_support:
      description: Whether its security services can change while it is in use.
      type: bool
    share_network_subnets:
      description: All its subnets, from Manila API version 2.51.
      type: list
    status:
      description: Its state.
      type: str
    updated_at:
      description: When it last changed.
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.manila.share_network import ShareNetwork


def main() -> None:
    run_module(InfoModule(ShareNetwork))


if __name__ == "__main__":
    main()
