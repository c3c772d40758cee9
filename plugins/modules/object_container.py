#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/swift/object_container.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: object_container
short_description: Manage a Swift container
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - A container that holds objects or old versions is deleted only with O(delete_with_all_objects),
    or by a set whose C(allow_data_loss) names it. It is never replaced while it holds
    any.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name. It counts exactly as typed, with its letter case and spaces.
      With O(state=absent), an object that does not match this value stays.
    type: str
    aliases:
      - container
  read_ACL:
    description: Who else may read, such as V(.r:*) for anyone, or V(PROJECT_ID:*). V(none)
      clears it, and an empty value is refused if it would.
    type: str
  write_ACL:
    description: Who else may write, such as V(PROJECT_ID:USER_ID). V(none) clears it,
      and an empty value is refused if it would.
    type: str
  is_versioned:
    description: Whether an object that is overwritten or deleted stays as an old version.
    type: bool
  storage_policy:
    description: The name of its storage policy. It cannot change in place. An empty value
      counts as omitted.
    type: str
  quota_bytes:
    description: The most bytes that it may hold. V(-1) means no limit.
    type: int
  quota_count:
    description: The most objects that it may hold. V(-1) means no limit.
    type: int
  temp_url_key:
    description: The key that signs temporary URLs. V(none) clears it, and an empty value
      is refused if it would.
    type: str
  temp_url_key_2:
    description: A second such key, for changing the first. V(none) clears it, and an empty
      value is refused if it would.
    type: str
  metadata:
    description: Keys to set, in any letter case and without underscores. V(Temp-URL-Key),
      V(Temp-URL-Key-2), V(Quota-Bytes) and V(Quota-Count) stand for the options of those
      names. Other keys stay, unless O(purge_metadata) is set. Numbers and booleans are
      stored as text.
    type: dict
  purge_metadata:
    description: Remove the keys that O(metadata) does not list, except those of the service.
      It does nothing if O(metadata) is omitted.
    type: bool
    default: false
  delete_metadata_keys:
    description: Keys to remove from the metadata.
    type: list
    elements: str
    aliases:
      - keys
  delete_with_all_objects:
    description: With O(state=absent), first delete all its objects and their old versions.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: A container that anyone may read
  converge.openstack.object_container:
    name: downloads
    read_ACL: ".r:*"
    metadata:
      Web-Index: index.html

- name: One that keeps old versions, and at most 10 GB
  converge.openstack.object_container:
    name: reports
    is_versioned: true
    quota_bytes: 10000000000
"""

RETURN = r"""
container:
  description: The container. A dry run predicts it.
  returned: when it exists
  type: dict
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
from ..module_utils._resources.swift.object_container import Container


def main() -> None:
    run_module(StateModule(Container))


if __name__ == "__main__":
    main()
