#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/swift/object_container.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: object_container_info
short_description: List Swift containers
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the containers that match all given options, from every page. M(converge.openstack.object_container)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the containers with this name or id.
    type: str
    aliases:
      - container
  prefix:
    description: Only those whose names begin with this.
    type: str
"""

EXAMPLES = r"""
- name: List the containers
  converge.openstack.object_container_info:
  register: found
"""

RETURN = r"""
containers:
  description: The containers.
  returned: success
  type: list
  elements: dict
  contains:
    id:
      description: Its name.
      type: str
    name:
      description: Its name.
      type: str
    bytes:
      description: The same as C(bytes_used).
      type: int
    bytes_used:
      description: The size of its objects.
      type: int
    content_type:
      description: The type of its listing.
      type: str
    count:
      description: The same as C(object_count).
      type: int
    history_location:
      description: The container that archives its old and deleted objects.
      type: str
    if_none_match:
      description: Always null. It is there because openstacksdk has it.
      type: str
    is_content_type_detected:
      description: Always null. It is there because openstacksdk has it.
      type: bool
    is_newest:
      description: Always null. It is there because openstacksdk has it.
      type: bool
    is_versioned:
      description: Whether it keeps old versions.
      type: bool
    meta_temp_url_key:
      description: Stars if it has such a key.
      type: str
    meta_temp_url_key_2:
      description: Stars if it has a second one.
      type: str
    metadata:
      description: Its metadata, with keys in lower case.
      type: dict
    object_count:
      description: The number of its objects, with the segments of large ones.
      type: int
    project_id:
      description: The project that owns it.
      type: str
    quota_bytes:
      description: The most bytes that it may hold, or V(-1).
      type: int
    quota_count:
      description: The most objects that it may hold, or V(-1).
      type: int
    read_ACL:
      description: Who else may read.
      type: str
    region:
      description: The region that it is in.
      type: str
    storage_policy:
      description: Its storage policy.
      type: str
    sync_key:
      description: Stars if it has a key for synchronisation.
      type: str
    sync_to:
      description: The container that it is synchronised to.
      type: str
    timestamp:
      description: When it was created, in seconds since 1970.
      type: str
    transaction_id:
      description: Always null. It is there because openstacksdk has it.
      type: str
    versions_location:
      description: The container that archives its overwritten objects.
      type: str
    write_ACL:
      description: Who else may write.
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.swift.object_container import Container


def main() -> None:
    run_module(InfoModule(Container))


if __name__ == "__main__":
    main()
