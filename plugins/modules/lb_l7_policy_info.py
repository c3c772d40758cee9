#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/octavia/lb_l7_policy.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: lb_l7_policy_info
short_description: List Octavia L7 policies
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the L7 policies that match all given options, from every page. M(converge.openstack.lb_l7_policy)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the L7 policies with this name or id.
    type: str
  load_balancer:
    description: The name or id of the listener's load balancer, where listeners share
      a name.
    type: str
    aliases:
      - loadbalancer
  listener:
    description: Only those of the listener with this name or id.
    type: str
    aliases:
      - listener_id
"""

EXAMPLES = r"""
- name: List the L7 policies
  converge.openstack.lb_l7_policy_info:
  register: found
"""

RETURN = r"""
l7_policies:
  description: The L7 policies.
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
    action:
      description: What happens to a request that matches.
      type: str
    created_at:
      description: When it was created.
      type: str
    description:
      description: Its description.
      type: str
    is_admin_state_up:
      description: Whether it is enabled.
      type: bool
    listener_id:
      description: Its listener.
      type: str
    operating_status:
      description: Whether it is in force.
      type: str
    position:
      description: Its place among the listener's policies.
      type: int
    project_id:
      description: The project that owns it.
      type: str
    provisioning_status:
      description: The state of its last change.
      type: str
    redirect_http_code:
      description: The status of its redirect.
      type: int
    redirect_pool_id:
      description: The pool that gets the request.
      type: str
    redirect_prefix:
      description: The URL that it puts before the request's path.
      type: str
    redirect_url:
      description: The URL that it sends the client to.
      type: str
    region:
      description: The region that it is in.
      type: str
    rules:
      description: Its rules, under the API's field names.
      type: list
    tags:
      description: Its tags.
      type: list
    tenant_id:
      description: The same as C(project_id).
      type: str
    updated_at:
      description: When it last changed.
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.octavia.lb_l7_policy import L7Policy


def main() -> None:
    run_module(InfoModule(L7Policy))


if __name__ == "__main__":
    main()
