#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/octavia/lb_health_monitor.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: lb_health_monitor_info
short_description: List Octavia health monitors
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the health monitors that match all given options, from every page. M(converge.openstack.lb_health_monitor)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the health monitors with this name or id.
    type: str
  load_balancer:
    description: The name or id of the pool's load balancer, where pools share a name.
    type: str
    aliases:
      - loadbalancer
  pool:
    description: Only those of the pool with this name or id.
    type: str
    aliases:
      - pool_id
"""

EXAMPLES = r"""
- name: Look up health monitors
  converge.openstack.lb_health_monitor_info:
    pool: app-pool
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.health_monitors | map(attribute='id') | list }}"
"""

RETURN = r"""
health_monitors:
  description: The health monitors.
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
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.octavia.lb_health_monitor import HealthMonitor


def main() -> None:
    run_module(InfoModule(HealthMonitor))


if __name__ == "__main__":
    main()
