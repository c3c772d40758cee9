#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/nova/compute_service.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: compute_service
short_description: Enable or disable Nova's compute service on a host
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. A disabled host gets no new servers, and those that it has keep running.
extends_documentation_fragment:
  - converge.openstack._common
attributes:
  diff_mode:
    description: Shows the changed options, before and after.
    support: full
options:
  host:
    description: The name of its host. Always needed.
    type: str
  binary:
    description: Its program, which is V(nova-compute). Always needed.
    type: str
  status:
    description: Whether the scheduler gives it new servers. Without it, the service is
      enabled.
    type: str
    choices:
      - enabled
      - disabled
  disabled_reason:
    description: Why it is disabled. It counts only with O(status=disabled). An empty value
      counts as omitted.
    type: str
"""

EXAMPLES = r"""
- name: Send no new servers to a host
  converge.openstack.compute_service:
    cloud: admin
    host: compute-7
    binary: nova-compute
    status: disabled
    disabled_reason: New disks

- name: Use it again
  converge.openstack.compute_service:
    cloud: admin
    host: compute-7
    binary: nova-compute
    status: enabled
"""

RETURN = r"""
compute_service:
  description: The compute service. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: The same as C(binary).
      type: str
    availability_zone:
      description: Its availability zone.
      type: str
    binary:
      description: Its program.
      type: str
    disabled_reason:
      description: Why it is disabled.
      type: str
    host:
      description: Its host.
      type: str
    is_forced_down:
      description: Whether an operator has declared it down.
      type: bool
    region:
      description: The region that it is in.
      type: str
    state:
      description: Whether it reports in, as V(up) or V(down).
      type: str
    status:
      description: V(enabled) or V(disabled).
      type: str
    update_at:
      description: The same as C(updated_at).
      type: str
    updated_at:
      description: When it last changed.
      type: str
compute_services:
  description: The same, as the only item of a list.
  returned: when it exists
  type: list
  elements: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: The same as C(binary).
      type: str
    availability_zone:
      description: Its availability zone.
      type: str
    binary:
      description: Its program.
      type: str
    disabled_reason:
      description: Why it is disabled.
      type: str
    host:
      description: Its host.
      type: str
    is_forced_down:
      description: Whether an operator has declared it down.
      type: bool
    region:
      description: The region that it is in.
      type: str
    state:
      description: Whether it reports in, as V(up) or V(down).
      type: str
    status:
      description: V(enabled) or V(disabled).
      type: str
    update_at:
      description: The same as C(updated_at).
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
from ..module_utils._resources.nova.compute_service import ComputeService


def main() -> None:
    run_module(StateModule(ComputeService))


if __name__ == "__main__":
    main()
