#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/keystone/identity_user.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: identity_user
short_description: Manage a Keystone user
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. The account that the task is logged in with cannot be deleted or disabled
    by it.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the user. A name in the shape of an id is taken
      for its id. With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the user directly. With O(name), it renames it.
    type: str
  domain:
    description: The name or id of its domain. Without it, the name must be that of only
      one user in all domains, and a new one goes into the domain that the login is scoped
      to, or else into the default domain. With O(state=absent), an object that does not
      match this value stays.
    type: str
    aliases:
      - domain_id
  description:
    description: A description. An empty value clears it.
    type: str
  email:
    description: Its email address. An empty value clears it.
    type: str
  default_project:
    description: The name or id of the project that a login gets if it names none. One
      in O(domain) comes first. V(none) clears it, and an empty value is refused if it
      would.
    type: str
    aliases:
      - default_project_id
  is_enabled:
    description: Whether it may log in. Keystone deletes the application credentials of
      one that may not.
    type: bool
    aliases:
      - enabled
  password:
    description: Its password. It appears in no result, diff, plan or log.
    type: str
  update_password:
    description: V(always) needs O(password), and sets it on every run, which reports a
      change and revokes the user's tokens. V(on_create) sets it only for a new user.
    type: str
    default: on_create
    choices:
      - always
      - on_create
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Provide a user
  converge.openstack.identity_user:
    cloud: admin
    name: deployer
    domain: default
    email: deployer@example.org
    password: "{{ lookup('ansible.builtin.password', 'deployer.password') }}"

- name: Delete it, with its roles and memberships
  converge.openstack.identity_user:
    cloud: admin
    name: deployer
    domain: default
    state: absent
"""

RETURN = r"""
user:
  description: The user. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    default_project_id:
      description: Its default project.
      type: str
    description:
      description: Its description.
      type: str
    domain_id:
      description: Its domain.
      type: str
    email:
      description: Its email address.
      type: str
    federated:
      description: Its identities at other providers.
      type: list
    is_enabled:
      description: Whether it may log in.
      type: bool
    links:
      description: Its address in the API.
      type: dict
    options:
      description: Its exceptions from the password rules.
      type: dict
    password:
      description: Always null.
      type: str
    password_expires_at:
      description: When its password expires.
      type: str
    region:
      description: The region that it is in.
      type: str
    username:
      description: The same as its name.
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
from ..module_utils._resources.keystone.group_assignment import GroupAssignment
from ..module_utils._resources.keystone.identity_user import User
from ..module_utils._resources.keystone.role_assignment import RoleAssignment


def main() -> None:
    run_module(StateModule(User, [GroupAssignment, RoleAssignment]))


if __name__ == "__main__":
    main()
