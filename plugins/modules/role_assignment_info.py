#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/keystone/role_assignment.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: role_assignment_info
short_description: List Keystone role assignments
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the role assignments that match all given options, from every page. M(converge.openstack.role_assignment)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the role assignments with this name or id.
    type: str
  role_domain:
    description: The name or id of the domain in which to look up O(role).
    type: str
  user_domain:
    description: The name or id of the domain in which to look up O(user).
    type: str
  group_domain:
    description: The name or id of the domain in which to look up O(group).
    type: str
  project_domain:
    description: The name or id of the domain in which to look up O(project).
    type: str
  role:
    description: Only those of the role with this name or id.
    type: str
    aliases:
      - role_id
  user:
    description: Only those of the user with this name or id.
    type: str
    aliases:
      - user_id
  group:
    description: Only those of the group with this name or id.
    type: str
    aliases:
      - group_id
  project:
    description: Only those of the project with this name or id.
    type: str
    aliases:
      - project_id
  domain:
    description: Only those of the domain with this name or id.
    type: str
    aliases:
      - domain_id
  system:
    description: Only those whose system is this.
    type: str
  inherited:
    description: Only those whose inherited is this.
    type: bool
"""

EXAMPLES = r"""
- name: List who has which role in a project
  converge.openstack.role_assignment_info:
    cloud: admin
    project: other
  register: found
"""

RETURN = r"""
role_assignments:
  description: The role assignments.
  returned: success
  type: list
  elements: dict
  contains:
    id:
      description: Its address in the API.
      type: str
    domain_id:
      description: The id of its domain, if it has one.
      type: str
    domain_name:
      description: The name of its domain, if it has one.
      type: str
    group_id:
      description: The id of its group, if it has one.
      type: str
    group_name:
      description: The name of its group, if it has one.
      type: str
    inherited:
      description: Whether it holds in the projects below.
      type: bool
    project_id:
      description: The id of its project, if it has one.
      type: str
    project_name:
      description: The name of its project, if it has one.
      type: str
    region:
      description: The region that it is in.
      type: str
    role_id:
      description: The id of its role.
      type: str
    role_name:
      description: The name of its role.
      type: str
    system:
      description: V(all) for a role in the whole system.
      type: str
    user_id:
      description: The id of its user, if it has one.
      type: str
    user_name:
      description: The name of its user, if it has one.
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.keystone.role_assignment import RoleAssignment


def main() -> None:
    run_module(InfoModule(RoleAssignment))


if __name__ == "__main__":
    main()
