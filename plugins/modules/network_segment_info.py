#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/network_segment.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: network_segment_info
short_description: List Neutron network segments
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the network segments that match all given options, from every page. M(converge.openstack.network_segment)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the network segments with this name or id.
    type: str
  network:
    description: Only those of the network with this name or id.
    type: str
"""

EXAMPLES = r"""
- name: List the segments of a network
  converge.openstack.network_segment_info:
    cloud: admin
    network: public
  register: found
"""

RETURN = r"""
network_segments:
  description: The network segments.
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
    network_id:
      description: Its network.
      type: str
    network_type:
      description: Its type.
      type: str
    physical_network:
      description: Its physical network.
      type: str
    region:
      description: The region that it is in.
      type: str
    revision_number:
      description: Rises with each change.
      type: int
    segmentation_id:
      description: Its VLAN or tunnel id.
      type: int
    updated_at:
      description: When it last changed.
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.neutron.network_segment import NetworkSegment


def main() -> None:
    run_module(InfoModule(NetworkSegment))


if __name__ == "__main__":
    main()
