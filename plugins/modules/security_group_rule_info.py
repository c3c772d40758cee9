#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/security_group_rule.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: security_group_rule_info
short_description: List Neutron security group rules
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the security group rules that match all given options, from every page. M(converge.openstack.security_group_rule)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the security group rules with this name or id.
    type: str
  security_group:
    description: Only those of the security group with this name or id.
    type: str
  direction:
    description: Only those whose direction is this.
    type: str
  ether_type:
    description: Only those whose ether type is this.
    type: str
    aliases:
      - ethertype
  protocol:
    description: Only those whose protocol is this.
    type: str
  port_range_min:
    description: Only those whose port range min is this.
    type: int
  port_range_max:
    description: Only those whose port range max is this.
    type: int
  remote_ip_prefix:
    description: Only those whose remote ip prefix is this.
    type: str
  remote_group:
    description: Only those whose remote group has this name or id.
    type: str
  remote_address_group:
    description: Only those whose remote address group has this name or id.
    type: str
    aliases:
      - remote_address_group_id
  description:
    description: Only those whose description is this.
    type: str
  id:
    description: Only the rule with this id.
    type: str
    aliases:
      - rule
  revision_number:
    description: Only those with this revision number.
    type: int
"""

EXAMPLES = r"""
- name: Look up security group rules
  converge.openstack.security_group_rule_info:
    security_group: default
    direction: egress
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.security_group_rules | map(attribute='id') | list }}"
"""

RETURN = r"""
security_group_rules:
  description: The security group rules.
  returned: success
  type: list
  elements: dict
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
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.neutron.security_group_rule import SecurityGroupRule


def main() -> None:
    run_module(InfoModule(SecurityGroupRule))


if __name__ == "__main__":
    main()
