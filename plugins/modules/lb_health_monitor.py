#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/octavia/lb_health_monitor.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: lb_health_monitor
short_description: Manage the health monitor of an Octavia pool
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - A pool has at most one monitor, so O(pool) finds it. The task waits for the load balancer
    before and after each write.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name. Without O(pool), it finds the monitor. With O(state=absent),
      an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the health monitor directly. With O(name), it renames
      it.
    type: str
  load_balancer:
    description: The name or id of the pool's load balancer, where pools share a name.
      With O(state=absent), an object that does not match this value stays.
    type: str
    aliases:
      - loadbalancer
  pool:
    description: The name or id of the pool. Needed for creation. With O(state=absent),
      an object that does not match this value stays.
    type: str
    aliases:
      - pool_id
  type:
    description: The kind of probe. One of V(HTTP), V(HTTPS), V(PING), V(TCP), V(TLS-HELLO),
      V(UDP-CONNECT) and V(SCTP). A new health monitor gets V(HTTP) by default. It cannot
      change in place.
    type: str
  delay:
    description: Seconds between probes. Needed for creation.
    type: int
  health_monitor_timeout:
    description: Seconds that a probe may take. O(timeout) is something else, namely how
      long the task may take. Needed for creation.
    type: int
    aliases:
      - resp_timeout
  max_retries:
    description: Good probes before a member counts as up. Needed for creation.
    type: int
  max_retries_down:
    description: Failed probes before a member counts as down.
    type: int
  url_path:
    description: The path to request. Only where O(type) is V(HTTP) or V(HTTPS). An empty
      value counts as omitted.
    type: str
  http_method:
    description: The method. One of V(GET), V(HEAD), V(POST), V(PUT), V(DELETE), V(TRACE),
      V(OPTIONS), V(PATCH) and V(CONNECT). Only where O(type) is V(HTTP) or V(HTTPS). An
      empty value counts as omitted.
    type: str
  http_version:
    description: V(1.0) or V(1.1). Only where O(type) is V(HTTP) or V(HTTPS). V(none) clears
      it, and an empty value is refused if it would. Needs Octavia API version 2.10.
    type: str
  domain_name:
    description: The Host header, which needs O(http_version=1.1). Only where O(type) is
      V(HTTP) or V(HTTPS). V(none) clears it, and an empty value is refused if it would.
      Needs Octavia API version 2.10.
    type: str
  expected_codes:
    description: The status codes that mean healthy, as a list like V(200,204) or one range
      like V(200-299). Only where O(type) is V(HTTP) or V(HTTPS). An empty value counts
      as omitted.
    type: raw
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
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Probe the pool's members
  converge.openstack.lb_health_monitor:
    pool: app-pool
    type: HTTP
    url_path: /health
    delay: 10
    health_monitor_timeout: 3
    max_retries: 3

- name: Stop probing them
  converge.openstack.lb_health_monitor:
    pool: app-pool
    state: absent
"""

RETURN = r"""
health_monitor:
  description: The health monitor. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    created_at:
      description: When it was created.
      type: str
    delay:
      description: Seconds between probes.
      type: int
    domain_name:
      description: The Host header of a probe.
      type: str
    expected_codes:
      description: The status codes that mean healthy.
      type: str
    http_method:
      description: The method of a probe.
      type: str
    http_version:
      description: The HTTP version of a probe.
      type: float
    is_admin_state_up:
      description: Whether it is enabled.
      type: bool
    max_retries:
      description: Good probes before a member counts as up.
      type: int
    max_retries_down:
      description: Failed probes before a member counts as down.
      type: int
    operating_status:
      description: Whether it passes traffic.
      type: str
    pool_id:
      description: Its pool.
      type: str
    pools:
      description: Its pools, each with an C(id).
      type: list
    project_id:
      description: The project that owns it.
      type: str
    provisioning_status:
      description: The state of its last change.
      type: str
    region:
      description: The region that it is in.
      type: str
    tags:
      description: Its tags.
      type: list
    tenant_id:
      description: The same as C(project_id).
      type: str
    timeout:
      description: Seconds that a probe may take.
      type: int
    type:
      description: Its type.
      type: str
    updated_at:
      description: When it last changed.
      type: str
    url_path:
      description: The path of a probe.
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
from ..module_utils._resources.octavia.lb_health_monitor import HealthMonitor


def main() -> None:
    run_module(StateModule(HealthMonitor))


if __name__ == "__main__":
    main()
