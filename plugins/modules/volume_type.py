#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/cinder/volume_type.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: volume_type
short_description: Manage a Cinder volume type
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. M(converge.openstack.volume_type_access) lets projects use a private one.
  - A type that volumes have is not deleted, and the task names them. Otherwise the projects'
    access goes with it, and the plan and RV(removes) list that.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the volume type. A UUID here is taken for its id.
      With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the volume type directly. With O(name), it renames
      it.
    type: str
  extra_specs:
    description: What it asks of the back end. Cinder allows no change while a volume has
      the type. Keys that it does not list are removed. Numbers and booleans are stored
      as text.
    type: dict
  description:
    description: A description. An empty value clears it.
    type: str
  is_public:
    description: Whether all projects may use it. A new one is public unless this is V(false).
    type: bool
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Provide a private volume type
  converge.openstack.volume_type:
    cloud: admin
    name: archive
    is_public: false
    extra_specs:
      volume_backend_name: disks

- name: Delete it, unless a volume has it
  converge.openstack.volume_type:
    cloud: admin
    name: archive
    state: absent
"""

RETURN = r"""
volume_type:
  description: The volume type. A dry run predicts it.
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
from ..module_utils._resources.cinder.volume_type import VolumeType
from ..module_utils._resources.cinder.volume_type_access import VolumeTypeAccess


def main() -> None:
    run_module(StateModule(VolumeType, [VolumeTypeAccess]))


if __name__ == "__main__":
    main()
