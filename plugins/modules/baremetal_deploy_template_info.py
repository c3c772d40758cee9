#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/ironic/baremetal_deploy_template.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: baremetal_deploy_template_info
short_description: List Ironic deploy templates
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the deploy templates that match all given options, from every page. M(converge.openstack.baremetal_deploy_template)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the deploy templates with this name or id.
    type: str
"""

EXAMPLES = r"""
- name: List the deploy templates
  converge.openstack.baremetal_deploy_template_info:
    cloud: system
  register: found
"""

RETURN = r"""
templates:
  description: The deploy templates.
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
    extra:
      description: Its own metadata.
      type: dict
    links:
      description: Its addresses in the API.
      type: list
    location:
      description: Always null. It is there because openstacksdk has it.
      type: dict
    region:
      description: The region that it is in.
      type: str
    steps:
      description: Its steps, with the secrets masked.
      type: list
    updated_at:
      description: When it last changed.
      type: str
    uuid:
      description: The same as C(id).
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.ironic.baremetal_deploy_template import BaremetalDeployTemplate


def main() -> None:
    run_module(InfoModule(BaremetalDeployTemplate))


if __name__ == "__main__":
    main()
