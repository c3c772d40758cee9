#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/placement/trait.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: trait
short_description: Manage a custom trait in Placement
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. A trait that a resource provider has is not deleted, and neither is a standard
    one.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: Its name, in any letter case. A new one must begin with V(CUSTOM_). With
      O(state=absent), an object that does not match this value stays.
    type: str
    aliases:
      - id
"""

EXAMPLES = r"""
- name: Provide a trait
  converge.openstack.trait:
    cloud: admin
    name: CUSTOM_GOLD

- name: Remove it
  converge.openstack.trait:
    cloud: admin
    name: CUSTOM_GOLD
    state: absent
"""

RETURN = r"""
trait:
  description: The trait. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: The same as C(name).
      type: str
    name:
      description: Its name.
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
from ..module_utils._resources.placement.trait import Trait


def main() -> None:
    run_module(StateModule(Trait))


if __name__ == "__main__":
    main()
