#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/router.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: router_info
short_description: List Neutron routers
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the routers that match all given options, from every page. M(converge.openstack.router)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the routers with this name or id. A name that none has is tried as
      a pattern with C(*) and C(?).
    type: str
"""

EXAMPLES = r"""
- name: List the routers
  converge.openstack.router_info:
  register: found
"""

RETURN = r"""
routers:
  description: The routers.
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
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.neutron.router import Router


def main() -> None:
    run_module(InfoModule(Router))


if __name__ == "__main__":
    main()
