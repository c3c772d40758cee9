#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/designate/dns_zone.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: dns_zone_info
short_description: List Designate zones
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the zones that match all given options, from every page. M(converge.openstack.dns_zone)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the zones with this name or id. A name that none has is tried as
      a pattern with C(*) and C(?).
    type: str
  type:
    description: Only those whose type is this.
    type: str
    aliases:
      - zone_type
  email:
    description: Only those whose email is this.
    type: str
  ttl:
    description: Only those whose ttl is this.
    type: int
  description:
    description: Only those whose description is this.
    type: str
"""

EXAMPLES = r"""
- name: Look up zones
  converge.openstack.dns_zone_info:
    name: example.org
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.zones | map(attribute='id') | list }}"
"""

RETURN = r"""
zones:
  description: The zones.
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
    action:
      description: What Designate is doing to it.
      type: str
    attributes:
      description: Hints for the choice of its pool.
      type: dict
    created_at:
      description: When it was created.
      type: str
    delete_shares:
      description: Always null. It is there because openstacksdk has it.
      type: bool
    description:
      description: Its description.
      type: str
    email:
      description: The address of its administrator.
      type: str
    is_shared:
      description: Whether other projects may use it.
      type: bool
    links:
      description: Its URL.
      type: dict
    masters:
      description: The servers that it is transferred from.
      type: list
    pool_id:
      description: Its pool of name servers.
      type: str
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    serial:
      description: The serial number in its SOA record.
      type: int
    status:
      description: Its state.
      type: str
    transferred_at:
      description: When it was last transferred.
      type: str
    ttl:
      description: The time to live, in seconds.
      type: int
    type:
      description: Its type.
      type: str
    updated_at:
      description: When it last changed.
      type: str
    version:
      description: Rises with each change.
      type: int
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.designate.dns_zone import Zone


def main() -> None:
    run_module(InfoModule(Zone))


if __name__ == "__main__":
    main()
