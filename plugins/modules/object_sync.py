#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/swift/object_sync.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: object_sync
short_description: Upload the files of a folder to a Swift container
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Lists the objects once, compares them with the files by their hashes, and sends only
    the differences, several at a time. An object that is overwritten keeps its metadata
    and headers. Deletions come last.
  - A link is followed if it stays within the folder, and refused otherwise. In a set,
    the objects count as data of their container, and stay until that goes.
extends_documentation_fragment:
  - converge.openstack._common
attributes:
  diff_mode:
    description: Shows the changed options, before and after.
    support: full
options:
  container:
    description: The name of the container. Always needed.
    type: str
  src:
    description: The folder, on the host where the task runs.
    type: path
    required: true
  prefix:
    description: The folder in the container, such as V(docs). By default the files go
      to its top.
    type: str
  exclude:
    description: Patterns for files and folders to leave out, such as V(*.map) or V(drafts/old).
      One with a slash begins at O(src), and one without matches at any depth. C(.git)
      is always left out.
    type: list
    elements: str
  delete:
    description: Delete the objects under O(prefix) that have no file. Those that O(exclude)
      matches stay, and so do those that have the mark of a set's C(object) entry. An empty
      folder is refused.
    type: bool
    default: false
  segment_size:
    description: Larger content is sent in segments of this many bytes. By default they
      have 256 MiB, or more if Swift would not take their number. An object that has the
      content stays, however it is divided.
    type: int
"""

EXAMPLES = r"""
- name: Make a folder to upload
  ansible.builtin.file:
    path: "{{ playbook_dir }}/public"
    state: directory
    mode: "0755"

- name: Put a page in it
  ansible.builtin.copy:
    dest: "{{ playbook_dir }}/public/index.html"
    content: <h1>Hello</h1>
    mode: "0644"

- name: A container
  converge.openstack.object_container:
    name: site

- name: Mirror the folder under docs/
  converge.openstack.object_sync:
    container: site
    src: "{{ playbook_dir }}/public"
    prefix: docs
    delete: true
"""

RETURN = r"""
uploaded:
  description: The names of the objects that were made or overwritten.
  returned: success
  type: list
deleted:
  description: The names of those that were deleted.
  returned: success
  type: list
file_count:
  description: The number of files in the folder.
  returned: success
  type: int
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
from ..module_utils._resources.swift.object_sync import ObjectSync


def main() -> None:
    run_module(StateModule(ObjectSync))


if __name__ == "__main__":
    main()
