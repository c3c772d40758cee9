#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/manila/share_type.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: share_type_info
short_description: List Manila share types
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the share types that match all given options, from every page. M(converge.openstack.share_type)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the share types with this name or id.
    type: str
"""

EXAMPLES = r"""
- name: List the share types
  converge.openstack.share_type_info:
  register: found
"""

RETURN = r"""
share_types:
  description: The share types.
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
    description:
      description: Its description.
      type: str
    driver_handles_share_servers:
      description: Whether its shares get share servers.
      type: bool
    extra_specs:
      description: What it asks of the back end. Only admins see all keys.
      type: dict
    is_default:
      description: Whether a share that names no type gets this one.
      type: bool
    is_public:
      description: Whether all projects may use it.
      type: bool
    optional_extra_specs:
      description: The extra specs other than C(driver_handles_share_servers).
      type: dict
    region:
      description: The region that it is in.
      type: str
    required_extra_specs:
      description: Only the extra spec C(driver_handles_share_servers).
      type: dict
    share_type_access:is_public:
      description: The same as C(is_public).
      type: bool
share_type:
  description: That type.
  returned: when O(name) finds a type
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    description:
      description: Its description.
      type: str
    driver_handles_share_servers:
      description: Whether its shares get share servers.
      type: bool
    extra_specs:
      description: What it asks of the back end. Only admins see all keys.
      type: dict
    is_default:
      description: Whether a share that names no type gets this one.
      type: bool
    is_public:
      description: Whether all projects may use it.
      type: bool
    optional_extra_specs:
      description: The extra specs other than C(driver_handles_share_servers).
      type: dict
    region:
      description: The region that it is in.
      type: str
    required_extra_specs:
      description: Only the extra spec C(driver_handles_share_servers).
      type: dict
    share_type_access:is_public:
      description: The same as C(is_public).
      type: bool
access_project_ids:
  description: The projects that may use that type. Null for a public type, and for all
    but admins.
  returned: when O(name) finds a type
  type: list
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.manila.share_type import ShareType


def main() -> None:
    run_module(InfoModule(ShareType))


if __name__ == "__main__":
    main()
