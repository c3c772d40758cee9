#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/security_group_rule.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: security_group_rule
short_description: Manage one rule of a Neutron security group
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - All options but O(description) together find the rule, and an omitted one means "any".
  - O(state=absent) warns when no rule matches exactly but a narrower one exists.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  id:
    description: The id, which finds the security group rule directly.
    type: str
  security_group:
    description: The name or id of the security group. Needed for creation. With O(state=absent),
      an object that does not match this value stays.
    type: str
  direction:
    description: V(ingress), the default, or V(egress). It cannot change in place. With
      O(state=absent), an object that does not match this value stays.
    type: str
  ether_type:
    description: V(IPv4) or V(IPv6). The default follows from the remote prefix, or else
      is V(IPv4). It cannot change in place. With O(state=absent), an object that does
      not match this value stays.
    type: str
    aliases:
      - ethertype
  protocol:
    description: An IP protocol by name or number, such as V(tcp) or V(6). Omitted, V(any)
      or V(0) means any. It cannot change in place. With O(state=absent), an object that
      does not match this value stays.
    type: str
  port_range_min:
    description: The first port, or the ICMP type. Omitted or V(-1) means any. It cannot
      change in place. With O(state=absent), an object that does not match this value stays.
    type: int
  port_range_max:
    description: The last port, or the ICMP code. Omitted or V(-1) means any. It cannot
      change in place. With O(state=absent), an object that does not match this value stays.
    type: int
  remote_ip_prefix:
    description: The address or CIDR of the other end. Omitted means any. It cannot change
      in place. With O(state=absent), an object that does not match this value stays.
    type: str
  remote_group:
    description: The name or id of the security group at the other end. It cannot change
      in place. With O(state=absent), an object that does not match this value stays.
    type: str
  remote_address_group:
    description: The name or id of the address group at the other end. The rule takes only
      its addresses of C(ether_type). It cannot change in place. With O(state=absent),
      an object that does not match this value stays.
    type: str
    aliases:
      - remote_address_group_id
  description:
    description: A description. It cannot change in place.
    type: str
  value_specs:
    description: Further fields for the creation request, under the API's names. Used only
      for creation.
    type: dict
"""

EXAMPLES = r"""
- name: Let SSH in from the office
  converge.openstack.security_group_rule:
    security_group: default
    protocol: tcp
    port_range_min: 22
    port_range_max: 22
    remote_ip_prefix: 198.51.100.0/24
"""

RETURN = r"""
rule:
  description: The security group rule. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    belongs_to_default_sg:
      description: Whether it is in the project's default group.
      type: bool
    created_at:
      description: When it was created.
      type: str
    description:
      description: Its description.
      type: str
    direction:
      description: V(ingress) or V(egress).
      type: str
    ether_type:
      description: V(IPv4) or V(IPv6).
      type: str
    if_match:
      description: Always null. It is there because openstacksdk has it.
      type: list
    normalized_cidr:
      description: The remote prefix without host bits.
      type: str
    port_range_max:
      description: The last port, or the ICMP code.
      type: int
    port_range_min:
      description: The first port, or the ICMP type.
      type: int
    project_id:
      description: The project that owns it.
      type: str
    protocol:
      description: Its protocol.
      type: str
    region:
      description: The region that it is in.
      type: str
    remote_address_group_id:
      description: The address group at the other end.
      type: str
    remote_group_id:
      description: The security group at the other end.
      type: str
    remote_ip_prefix:
      description: The CIDR at the other end.
      type: str
    revision_number:
      description: Rises with each change.
      type: int
    security_group_id:
      description: Its security group.
      type: str
    standard_attr_id:
      description: Neutron's own number for it. For admins.
      type: int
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
from ..module_utils._resources.neutron.security_group_rule import SecurityGroupRule


def main() -> None:
    run_module(StateModule(SecurityGroupRule))


if __name__ == "__main__":
    main()
