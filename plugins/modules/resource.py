#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_modules/generic/resource.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: resource
short_description: Manage an object of any type that openstacksdk knows
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - 'For types that have no module, and that the SDK reads by an id alone. It lacks the
    other modules'' checks: it deletes what the service lets it, and a dry run cannot foresee
    a refusal or a full quota.'
  - Its change is in the plan. Later tasks of a dry run do not see it, so the plan is incomplete
    if one refers to what it would make, or if it changes or deletes an object that has
    a module.
extends_documentation_fragment:
  - converge.openstack._common
attributes:
  diff_mode:
    description: Shows the changed attributes, before and after.
    support: full
options:
  service:
    description: The service, as openstacksdk calls it, such as V(network), V(compute)
      or V(block_storage).
    type: str
    required: true
  type:
    description: 'The type, as in the names of openstacksdk''s calls: V(agent) for C(get_agent)
      and C(agents), V(ip) for C(ips).'
    type: str
    required: true
  attributes:
    description: Its attributes, under openstacksdk's names. C(id) finds it, or else C(name)
      within the project and the parents that are given, such as C(network_id). Without
      both, it is the one object that has all the attributes.
    type: dict
    required: true
  state:
    description: Whether the object should exist.
    type: str
    default: present
    choices:
      - present
      - absent
  updateable_attributes:
    description: Compare and change only these attributes.
    type: list
    elements: str
  non_updateable_attributes:
    description: Use these attributes only for creation, as a password must be, which no
      read shows.
    type: list
    elements: str
  wait:
    description: Wait until its status has settled, or until it is gone. Some types stay
      pending until another object uses them.
    type: bool
    default: false
  show_secrets:
    description: Return passwords, keys and the like, which are otherwise masked. The result
      then goes only to the variable of C(register).
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Provide a region, which has no module
  converge.openstack.resource:
    cloud: admin
    service: identity
    type: region
    attributes:
      id: RegionNine
      description: In the north

- name: Remove it
  converge.openstack.resource:
    cloud: admin
    service: identity
    type: region
    attributes:
      id: RegionNine
    state: absent
"""

RETURN = r"""
resource:
  description: The object, with openstacksdk's fields. A dry run predicts those that the
    task gives.
  returned: when it exists
  type: dict
action:
  description: One of V(create), V(update), V(delete) and V(none).
  returned: success
  type: str
changed_options:
  description: The attributes that change.
  returned: success
  type: list
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.generic.resource import ResourceModule
from ..module_utils._resources.catalog import RESOURCES


def main() -> None:
    run_module(ResourceModule(RESOURCES))


if __name__ == "__main__":
    main()
