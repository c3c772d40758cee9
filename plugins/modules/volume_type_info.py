#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/cinder/volume_type.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: volume_type_info
short_description: List Cinder volume types
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the volume types that match all given options, from every page. M(converge.openstack.volume_type)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the volume types with this name or id.
    type: str
"""

EXAMPLES = r"""
- name: List the volume types
  converge.openstack.volume_type_info:
  register: found
"""

RETURN = r"""
volume_types:
  description: The volume types.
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
    extra_specs:
      description: What it asks of the back end. Only admins see all keys.
      type: dict
    is_public:
      description: Whether all projects may use it.
      type: bool
    qos_specs_id:
      description: Its QoS specification. For admins.
      type: str
    region:
      description: The region that it is in.
      type: str
volume_type:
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
    extra_specs:
      description: What it asks of the back end. Only admins see all keys.
      type: dict
    is_public:
      description: Whether all projects may use it.
      type: bool
    qos_specs_id:
      description: Its QoS specification. For admins.
      type: str
    region:
      description: The region that it is in.
      type: str
encryption:
  description: How its volumes are encrypted. The fields are null if they are not, and
    for all but admins.
  returned: when O(name) finds a type
  type: dict
  contains:
    id:
      description: The same as C(encryption_id).
      type: str
    name:
      description: Always null. It is there because openstacksdk has it.
      type: str
    cipher:
      description: The cipher.
      type: str
    control_location:
      description: Whether the V(front-end) or the V(back-end) encrypts.
      type: str
    created_at:
      description: When it was created.
      type: str
    deleted:
      description: Whether it was removed.
      type: bool
    deleted_at:
      description: When it was removed.
      type: str
    encryption_id:
      description: Its id.
      type: str
    key_size:
      description: The size of the key in bits.
      type: int
    provider:
      description: The format, such as V(luks).
      type: str
    region:
      description: The region that it is in.
      type: str
    updated_at:
      description: When it last changed.
      type: str
    volume_type_id:
      description: Its volume type.
      type: str
access_project_ids:
  description: The projects that may use that type. Null for a public type, and for all
    but admins.
  returned: when O(name) finds a type
  type: list
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.cinder.volume_type import VolumeType


def main() -> None:
    run_module(InfoModule(VolumeType))


if __name__ == "__main__":
    main()
