#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/keystone/role_assignment.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: role_assignment
short_description: Give a Keystone role to a user or a group
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. Give O(role), one of O(user) and O(group), and one of O(project), O(domain)
    and O(system). Other roles stay. A role that comes from a group, from a parent project
    or domain, or from a role that implies it does not count as this assignment.
  - The task cannot take away the role C(admin) or C(manager) that it is logged in with,
    be it from its user or from a group.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  role_domain:
    description: The name or id of the domain in which to look up O(role). With O(state=absent),
      an object that does not match this value stays.
    type: str
  user_domain:
    description: The name or id of the domain in which to look up O(user). With O(state=absent),
      an object that does not match this value stays.
    type: str
  group_domain:
    description: The name or id of the domain in which to look up O(group). With O(state=absent),
      an object that does not match this value stays.
    type: str
  project_domain:
    description: The name or id of the domain in which to look up O(project). With O(state=absent),
      an object that does not match this value stays.
    type: str
  role:
    description: The name or id of the role. Without O(role_domain), a name means a global
      role. Always needed. With O(state=absent), an object that does not match this value
      stays.
    type: str
    aliases:
      - role_id
  user:
    description: The name or id of the user. With O(state=absent), an object that does
      not match this value stays.
    type: str
    aliases:
      - user_id
  group:
    description: The name or id of the group. With O(state=absent), an object that does
      not match this value stays.
    type: str
    aliases:
      - group_id
  project:
    description: The name or id of the project in which the role holds. With O(state=absent),
      an object that does not match this value stays.
    type: str
    aliases:
      - project_id
  domain:
    description: The name or id of the domain in which the role holds, unless O(project)
      is given. Either way, the names of the user, the group and the project are looked
      up in it, unless their own domain is given. With O(state=absent), an object that
      does not match this value stays.
    type: str
    aliases:
      - domain_id
  system:
    description: V(all), for a role in the whole system. With O(state=absent), an object
      that does not match this value stays.
    type: str
  inherited:
    description: Whether the role holds in all projects below the project or domain, and
      not in that itself. Without this option, the task manages the direct assignment,
      which Keystone keeps apart from the inherited one. With O(state=absent), an object
      that does not match this value stays.
    type: bool
"""

EXAMPLES = r"""
- name: Provide a group
  converge.openstack.identity_group:
    cloud: admin
    name: observers
    domain: default

- name: Let it read one project
  converge.openstack.role_assignment:
    cloud: admin
    role: reader
    group: observers
    project: other

- name: Let it read all projects of a domain
  converge.openstack.role_assignment:
    cloud: admin
    role: reader
    group: observers
    domain: default
    inherited: true

- name: Let it read the whole system
  converge.openstack.role_assignment:
    cloud: admin
    role: reader
    group: observers
    system: all

- name: Delete the group, with its assignments
  converge.openstack.identity_group:
    cloud: admin
    name: observers
    domain: default
    state: absent
"""

RETURN = r"""
role_assignment:
  description: The role assignment. A dry run predicts it.
  returned: when it exists
  type: dict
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
action:
  description: What was done, or would be done in a dry run. One of V(create), V(update),
    V(replace), V(delete) and V(none), or for a server V(rebuild).
  returned: unless the input or the login is refused
  type: str
changed_options:
  description: The options that change.
  returned: with RV(action)
  type: list
resource:
  description: What the task is about, as C(kind), C(name) and C(id).
  returned: with RV(action)
  type: dict
removes:
  description: Further objects that go, such as the children of a deleted one, each with
    C(kind), C(name) and C(id).
  returned: when there are any
  type: list
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.state import StateModule
from ..module_utils._resources.keystone.role_assignment import RoleAssignment


def main() -> None:
    run_module(StateModule(RoleAssignment))


if __name__ == "__main__":
    main()
