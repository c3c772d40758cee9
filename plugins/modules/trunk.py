#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/trunk.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: trunk
short_description: Manage a Neutron trunk
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - A trunk carries the traffic of its subports through one parent port, each under its
    own VLAN tag. With Open vSwitch, it must exist before a server uses the parent port.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the trunk in its project. A UUID here is taken for
      its id. With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the trunk directly. With O(name), it renames it.
    type: str
  port:
    description: The name or id of the parent port. Needed for creation. It cannot change
      in place. With O(state=absent), an object that does not match this value stays.
    type: str
    aliases:
      - port_id
  description:
    description: A description. An empty value clears it.
    type: str
  is_admin_state_up:
    description: Whether it is enabled.
    type: bool
    aliases:
      - admin_state_up
  sub_ports:
    description: The exact set of subports.
    type: list
    elements: dict
    aliases:
      - sub_port
    suboptions:
      port:
        description: The name or id of the port.
        type: str
        aliases:
          - port_id
        required: true
      segmentation_id:
        description: Its VLAN number. A new subport of type V(vlan) needs it.
        type: int
      segmentation_type:
        description: V(vlan), which a new subport gets by default, or V(inherit).
        type: str
  tags:
    description: The exact set of tags. An empty value clears it.
    type: list
    elements: str
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Provide the parent port
  converge.openstack.port:
    name: uplink
    network: app-net

- name: Provide a port for the tagged traffic
  converge.openstack.port:
    name: uplink-100
    network: app-net

- name: Carry it as VLAN 100
  converge.openstack.trunk:
    name: uplink
    port: uplink
    sub_ports:
      - port: uplink-100
        segmentation_id: 100
"""

RETURN = r"""
trunk:
  description: The trunk. A dry run predicts it.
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
    description:
      description: Its description.
      type: str
    if_match:
      description: Always null. It is there because openstacksdk has it.
      type: list
    is_admin_state_up:
      description: Whether it is enabled.
      type: bool
    port_id:
      description: Its parent port.
      type: str
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    revision_number:
      description: Rises with each change.
      type: int
    status:
      description: Its state.
      type: str
    sub_ports:
      description: Its subports, each with C(port_id), C(segmentation_type) and C(segmentation_id).
      type: list
    tags:
      description: Its tags.
      type: list
    tenant_id:
      description: The same as C(project_id).
      type: str
    updated_at:
      description: When it last changed.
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
from ..module_utils._resources.neutron.trunk import Trunk


def main() -> None:
    run_module(StateModule(Trunk))


if __name__ == "__main__":
    main()
