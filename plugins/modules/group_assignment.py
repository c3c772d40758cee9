#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/keystone/group_assignment.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: group_assignment
short_description: Add a user to a Keystone group
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. The group's other users stay. Taking a user out of a group revokes that
    user's tokens. A task cannot take its own user out of the group that gives its login
    the role C(admin) or C(manager).
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  group_domain:
    description: The name or id of the domain in which to look up O(group). With O(state=absent),
      an object that does not match this value stays.
    type: str
  user_domain:
    description: The name or id of the domain in which to look up O(user). With O(state=absent),
      an object that does not match this value stays.
    type: str
  group:
    description: The name or id of the group. Always needed. With O(state=absent), an object
      that does not match this value stays.
    type: str
    aliases:
      - group_id
  user:
    description: The name or id of the user. Always needed. With O(state=absent), an object
      that does not match this value stays.
    type: str
    aliases:
      - user_id
"""

EXAMPLES = r"""
- name: Provide a group
  converge.openstack.identity_group:
    cloud: admin
    name: support
    domain: default

- name: Provide a user
  converge.openstack.identity_user:
    cloud: admin
    name: sam
    domain: default

- name: Add the user to the group
  converge.openstack.group_assignment:
    cloud: admin
    group: support
    user: sam

- name: Take the user out again, where other domains have these names too
  converge.openstack.group_assignment:
    cloud: admin
    group: support
    group_domain: default
    user: sam
    user_domain: default
    state: absent

- name: Delete the group
  converge.openstack.identity_group:
    cloud: admin
    name: support
    domain: default
    state: absent

- name: Delete the user
  converge.openstack.identity_user:
    cloud: admin
    name: sam
    domain: default
    state: absent
"""

RETURN = r"""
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


def main() -> None:
    run_module(StateModule(GroupAssignment))


if __name__ == "__main__":
    main()
