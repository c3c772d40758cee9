#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/keystone/federation_mapping.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: federation_mapping
short_description: Manage a federation mapping in Keystone
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. A mapping that a protocol uses is not deleted, although Keystone would
    allow that.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: Its name, which is also its id. Always needed. With O(state=absent), an
      object that does not match this value stays.
    type: str
    aliases:
      - id
  rules:
    description: All its rules, in order. Needed for creation.
    type: list
    elements: dict
    suboptions:
      local:
        description: The user, groups and projects that the rule gives.
        type: list
        elements: dict
        required: true
      remote:
        description: The claims that it needs.
        type: list
        elements: dict
        required: true
  schema_version:
    description: The version of the rules' format, such as V(2.0). An empty value counts
      as omitted.
    type: str
"""

EXAMPLES = r"""
- name: Make a user of each name that a provider sends
  converge.openstack.federation_mapping:
    cloud: admin
    name: by-name
    rules:
      - remote:
          - type: OIDC-preferred_username
        local:
          - user:
              name: "{0}"

- name: Remove it
  converge.openstack.federation_mapping:
    cloud: admin
    name: by-name
    state: absent
"""

RETURN = r"""
mapping:
  description: The mapping. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    links:
      description: Its address in the API.
      type: dict
    region:
      description: The region that it is in.
      type: str
    rules:
      description: Its rules.
      type: list
    schema_version:
      description: The version of their format.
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
from ..module_utils._resources.keystone.federation_mapping import Mapping
from ..module_utils._resources.keystone.keystone_federation_protocol import FederationProtocol


def main() -> None:
    run_module(StateModule(Mapping, [FederationProtocol]))


if __name__ == "__main__":
    main()
