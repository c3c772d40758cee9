#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/ironic/baremetal_deploy_template.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: baremetal_deploy_template
short_description: Manage a deploy template in Ironic
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins, who by Ironic's default policy must log in to the system.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name of the trait that it is for, such as V(CUSTOM_RAID1). A UUID
      here is taken for its id. Needed for creation. With O(state=absent), an object that
      does not match this value stays.
    type: str
  id:
    description: The id, which finds it directly. If none has it, the new one gets it.
    type: str
    aliases:
      - uuid
  steps:
    description: All its steps, each with C(interface), C(step), C(priority) and perhaps
      C(args). Ironic never shows a password in those again, so a new one is sent only
      along with another change of the steps. Needed for creation.
    type: list
    elements: dict
  extra:
    description: All its own metadata.
    type: dict
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Set the firmware of nodes that have a trait
  converge.openstack.baremetal_deploy_template:
    cloud: system
    name: CUSTOM_NO_SMT
    steps:
      - interface: bios
        step: apply_configuration
        priority: 150
        args:
          settings:
            - name: LogicalProc
              value: Disabled

- name: Remove it
  converge.openstack.baremetal_deploy_template:
    cloud: system
    name: CUSTOM_NO_SMT
    state: absent
"""

RETURN = r"""
template:
  description: The deploy template. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    created_at:
      description: When it was created.
      type: str
    extra:
      description: Its own metadata.
      type: dict
    links:
      description: Its addresses in the API.
      type: list
    location:
      description: Always null. It is there because openstacksdk has it.
      type: dict
    region:
      description: The region that it is in.
      type: str
    steps:
      description: Its steps, with the secrets masked.
      type: list
    updated_at:
      description: When it last changed.
      type: str
    uuid:
      description: The same as C(id).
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
from ..module_utils._resources.ironic.baremetal_deploy_template import BaremetalDeployTemplate


def main() -> None:
    run_module(StateModule(BaremetalDeployTemplate))


if __name__ == "__main__":
    main()
