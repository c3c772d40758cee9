#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/swift/object.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: object_info
short_description: List Swift objects
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the objects that match all given options, from every page. M(converge.openstack.object)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the objects with this name or id.
    type: str
  container:
    description: Only those of the container with this name or id. Always needed.
    type: str
  prefix:
    description: Only those whose names begin with this.
    type: str
  dest:
    description: Download the object in O(name) to this file, on the host where the task
      runs. The file is replaced only by data that has the object's hash, and stays if
      it has that already.
    type: path
"""

EXAMPLES = r"""
- name: List the objects in a folder
  converge.openstack.object_info:
    container: settings
    prefix: app/
  register: found
"""

RETURN = r"""
objects:
  description: The objects.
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
    accept_ranges:
      description: The ranges that a download may ask for.
      type: str
    access_control_allow_origin:
      description: Always null. It is there because openstacksdk has it.
      type: str
    cache_control:
      description: Its header C(Cache-Control).
      type: str
    container:
      description: Its container.
      type: str
    content_disposition:
      description: Its header C(Content-Disposition).
      type: str
    content_encoding:
      description: Its header C(Content-Encoding).
      type: str
    content_language:
      description: Its header C(Content-Language).
      type: str
    content_length:
      description: Its size in bytes.
      type: int
    content_type:
      description: Its media type.
      type: str
    copy_from:
      description: Always null. It is there because openstacksdk has it.
      type: str
    delete_after:
      description: Always null. It is there because openstacksdk has it.
      type: int
    delete_at:
      description: When Swift deletes it, in seconds since 1970.
      type: str
    etag:
      description: The MD5 hash of its data or, for a large object, of its segments' hashes.
      type: str
    expires:
      description: Its header C(Expires).
      type: str
    expires_at:
      description: Always null. It is there because openstacksdk has it.
      type: str
    if_match:
      description: Always null. It is there because openstacksdk has it.
      type: list
    if_modified_since:
      description: Always null. It is there because openstacksdk has it.
      type: str
    if_none_match:
      description: Always null. It is there because openstacksdk has it.
      type: list
    if_unmodified_since:
      description: Always null. It is there because openstacksdk has it.
      type: str
    is_content_type_detected:
      description: Always null. It is there because openstacksdk has it.
      type: bool
    is_newest:
      description: Always null. It is there because openstacksdk has it.
      type: bool
    is_static_large_object:
      description: Whether a manifest joins it from segments.
      type: bool
    last_modified_at:
      description: When it last changed.
      type: str
    manifest:
      description: The same as C(object_manifest).
      type: str
    metadata:
      description: Its metadata, with keys in lower case. A list has none of an object's
        headers.
      type: dict
    multipart_manifest:
      description: Always null. It is there because openstacksdk has it.
      type: str
    object_manifest:
      description: For a dynamic large object, the prefix of its segments.
      type: str
    project_id:
      description: The project that owns it.
      type: str
    range:
      description: Always null. It is there because openstacksdk has it.
      type: dict
    region:
      description: The region that it is in.
      type: str
    robots_tag:
      description: Its header C(X-Robots-Tag).
      type: str
    signature:
      description: Always null. It is there because openstacksdk has it.
      type: str
    subdir:
      description: Always null. It is there because openstacksdk has it.
      type: str
    symlink_target:
      description: Always null. It is there because openstacksdk has it.
      type: str
    symlink_target_account:
      description: Always null. It is there because openstacksdk has it.
      type: str
    timestamp:
      description: When it last changed, in seconds since 1970.
      type: str
    transaction_id:
      description: Always null. It is there because openstacksdk has it.
      type: str
    transfer_encoding:
      description: Always null. It is there because openstacksdk has it.
      type: str
    updated_at:
      description: The same as C(last_modified_at).
      type: str
dest:
  description: The full path of the file.
  returned: with O(dest)
  type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.swift.object import StoredObject


def main() -> None:
    run_module(InfoModule(StoredObject))


if __name__ == "__main__":
    main()
