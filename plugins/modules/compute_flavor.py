#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/nova/compute_flavor.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: compute_flavor
short_description: Manage a Nova flavor
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. Only the description and the extra specs change in place. A replacement
    keeps the id, the extra specs and the projects that have access. Servers keep their
    own copy of the flavor that they were given.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the flavor. Nova cannot rename one. Needed for creation.
      With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the flavor directly. If no flavor has it, the new
      one gets it. V(auto) counts as omitted.
    type: str
    aliases:
      - flavorid
  description:
    description: A description. An empty value clears it. Needs Nova API version 2.55.
    type: str
  ram:
    description: Memory in MB. Needed for creation. It cannot change in place.
    type: int
  vcpus:
    description: The number of virtual processors. Needed for creation. It cannot change
      in place.
    type: int
  disk:
    description: The root disk in GB. With V(0), members can boot only from a volume. Needed
      for creation. It cannot change in place.
    type: int
  ephemeral:
    description: A second disk in GB, which goes with the server. It cannot change in place.
    type: int
  swap:
    description: Swap space in MB. It cannot change in place.
    type: int
  rxtx_factor:
    description: A factor for the bandwidth, which only the Xen driver used. It cannot
      change in place.
    type: float
  is_public:
    description: Whether all projects may use it, as they may a new one by default. To
      open a private one to a project, use M(converge.openstack.compute_flavor_access).
      It cannot change in place.
    type: bool
  extra_specs:
    description: The exact set of extra specs. Numbers and booleans are stored as text.
      Needs Nova API version 2.61.
    type: dict
"""

EXAMPLES = r"""
- name: Provide a private flavor
  converge.openstack.compute_flavor:
    cloud: admin
    name: db.large
    ram: 16384
    vcpus: 4
    disk: 40
    is_public: false
    extra_specs:
      hw:cpu_policy: dedicated

- name: Delete it
  converge.openstack.compute_flavor:
    cloud: admin
    name: db.large
    state: absent
"""

RETURN = r"""
flavor:
  description: The flavor. A dry run predicts it.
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
from ..module_utils._resources.nova.compute_flavor import Flavor


def main() -> None:
    run_module(StateModule(Flavor))


if __name__ == "__main__":
    main()
