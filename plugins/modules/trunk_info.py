#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/trunk.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: trunk_info
short_description: List Neutron trunks
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the trunks that match all given options, from every page. M(converge.openstack.trunk)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the trunks with this name or id. A name that none has is tried as
      a pattern with C(*) and C(?).
    type: str
"""

EXAMPLES = r"""
- name: List the trunks
  converge.openstack.trunk_info:
  register: found
"""

RETURN = r"""
trunks:
  description: The trunks.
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
    created_at:
      description: When it was created.
      type: str
    description:
      description: Its description.
      type: str
    if_match:
      description: Always null. It is there because openstacksdk has it.
      type: list
    is_admin_state_up:
      description: Whether it is enabled.
      type: bool
    port_id:
      description: Its parent port.
      type: str
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    revision_number:
      description: Rises with each change.
      type: int
    status:
      description: Its state.
      type: str
    sub_ports:
      description: Its subports, each with C(port_id), C(segmentation_type) and C(segmentation_id).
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
from ..module_utils._resources.neutron.trunk import Trunk


def main() -> None:
    run_module(InfoModule(Trunk))


if __name__ == "__main__":
    main()
