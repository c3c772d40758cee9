#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/qos_policy.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: qos_policy_info
short_description: List Neutron QoS policies
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the QoS policies that match all given options, from every page. M(converge.openstack.qos_policy)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the QoS policies with this name or id.
    type: str
"""

EXAMPLES = r"""
- name: List the QoS policies
  converge.openstack.qos_policy_info:
  register: found
"""

RETURN = r"""
qos_policies:
  description: The QoS policies.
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
    description:
      description: Its description.
      type: str
    is_default:
      description: Whether the project's new networks get it.
      type: bool
    is_shared:
      description: Whether other projects may use it.
      type: bool
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    revision_number:
      description: Rises with each change.
      type: int
    rules:
      description: Its rules, each with its C(id), its C(type) and the parts of that type.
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
from ..module_utils._resources.neutron.qos_policy import QosPolicy


def main() -> None:
    run_module(InfoModule(QosPolicy))


if __name__ == "__main__":
    main()
