#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/security_group.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: security_group_info
short_description: List Neutron security groups
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the security groups that match all given options, from every page. M(converge.openstack.security_group)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the security groups with this name or id.
    type: str
  description:
    description: Only those whose description is this.
    type: str
  revision_number:
    description: Only those with this revision number.
    type: int
  tags:
    description: Only those with all of these tags.
    type: list
    elements: str
  any_tags:
    description: Only those with one of these tags.
    type: list
    elements: str
  not_tags:
    description: Leave out those with all of these tags.
    type: list
    elements: str
  not_any_tags:
    description: Leave out those with one of these tags.
    type: list
    elements: str
"""

EXAMPLES = r"""
- name: Look up security groups
  converge.openstack.security_group_info:
    name: default
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.security_groups | map(attribute='id') | list }}"
"""

RETURN = r"""
security_groups:
  description: The security groups.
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
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.neutron.security_group import SecurityGroup


def main() -> None:
    run_module(InfoModule(SecurityGroup))


if __name__ == "__main__":
    main()
