#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/keystone/project.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: project_info
short_description: List Keystone projects
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the projects that match all given options, from every page. M(converge.openstack.project)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the projects with this name or id. A name that none has is tried
      as a pattern with C(*) and C(?).
    type: str
  domain:
    description: Only those of the domain with this name or id.
    type: str
    aliases:
      - domain_id
"""

EXAMPLES = r"""
- name: Look up the disabled projects of a domain
  converge.openstack.project_info:
    cloud: admin
    domain: default
    filters:
      is_enabled: false
  register: found
"""

RETURN = r"""
projects:
  description: The projects.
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
    description:
      description: Its description.
      type: str
    domain_id:
      description: Its domain.
      type: str
    extra_specs:
      description: Its custom properties.
      type: dict
    is_domain:
      description: Always false.
      type: bool
    is_enabled:
      description: Whether it is enabled.
      type: bool
    links:
      description: Its address in the API.
      type: dict
    options:
      description: Its options, such as C(immutable).
      type: dict
    parent_id:
      description: The project above it, or else its domain.
      type: str
    region:
      description: The region that it is in.
      type: str
    tags:
      description: Its tags.
      type: list
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.keystone.project import Project


def main() -> None:
    run_module(InfoModule(Project))


if __name__ == "__main__":
    main()
