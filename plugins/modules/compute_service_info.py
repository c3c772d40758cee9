#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/nova/compute_service.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: compute_service_info
short_description: List Nova compute services
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the compute services that match all given options, from every page. M(converge.openstack.compute_service)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the compute services with this name or id.
    type: str
  host:
    description: Only those whose host is this.
    type: str
  binary:
    description: Only those whose binary is this.
    type: str
"""

EXAMPLES = r"""
- name: List the compute hosts
  converge.openstack.compute_service_info:
    cloud: admin
    binary: nova-compute
  register: found
"""

RETURN = r"""
compute_services:
  description: The compute services.
  returned: success
  type: list
  elements: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: The same as C(binary).
      type: str
    availability_zone:
      description: Its availability zone.
      type: str
    binary:
      description: Its program.
      type: str
    disabled_reason:
      description: Why it is disabled.
      type: str
    host:
      description: Its host.
      type: str
    is_forced_down:
      description: Whether an operator has declared it down.
      type: bool
    region:
      description: The region that it is in.
      type: str
    state:
      description: Whether it reports in, as V(up) or V(down).
      type: str
    status:
      description: V(enabled) or V(disabled).
      type: str
    update_at:
      description: The same as C(updated_at).
      type: str
    updated_at:
      description: When it last changed.
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.nova.compute_service import ComputeService


def main() -> None:
    run_module(InfoModule(ComputeService))


if __name__ == "__main__":
    main()
