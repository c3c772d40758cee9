#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/nova/server_group.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: server_group
short_description: Manage a Nova server group
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - A group keeps its servers together on one host, or apart. Servers join it only when
    they are created, so a group with members is never replaced. Deleting it leaves its
    servers where they are.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the server group in its project. A UUID here is
      taken for its id. With O(state=absent), an object that does not match this value
      stays.
    type: str
  id:
    description: The id, which finds the server group directly.
    type: str
  policy:
    description: Where its servers go. One of V(affinity), V(anti-affinity), V(soft-affinity)
      and V(soft-anti-affinity). The soft policies give way when there is no such place.
      Needed for creation. It cannot change in place.
    type: str
  rules:
    description: Its one key, C(max_server_per_host), says how many servers may share a
      host. Only where O(policy) is V(anti-affinity). It cannot change in place. Needs
      Nova API version 2.64.
    type: dict
"""

EXAMPLES = r"""
- name: Keep the web servers on different hosts where there is room
  converge.openstack.server_group:
    name: web
    policy: soft-anti-affinity
"""

RETURN = r"""
server_group:
  description: The server group. A dry run predicts it.
  returned: when it exists
  type: dict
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
from ..module_utils._resources.nova.server_group import ServerGroup


def main() -> None:
    run_module(StateModule(ServerGroup))


if __name__ == "__main__":
    main()
