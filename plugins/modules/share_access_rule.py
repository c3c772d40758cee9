#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/manila/share_access_rule.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: share_access_rule
short_description: Manage who may mount a Manila share
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - The share, the type and the client together find a rule. The task waits until the back
    end has applied it.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  id:
    description: The id, which finds the access rule directly.
    type: str
  share:
    description: The name or id of the share. Needed for creation. With O(state=absent),
      an object that does not match this value stays.
    type: str
  access_type:
    description: The kind of client. One of V(ip), V(user), V(cert) and V(cephx). Needed
      for creation. With O(state=absent), an object that does not match this value stays.
    type: str
  access_to:
    description: The client, as an address or CIDR, a user, a certificate's common name
      or a Ceph id. Needed for creation. With O(state=absent), an object that does not
      match this value stays.
    type: str
  access_level:
    description: V(rw) or V(ro). A new rule is V(rw) by default. Changing it needs Manila
      API version 2.88.
    type: str
  metadata:
    description: Keys to set. Other keys stay, unless O(purge_metadata) is set. Numbers
      and booleans are stored as text.
    type: dict
  purge_metadata:
    description: Remove the keys that O(metadata) does not list, except those of the service.
      It does nothing if O(metadata) is omitted.
    type: bool
    default: false
  return_access_key:
    description: Return the Ceph key of a V(cephx) rule.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Let a subnet read the share
  converge.openstack.share_access_rule:
    share: app-files
    access_type: ip
    access_to: 192.0.2.0/24
    access_level: ro

- name: Take that away
  converge.openstack.share_access_rule:
    share: app-files
    access_type: ip
    access_to: 192.0.2.0/24
    state: absent
"""

RETURN = r"""
access_rule:
  description: The access rule. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    access_key:
      description: The Ceph key, only with O(return_access_key).
      type: str
    access_level:
      description: V(rw) or V(ro).
      type: str
    access_to:
      description: The client.
      type: str
    access_type:
      description: The kind of client.
      type: str
    created_at:
      description: When it was created.
      type: str
    metadata:
      description: Its metadata.
      type: dict
    region:
      description: The region that it is in.
      type: str
    share_id:
      description: Its share.
      type: str
    state:
      description: Its state.
      type: str
    updated_at:
      description: When it last changed.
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
from ..module_utils._resources.manila.share_access_rule import ShareAccessRule


def main() -> None:
    run_module(StateModule(ShareAccessRule))


if __name__ == "__main__":
    main()
