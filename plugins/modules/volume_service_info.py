#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/cinder/volume_service_info.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: volume_service_info
short_description: List Cinder volume services
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the volume services that match all given options, from every page.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the volume services with this name or id.
    type: str
  host:
    description: Only those on this host, with any back end, or of this C(host@backend).
    type: str
  binary:
    description: Only those with this program, such as V(cinder-volume).
    type: str
"""

EXAMPLES = r"""
- name: List the back ends
  converge.openstack.volume_service_info:
    cloud: admin
    binary: cinder-volume
  register: found
"""

RETURN = r"""
volume_services:
  description: The volume services.
  returned: success
  type: list
  elements: dict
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
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.cinder.volume_service_info import VolumeService


def main() -> None:
    run_module(InfoModule(VolumeService))


if __name__ == "__main__":
    main()
