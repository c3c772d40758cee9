#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/nova/server_group.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: server_group_info
short_description: List Nova server groups
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the server groups that match all given options, from every page. M(converge.openstack.server_group)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the server groups with this name or id.
    type: str
"""

EXAMPLES = r"""
- name: List the server groups
  converge.openstack.server_group_info:
  register: found
"""

RETURN = r"""
server_groups:
  description: The server groups.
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
    member_ids:
      description: Its servers.
      type: list
    metadata:
      description: Empty or null.
      type: dict
    policies:
      description: Its policy in a list, before API version 2.64.
      type: list
    policy:
      description: Its policy.
      type: str
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    rules:
      description: Its rules.
      type: dict
    user_id:
      description: The user who created it.
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.nova.server_group import ServerGroup


def main() -> None:
    run_module(InfoModule(ServerGroup))


if __name__ == "__main__":
    main()
