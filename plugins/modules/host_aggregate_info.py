#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/nova/host_aggregate.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: host_aggregate_info
short_description: List Nova host aggregates
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the host aggregates that match all given options, from every page. M(converge.openstack.host_aggregate)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the host aggregates with this name or id.
    type: str
"""

EXAMPLES = r"""
- name: Look up the aggregates with fast disks
  converge.openstack.host_aggregate_info:
    cloud: admin
    filters:
      metadata:
        ssd: true
  register: found
"""

RETURN = r"""
aggregates:
  description: The host aggregates.
  returned: success
  type: list
  elements: dict
  contains:
    id:
      description: Its id.
      type: int
    name:
      description: Its name.
      type: str
    availability_zone:
      description: Its availability zone.
      type: str
    created_at:
      description: When it was created.
      type: str
    deleted_at:
      description: Null while it exists.
      type: str
    hosts:
      description: Its hosts.
      type: list
    is_deleted:
      description: False while it exists.
      type: bool
    metadata:
      description: Its metadata.
      type: dict
    region:
      description: The region that it is in.
      type: str
    updated_at:
      description: When it last changed.
      type: str
    uuid:
      description: Its id in Placement.
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.nova.host_aggregate import HostAggregate


def main() -> None:
    run_module(InfoModule(HostAggregate))


if __name__ == "__main__":
    main()
