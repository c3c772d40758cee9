#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/cinder/volume_service.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: volume_service
short_description: Enable or disable one of Cinder's services
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. The host of a back end is written as C(host@backend). A disabled one gets
    no new volumes, and those that it has keep working.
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
    description: Its program, such as V(cinder-volume). Always needed.
    type: str
  status:
    description: Whether the scheduler gives it new work.
    type: str
    choices:
      - enabled
      - disabled
    default: enabled
  disabled_reason:
    description: Why it is disabled. It counts only with O(status=disabled). An empty value
      counts as omitted.
    type: str
"""

EXAMPLES = r"""
- name: Disable a scheduler
  converge.openstack.volume_service:
    cloud: admin
    host: control-2
    binary: cinder-scheduler
    status: disabled
    disabled_reason: Upgrade

- name: Enable it again
  converge.openstack.volume_service:
    cloud: admin
    host: control-2
    binary: cinder-scheduler
"""

RETURN = r"""
volume_service:
  description: The volume service. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: The same as C(binary).
      type: str
    active_backend_id:
      description: The back end that it has failed over to.
      type: str
    availability_zone:
      description: Its availability zone.
      type: str
    backend_state:
      description: Whether its back end is V(up) or V(down).
      type: str
    binary:
      description: Its program.
      type: str
    cluster:
      description: Its cluster.
      type: str
    disabled_reason:
      description: Why it is disabled.
      type: str
    host:
      description: Its host.
      type: str
    is_frozen:
      description: Whether its volumes take no changes.
      type: bool
    region:
      description: The region that it is in.
      type: str
    replication_status:
      description: The state of its replication.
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
from ..module_utils._resources.cinder.volume_service import VolumeService


def main() -> None:
    run_module(StateModule(VolumeService))


if __name__ == "__main__":
    main()
