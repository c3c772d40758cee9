#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/cinder/volume_type_access.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: volume_type_access
short_description: Let a project use a private Cinder volume type
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. A project that loses its access keeps the volumes that it has.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name or id of the private volume type. Always needed. With O(state=absent),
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
- name: Provide a private volume type
  converge.openstack.volume_type:
    cloud: admin
    name: reserved
    is_public: false

- name: Let a project use it
  converge.openstack.volume_type_access:
    cloud: admin
    name: reserved
    project: demo

- name: Take that back
  converge.openstack.volume_type_access:
    cloud: admin
    name: reserved
    project: demo
    state: absent
"""

RETURN = r"""
volume_type:
  description: The volume type.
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
    extra_specs:
      description: What it asks of the back end. Only admins see all keys.
      type: dict
    is_public:
      description: Whether all projects may use it.
      type: bool
    qos_specs_id:
      description: Its QoS specification. For admins.
      type: str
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
from ..module_utils._resources.cinder.volume_type_access import VolumeTypeAccess


def main() -> None:
    run_module(StateModule(VolumeTypeAccess))


if __name__ == "__main__":
    main()
