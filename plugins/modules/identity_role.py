#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/keystone/identity_role.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: identity_role
short_description: Manage a Keystone role
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. Keystone deletes a role with all its assignments, and with the application
    credentials that their users have in those projects. So O(state=absent) refuses a role
    that is assigned, unless O(force) is set.
  - A role that the task's own login has cannot be deleted by it.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the role. A name in the shape of an id is taken
      for its id. With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the role directly. With O(name), it renames it.
    type: str
  domain:
    description: The name or id of its domain, if it is for that domain alone. Without
      it, the name means a global role. With O(state=absent), an object that does not match
      this value stays.
    type: str
    aliases:
      - domain_id
  description:
    description: A description. An empty value clears it.
    type: str
  force:
    description: Delete it even if it is assigned.
    type: bool
    default: false
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Provide a global role
  converge.openstack.identity_role:
    cloud: admin
    name: auditor
    description: Reads the logs

- name: Delete it, with its assignments
  converge.openstack.identity_role:
    cloud: admin
    name: auditor
    state: absent
"""

RETURN = r"""
role:
  description: The role. A dry run predicts it.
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
    domain_id:
      description: Its domain, or null for a global role.
      type: str
    links:
      description: Its address in the API.
      type: dict
    options:
      description: Its options, such as C(immutable).
      type: dict
    region:
      description: The region that it is in.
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
from ..module_utils._resources.keystone.identity_role import Role
from ..module_utils._resources.keystone.role_assignment import RoleAssignment


def main() -> None:
    run_module(StateModule(Role, [RoleAssignment]))


if __name__ == "__main__":
    main()
