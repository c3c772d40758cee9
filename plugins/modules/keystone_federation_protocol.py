#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/keystone/keystone_federation_protocol.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: keystone_federation_protocol
short_description: Manage a protocol of an identity provider in Keystone
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. It joins the provider to a mapping. Its name must be one of Keystone's
    login methods, such as V(openid). Deleting it ends the link between the provider's
    accounts and their users in Keystone.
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
  idp:
    description: The name of its identity provider. Always needed. With O(state=absent),
      an object that does not match this value stays.
    type: str
    aliases:
      - idp_id
      - idp_name
  mapping:
    description: The name of its mapping. Needed for creation.
    type: str
    aliases:
      - mapping_id
      - mapping_name
"""

EXAMPLES = r"""
- name: Trust a provider
  converge.openstack.federation_idp:
    cloud: admin
    name: partner
    domain: Default

- name: Map its users
  converge.openstack.federation_mapping:
    cloud: admin
    name: partner
    rules:
      - remote:
          - type: OIDC-sub
        local:
          - user:
              name: "{0}"

- name: Let them log in with OpenID Connect
  converge.openstack.keystone_federation_protocol:
    cloud: admin
    name: openid
    idp: partner
    mapping: partner
"""

RETURN = r"""
protocol:
  description: The federation protocol. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: The same as C(name).
      type: str
    name:
      description: Its name.
      type: str
    idp_id:
      description: Its identity provider.
      type: str
    links:
      description: Its address in the API.
      type: dict
    mapping_id:
      description: Its mapping.
      type: str
    region:
      description: The region that it is in.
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
from ..module_utils._resources.keystone.keystone_federation_protocol import FederationProtocol


def main() -> None:
    run_module(StateModule(FederationProtocol))


if __name__ == "__main__":
    main()
