#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/swift/object.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: object
short_description: Manage an object in a Swift container
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Content is compared by its hash, and other content is overwritten. The object keeps
    what the task omits, such as its metadata and C(Cache-Control).
  - A file is streamed. A large one goes in segments, several at a time, and the next run
    finishes an upload that was cut off. Segments that are no longer needed are deleted,
    unless the container keeps old versions.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name. It counts exactly as typed, with its letter case, slashes and
      spaces. With O(state=absent), an object that does not match this value stays.
    type: str
  container:
    description: The name of the container. Always needed. With O(state=absent), an object
      that does not match this value stays.
    type: str
  data:
    description: 'The content, as text. Blank text is refused in place of other content:
      give an empty file for that.'
    type: str
  filename:
    description: The file to upload, on the host where the task runs.
    type: path
  content_type:
    description: Its media type. For a new object, Swift goes by the end of the name. An
      empty value counts as omitted.
    type: str
  metadata:
    description: Keys to set, in any letter case and without underscores. Other keys stay,
      unless O(purge_metadata) is set. Numbers and booleans are stored as text.
    type: dict
  purge_metadata:
    description: Remove the keys that O(metadata) does not list, except those of the service.
      It does nothing if O(metadata) is omitted.
    type: bool
    default: false
  delete_at:
    description: When Swift deletes it, such as V(2030-12-31T23:00:00Z), or in seconds
      since 1970. A time without a zone is in UTC. V(none) clears it, and an empty value
      is refused if it would.
    type: str
  segment_size:
    description: Larger content is sent in segments of this many bytes. By default they
      have 256 MiB, or more if Swift would not take their number. An object that has the
      content stays, however it is divided.
    type: int
"""

EXAMPLES = r"""
- name: A container
  converge.openstack.object_container:
    name: settings

- name: An object in it
  converge.openstack.object:
    container: settings
    name: app/motd.txt
    data: Welcome
    metadata:
      Owner: web-team
"""

RETURN = r"""
object:
  description: The object. A dry run predicts it.
  returned: when it exists
  type: dict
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
from ..module_utils._resources.swift.object import StoredObject


def main() -> None:
    run_module(StateModule(StoredObject))


if __name__ == "__main__":
    main()
