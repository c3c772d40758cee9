#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/security_group.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: security_group
short_description: Manage a Neutron security group
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - State a group's rules either here or with M(converge.openstack.security_group_rule),
    because O(security_group_rules) removes all others.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the security group in its project. A UUID here is
      taken for its id. With O(state=absent), an object that does not match this value
      stays.
    type: str
  id:
    description: The id, which finds the security group directly. With O(name), it renames
      it.
    type: str
  description:
    description: A description. An empty value clears it.
    type: str
  stateful:
    description: Whether replies to allowed traffic are allowed too. It cannot change while
      ports use the group.
    type: bool
  security_group_rules:
    description: The exact set of rules, so list the egress rules that should stay. New
      rules go in before old ones go.
    type: list
    elements: dict
    suboptions:
      direction:
        description: V(ingress), the default, or V(egress).
        type: str
      ether_type:
        description: V(IPv4) or V(IPv6). The default follows from the remote prefix, or
          else is V(IPv4).
        type: str
        aliases:
          - ethertype
      protocol:
        description: An IP protocol by name or number, such as V(tcp) or V(6). Omitted,
          V(any) or V(0) means any.
        type: str
      port_range_min:
        description: The first port, or the ICMP type. Omitted or V(-1) means any.
        type: int
      port_range_max:
        description: The last port, or the ICMP code. Omitted or V(-1) means any.
        type: int
      remote_ip_prefix:
        description: The address or CIDR of the other end. Omitted means any.
        type: str
      remote_group:
        description: The name or id of the security group at the other end.
        type: str
      remote_address_group:
        description: The name or id of the address group at the other end. The rule takes
          only its addresses of C(ether_type).
        type: str
        aliases:
          - remote_address_group_id
      description:
        description: A description. Changing it deletes the rule and creates it anew, which
          needs O(allow_replace).
        type: str
  tags:
    description: The exact set of tags. An empty value clears it.
    type: list
    elements: str
  value_specs:
    description: Further fields for the creation request, under the API's names. Used only
      for creation.
    type: dict
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Let HTTPS in and everything out
  converge.openstack.security_group:
    name: web
    security_group_rules:
      - protocol: tcp
        port_range_min: 443
        port_range_max: 443
      - remote_group: web
      - direction: egress
"""

RETURN = r"""
security_group:
  description: The security group. A dry run predicts it.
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
    security_group_rules:
      description: Its rules, under the API's field names.
      type: list
    stateful:
      description: Whether replies are allowed without a rule.
      type: bool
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
from ..module_utils._resources.neutron.neutron_rbac_policy import RbacPolicy
from ..module_utils._resources.neutron.port import Port
from ..module_utils._resources.neutron.security_group import SecurityGroup
from ..module_utils._resources.neutron.security_group_rule import SecurityGroupRule


def main() -> None:
    run_module(StateModule(SecurityGroup, [RbacPolicy, Port, SecurityGroupRule]))


if __name__ == "__main__":
    main()
