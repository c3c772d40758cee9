#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/keystone/project.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: project
short_description: Manage a Keystone project
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. Keystone deletes a project without its servers, volumes and the like, which
    then have no owner. So O(state=absent) first searches the other services, names what
    it finds and refuses, unless O(force) is set.
  - The project that the task is logged in to cannot be deleted or disabled by it.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the project. A name in the shape of an id is taken
      for its id. With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the project directly. With O(name), it renames it.
    type: str
  domain:
    description: The name or id of its domain. Without it, the name must be that of only
      one project in all domains, and a new one goes into the domain that the login is
      scoped to, or else into the default domain. With O(state=absent), an object that
      does not match this value stays.
    type: str
    aliases:
      - domain_id
  parent:
    description: The name or id of the project above it, in the same domain. Keystone cannot
      move a project. V(none) clears it, and an empty value is refused if it would. With
      O(state=absent), an object that does not match this value stays.
    type: str
    aliases:
      - parent_id
  description:
    description: A description. An empty value clears it.
    type: str
  is_enabled:
    description: Whether users may log in to it. Disabling it revokes their tokens.
    type: bool
    aliases:
      - enabled
  tags:
    description: The exact set of tags. An empty value clears it.
    type: list
    elements: str
  extra_specs:
    description: 'Custom properties to set. Others stay: Keystone cannot remove one. The
      keys C(tags) and C(parent_id) mean O(tags) and O(parent).'
    type: dict
    aliases:
      - properties
  force:
    description: Delete it even if it still holds something, or if that cannot be found
      out.
    type: bool
    default: false
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Provide a project
  converge.openstack.project:
    cloud: admin
    name: research
    domain: default
    description: Experiments
    tags: [internal]
    extra_specs:
      cost_centre: R-17

- name: Delete it, unless it still holds anything
  converge.openstack.project:
    cloud: admin
    name: research
    domain: default
    state: absent
"""

RETURN = r"""
project:
  description: The project. A dry run predicts it.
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
from ..module_utils._resources.keystone.identity_user import User
from ..module_utils._resources.keystone.project import Project
from ..module_utils._resources.keystone.role_assignment import RoleAssignment


def main() -> None:
    run_module(StateModule(Project, [User, Project, RoleAssignment]))


if __name__ == "__main__":
    main()
