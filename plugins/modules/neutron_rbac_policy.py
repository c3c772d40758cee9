#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/neutron_rbac_policy.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: neutron_rbac_policy
short_description: Share a Neutron object with another project
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - The object, O(action) and the target project together find the policy, so a task with
    another target makes another policy. Only with O(id) does the target change in place.
    Neutron does not withdraw an object that the target uses.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  id:
    description: The id, which finds the RBAC policy directly.
    type: str
    aliases:
      - policy_id
  network:
    description: The name or id of the network to share. With O(state=absent), an object
      that does not match this value stays.
    type: str
  security_group:
    description: The name or id of the security group to share. With O(state=absent), an
      object that does not match this value stays.
    type: str
  qos_policy:
    description: The name or id of the QoS policy to share. With O(state=absent), an object
      that does not match this value stays.
    type: str
  address_group:
    description: The name or id of the address group to share. With O(state=absent), an
      object that does not match this value stays.
    type: str
  address_scope:
    description: The name or id of the address scope to share. With O(state=absent), an
      object that does not match this value stays.
    type: str
  subnet_pool:
    description: The name or id of the subnet pool to share. With O(state=absent), an object
      that does not match this value stays.
    type: str
  object_type:
    description: With O(object_id), another way to name the object. One of V(network),
      V(security_group), V(qos_policy), V(address_group), V(address_scope) and V(subnetpool).
      It cannot change in place. With O(state=absent), an object that does not match this
      value stays.
    type: str
  object_id:
    description: The id or name of the object of O(object_type). It cannot change in place.
      With O(state=absent), an object that does not match this value stays.
    type: str
  action:
    description: V(access_as_shared), the default, or for a network V(access_as_external),
      which lets the target use it for gateways and floating IPs. It cannot change in place.
      With O(state=absent), an object that does not match this value stays.
    type: str
  target_project:
    description: The id of the project that gets access. An admin may give a name too,
      or V(*) for all projects. Needed for creation. With O(state=absent), an object that
      does not match this value stays.
    type: str
    aliases:
      - target_project_id
      - target_tenant
  target_all_project:
    description: V(true) gives all projects access, whatever O(target_project) says. For
      admins.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Share a network with another project
  converge.openstack.neutron_rbac_policy:
    network: app-net
    target_project: 0c4e939acacf4376bdcd1129f1a054ad
"""

RETURN = r"""
rbac_policy:
  description: The RBAC policy. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Always null. It is there because openstacksdk has it.
      type: str
    action:
      description: How the target may use the object.
      type: str
    object_id:
      description: The object that it shares.
      type: str
    object_type:
      description: The type of that object.
      type: str
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    target_project_id:
      description: The project that gets access, or V(*) for all.
      type: str
    tenant_id:
      description: The same as C(project_id).
      type: str
policy:
  description: The same as RV(rbac_policy).
  returned: when it exists
  type: dict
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
from ..module_utils._resources.neutron.neutron_rbac_policy import RbacPolicy


def main() -> None:
    run_module(StateModule(RbacPolicy))


if __name__ == "__main__":
    main()
