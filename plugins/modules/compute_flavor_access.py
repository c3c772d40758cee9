#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/nova/compute_flavor_access.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: compute_flavor_access
short_description: Let a project use a private Nova flavor
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. Taking the access away leaves the servers that have the flavor as they
    are.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name or id of the private flavor. Always needed. With O(state=absent),
      an object that does not match this value stays.
    type: str
    aliases:
      - flavor
      - flavor_id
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
- name: Provide a private flavor
  converge.openstack.compute_flavor:
    cloud: admin
    name: gpu.small
    ram: 8192
    vcpus: 2
    disk: 20
    is_public: false

- name: Let a project use it
  converge.openstack.compute_flavor_access:
    cloud: admin
    name: gpu.small
    project: other

- name: Take that back
  converge.openstack.compute_flavor_access:
    cloud: admin
    name: gpu.small
    project: other
    state: absent
"""

RETURN = r"""
flavor:
  description: The flavor.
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
    disk:
      description: Its root disk in GB.
      type: int
    ephemeral:
      description: Its second disk in GB.
      type: int
    extra_specs:
      description: Its extra specs.
      type: dict
    is_disabled:
      description: Whether it is closed to new servers.
      type: bool
    is_public:
      description: Whether all projects may use it.
      type: bool
    links:
      description: Its addresses in the API.
      type: list
    original_name:
      description: Always null. It is there because openstacksdk has it.
      type: str
    ram:
      description: Its memory in MB.
      type: int
    region:
      description: The region that it is in.
      type: str
    rxtx_factor:
      description: Its factor for the bandwidth.
      type: float
    swap:
      description: Its swap space in MB.
      type: int
    vcpus:
      description: Its number of virtual processors.
      type: int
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
from ..module_utils._resources.nova.compute_flavor_access import FlavorAccess


def main() -> None:
    run_module(StateModule(FlavorAccess))


if __name__ == "__main__":
    main()
