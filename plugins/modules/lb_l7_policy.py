#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/octavia/lb_l7_policy.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: lb_l7_policy
short_description: Manage an L7 policy of an Octavia listener
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - A listener tries its policies in the order of their positions, and acts on the first
    whose rules all match the request. The task waits for the load balancer before and
    after each write.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the L7 policy in its project. A UUID here is taken
      for its id. With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the L7 policy directly. With O(name), it renames it.
    type: str
  load_balancer:
    description: The name or id of the listener's load balancer, where listeners share
      a name. With O(state=absent), an object that does not match this value stays.
    type: str
    aliases:
      - loadbalancer
  listener:
    description: The name or id of the listener. Needed for creation. With O(state=absent),
      an object that does not match this value stays.
    type: str
    aliases:
      - listener_id
  description:
    description: A description. An empty value clears it.
    type: str
  action:
    description: What happens to a request that matches. One of V(REJECT), V(REDIRECT_TO_POOL),
      V(REDIRECT_TO_URL) and V(REDIRECT_PREFIX). If omitted, it follows from the redirect
      option that is given. Needed for creation.
    type: str
  redirect_pool:
    description: The name or id of the pool that gets the request. Only where O(action)
      is V(REDIRECT_TO_POOL). V(none) clears it, and an empty value is refused if it would.
    type: str
    aliases:
      - redirect_pool_id
  redirect_url:
    description: The URL to send the client to. Only where O(action) is V(REDIRECT_TO_URL).
      V(none) clears it, and an empty value is refused if it would.
    type: str
  redirect_prefix:
    description: The URL to send the client to, with the request's own path added. Only
      where O(action) is V(REDIRECT_PREFIX). V(none) clears it, and an empty value is refused
      if it would.
    type: str
  redirect_http_code:
    description: 'The status of the redirect: V(301), V(302), V(303), V(307) or V(308).
      Octavia''s default is V(302). Only where O(action) is V(REDIRECT_TO_URL) or V(REDIRECT_PREFIX).
      Needs Octavia API version 2.9.'
    type: int
  position:
    description: Its place among the listener's policies, from V(1) and with no gaps. The
      others move aside, so their tasks must come in this order. A new policy goes last
      by default.
    type: int
  is_admin_state_up:
    description: Whether it is enabled.
    type: bool
    aliases:
      - admin_state_up
  tags:
    description: The exact set of tags. An empty value clears it. Needs Octavia API version
      2.5.
    type: list
    elements: str
  rules:
    description: The exact set of rules. A request must match all of them, and a policy
      without any does nothing. While they change, the policy matches no request that neither
      the old set nor the new one would.
    type: list
    elements: dict
    suboptions:
      type:
        description: What to look at. One of V(PATH), V(HOST_NAME), V(FILE_TYPE), V(HEADER),
          V(COOKIE), V(SSL_CONN_HAS_CERT), V(SSL_VERIFY_RESULT) and V(SSL_DN_FIELD).
        type: str
        required: true
      compare_type:
        description: How to compare it. One of V(EQUAL_TO), V(STARTS_WITH), V(ENDS_WITH),
          V(CONTAINS) and V(REGEX).
        type: str
        required: true
      key:
        description: The name of the header, the cookie or the field of the certificate.
        type: str
      value:
        description: What to compare it with.
        type: str
        required: true
      invert:
        description: V(true) matches the requests that fail the comparison.
        type: bool
      is_admin_state_up:
        description: V(false) makes the policy ignore the rule.
        type: bool
        aliases:
          - admin_state_up
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Provide a listener
  converge.openstack.lb_listener:
    name: site
    load_balancer: app-lb
    protocol_port: 8000

- name: Send the requests for the API to its own pool
  converge.openstack.lb_l7_policy:
    name: api
    listener: site
    redirect_pool: app-pool
    rules:
      - type: HOST_NAME
        compare_type: EQUAL_TO
        value: shop.example.org
      - type: PATH
        compare_type: STARTS_WITH
        value: /api/
"""

RETURN = r"""
l7_policy:
  description: The L7 policy. A dry run predicts it.
  returned: when it exists
  type: dict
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
from ..module_utils._resources.octavia.lb_l7_policy import L7Policy


def main() -> None:
    run_module(StateModule(L7Policy))


if __name__ == "__main__":
    main()
