#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/manila/share_type_access.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: share_type_access
short_description: Let a project use a private Manila share type
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. A project that loses its access keeps the shares that it has.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name or id of the private share type. Always needed. With O(state=absent),
      an object that does not match this value stays.
    type: str
  project_domain:
    description: The name or id of the project's domain. It is needed where several domains
      have a project of this name. With O(state=absent), an object that does not match
      this value stays.
    type: str
  project:
    description: The name or id of the project. Its id also removes the access of a project
      that has been deleted. Always needed. With O(state=absent), an object that does not
      match this value stays.
    type: str
    aliases:
      - project_id
      - tenant_id
"""

EXAMPLES = r"""
- name: Provide a private share type
  converge.openstack.share_type:
    cloud: admin
    name: reserved
    is_public: false

- name: Let a project use it
  converge.openstack.share_type_access:
    cloud: admin
    name: reserved
    project: demo

- name: Take that back
  converge.openstack.share_type_access:
    cloud: admin
    name: reserved
    project: demo
    state: absent
"""

RETURN = r"""
share_type:
  description: The share type.
  returned: when the project has access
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
    driver_handles_share_servers:
      description: Whether its shares get share servers.
      type: bool
    extra_specs:
      description: What it asks of the back end. Only admins see all keys.
      type: dict
    is_default:
      description: Whether a share that names no type gets this one.
      type: bool
    is_public:
      description: Whether all projects may use it.
      type: bool
    optional_extra_specs:
      description: The extra specs other than C(driver_handles_share_servers).
      type: dict
    region:
      description: The region that it is in.
      type: str
    required_extra_specs:
      description: Only the extra spec C(driver_handles_share_servers).
      type: dict
    share_type_access:is_public:
      description: The same as C(is_public).
      type: bool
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
from ..module_utils._resources.manila.share_type_access import ShareTypeAccess


def main() -> None:
    run_module(StateModule(ShareTypeAccess))


if __name__ == "__main__":
    main()
