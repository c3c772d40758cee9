#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/manila/share_type.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: share_type
short_description: Manage a Manila share type
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - 'For admins, who must log in to a project: Manila refuses a login to the system. M(converge.openstack.share_type_access)
    lets projects use a private one. Changing its name, O(description) or O(is_public)
    needs Manila API version 2.50.'
  - A type that shares have is not deleted, and the task names them. Otherwise the projects'
    access goes with it, and the plan and RV(removes) list that.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the share type. A UUID here is taken for its id.
      With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the share type directly. With O(name), it renames
      it.
    type: str
  extra_specs:
    description: What it asks of the back end, such as C(snapshot_support). A change does
      not reach the shares that exist. Keys that it does not list are removed. Numbers
      and booleans are stored as text.
    type: dict
  driver_handles_share_servers:
    description: Whether its shares get share servers, and so need a share network. It
      may stand in O(extra_specs) instead. A new share type gets V(true) by default.
    type: bool
  description:
    description: A description. An empty value clears it. Needs Manila API version 2.41.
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
- name: Provide a private share type with snapshots
  converge.openstack.share_type:
    cloud: admin
    name: archive
    is_public: false
    driver_handles_share_servers: false
    extra_specs:
      snapshot_support: true

- name: Delete it, unless a share has it
  converge.openstack.share_type:
    cloud: admin
    name: archive
    state: absent
"""

RETURN = r"""
share_type:
  description: The share type. A dry run predicts it.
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
from ..module_utils._resources.manila.share_type import ShareType
from ..module_utils._resources.manila.share_type_access import ShareTypeAccess


def main() -> None:
    run_module(StateModule(ShareType, [ShareTypeAccess]))


if __name__ == "__main__":
    main()
