#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/qos_policy.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: qos_policy
short_description: Manage a Neutron QoS policy
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. A policy limits or guarantees the traffic of the ports and networks that
    name it in C(qos_policy). Neutron does not delete one that is in use.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the QoS policy in its project. A UUID here is taken
      for its id. With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the QoS policy directly. With O(name), it renames
      it.
    type: str
  description:
    description: A description. An empty value clears it.
    type: str
  is_shared:
    description: Whether all projects may use it.
    type: bool
    aliases:
      - shared
  is_default:
    description: Whether the project's new networks get it. A project has one such.
    type: bool
  rules:
    description: The exact set of rules, with at most one of each type and direction. A
      rule that stays changes in place, and keeps the burst that its item omits.
    type: list
    elements: dict
    suboptions:
      type:
        description: What it does. One of V(bandwidth_limit), V(minimum_bandwidth), V(packet_rate_limit),
          V(minimum_packet_rate) and V(dscp_marking).
        type: str
        required: true
      direction:
        description: 'As a server sees it: V(egress), the default, V(ingress), or for V(minimum_packet_rate)
          also V(any). V(dscp_marking) has none.'
        type: str
      max_kbps:
        description: For V(bandwidth_limit), the most kilobits a second.
        type: int
      max_burst_kbps:
        description: For V(bandwidth_limit), the kilobits that a burst may have.
        type: int
      min_kbps:
        description: For V(minimum_bandwidth), the kilobits a second that are guaranteed.
        type: int
      max_kpps:
        description: For V(packet_rate_limit), the most packets a second, in thousands.
        type: int
      max_burst_kpps:
        description: For V(packet_rate_limit), the packets that a burst may have, in thousands.
        type: int
      min_kpps:
        description: For V(minimum_packet_rate), the packets a second that are guaranteed,
          in thousands.
        type: int
      dscp_mark:
        description: For V(dscp_marking), the mark that outgoing packets get.
        type: int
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
- name: Give a project a policy of 100 Mbit/s each way
  converge.openstack.qos_policy:
    cloud: admin
    project: other
    name: bronze
    rules:
      - type: bandwidth_limit
        max_kbps: 100000
      - type: bandwidth_limit
        direction: ingress
        max_kbps: 100000

- name: Delete it
  converge.openstack.qos_policy:
    cloud: admin
    project: other
    name: bronze
    state: absent
"""

RETURN = r"""
qos_policy:
  description: The QoS policy. A dry run predicts it.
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
    is_default:
      description: Whether the project's new networks get it.
      type: bool
    is_shared:
      description: Whether other projects may use it.
      type: bool
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    revision_number:
      description: Rises with each change.
      type: int
    rules:
      description: Its rules, each with its C(id), its C(type) and the parts of that type.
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
from ..module_utils._resources.neutron.network import Network
from ..module_utils._resources.neutron.neutron_rbac_policy import RbacPolicy
from ..module_utils._resources.neutron.port import Port
from ..module_utils._resources.neutron.qos_policy import QosPolicy


def main() -> None:
    run_module(StateModule(QosPolicy, [Network, RbacPolicy, Port]))


if __name__ == "__main__":
    main()
