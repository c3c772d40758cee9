#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_modules/generic/resources.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: resources
short_description: List objects of any type that openstacksdk knows
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For types that have no C(_info) module. The list is the SDK's, so an administrator's
    may cover all projects. In a dry run it shows the cloud as it is. If earlier tasks
    would have changed such objects, the plan is incomplete.
extends_documentation_fragment:
  - converge.openstack._common
attributes:
  diff_mode:
    description: It changes nothing.
    support: full
options:
  service:
    description: The service, as openstacksdk calls it, such as V(network), V(compute)
      or V(block_storage).
    type: str
    required: true
  type:
    description: 'The type, as in the names of openstacksdk''s calls: V(agent) for C(get_agent)
      and C(agents), V(ip) for C(ips).'
    type: str
    required: true
  parameters:
    description: The arguments of openstacksdk's call, such as filters.
    type: dict
  show_secrets:
    description: Return passwords, keys and the like, which are otherwise masked. The result
      then goes only to the variable of C(register).
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: List Nova's availability zones
  converge.openstack.resources:
    service: compute
    type: availability_zone
  register: found
"""

RETURN = r"""
resources:
  description: The objects, with openstacksdk's fields.
  returned: success
  type: list
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.generic.resources import ResourcesModule


def main() -> None:
    run_module(ResourcesModule())


if __name__ == "__main__":
    main()
