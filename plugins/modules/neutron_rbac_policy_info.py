#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/neutron_rbac_policy.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: neutron_rbac_policy_info
short_description: List Neutron RBAC policies
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the RBAC policies that match all given options, from every page. M(converge.openstack.neutron_rbac_policy)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the RBAC policies with this name or id.
    type: str
  network:
    description: Only those of the network with this name or id.
    type: str
  security_group:
    description: Only those of the security group with this name or id.
    type: str
  qos_policy:
    description: Only those of the QoS policy with this name or id.
    type: str
  address_group:
    description: Only those of the address group with this name or id.
    type: str
  address_scope:
    description: Only those of the address scope with this name or id.
    type: str
  subnet_pool:
    description: Only those of the subnet pool with this name or id.
    type: str
  object_type:
    description: Only those whose object type is this. One of V(network), V(security_group),
      V(qos_policy), V(address_group), V(address_scope) and V(subnetpool).
    type: str
  object_id:
    description: Only those whose object id is this.
    type: str
  action:
    description: Only those whose action is this.
    type: str
  target_project:
    description: Only those whose target project is this.
    type: str
    aliases:
      - target_project_id
      - target_tenant
  id:
    description: Only the policy with this id.
    type: str
    aliases:
      - policy_id
"""

EXAMPLES = r"""
- name: List the RBAC policies
  converge.openstack.neutron_rbac_policy_info:
  register: found
"""

RETURN = r"""
rbac_policies:
  description: The RBAC policies.
  returned: success
  type: list
  elements: dict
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
policies:
  description: The same as RV(rbac_policies).
  returned: success
  type: list
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.neutron.neutron_rbac_policy import RbacPolicy


def main() -> None:
    run_module(InfoModule(RbacPolicy))


if __name__ == "__main__":
    main()
