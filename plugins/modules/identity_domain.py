#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/keystone/identity_domain.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: identity_domain
short_description: Manage a Keystone domain
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. Keystone deletes a domain with all its projects, users, groups and roles,
    and leaves the projects' servers, volumes and the like without an owner. So O(state=absent)
    names all of that and refuses, unless O(force) is set.
  - A domain of the user or the project that the task is logged in with cannot be deleted
    or disabled by it.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the domain. A name in the shape of an id is taken
      for its id. With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the domain directly. With O(name), it renames it.
    type: str
  description:
    description: A description. An empty value clears it.
    type: str
  is_enabled:
    description: Whether its users may log in, and anyone to its projects.
    type: bool
    aliases:
      - enabled
  force:
    description: Delete it even if it is not empty.
    type: bool
    default: false
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Provide a domain
  converge.openstack.identity_domain:
    cloud: admin
    name: partners
    description: Accounts of other companies

- name: Delete it, with all its projects, users, groups and roles
  converge.openstack.identity_domain:
    cloud: admin
    name: partners
    state: absent
    force: true
"""

RETURN = r"""
domain:
  description: The domain. A dry run predicts it.
  returned: when it exists
  type: dict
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
    is_enabled:
      description: Whether it is enabled.
      type: bool
    links:
      description: Its address in the API.
      type: dict
    options:
      description: Its options, such as C(immutable).
      type: dict
    region:
      description: The region that it is in.
      type: str
    tags:
      description: Its tags.
      type: list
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
from ..module_utils._resources.keystone.group_assignment import GroupAssignment
from ..module_utils._resources.keystone.identity_domain import Domain
from ..module_utils._resources.keystone.identity_group import Group
from ..module_utils._resources.keystone.identity_role import Role
from ..module_utils._resources.keystone.identity_user import User
from ..module_utils._resources.keystone.project import Project
from ..module_utils._resources.keystone.role_assignment import RoleAssignment


def main() -> None:
    run_module(StateModule(Domain, [Group, Role, User, Project, RoleAssignment, GroupAssignment]))


if __name__ == "__main__":
    main()
