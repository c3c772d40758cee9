#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/keystone/federation_idp.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: federation_idp
short_description: Manage an identity provider in Keystone
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. Its protocols are deleted with it. Its domain stays, even one that Keystone
    has made for it.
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
  description:
    description: A description. An empty value clears it.
    type: str
  domain_id:
    description: The name or id of the domain for its users. Without it, Keystone makes
      one. It cannot change in place.
    type: str
    aliases:
      - domain
  is_enabled:
    description: Whether its users can log in. A new one is disabled unless this is V(true).
    type: bool
    aliases:
      - enabled
  remote_ids:
    description: The exact set of issuers that it stands for. Without any, Keystone does
      not check the issuer.
    type: list
    elements: str
  authorization_ttl:
    description: For how many minutes a user keeps the groups of a login.
    type: int
"""

EXAMPLES = r"""
- name: Trust the company's identity provider
  converge.openstack.federation_idp:
    cloud: admin
    name: company
    is_enabled: true
    remote_ids:
      - https://login.example.org
    domain: Default

- name: Remove it
  converge.openstack.federation_idp:
    cloud: admin
    name: company
    state: absent
"""

RETURN = r"""
identity_provider:
  description: The identity provider. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    authorization_ttl:
      description: For how many minutes a user keeps the groups of a login.
      type: int
    description:
      description: Its description.
      type: str
    domain_id:
      description: The domain of its users.
      type: str
    is_enabled:
      description: Whether it is enabled.
      type: bool
    links:
      description: Its address in the API.
      type: dict
    region:
      description: The region that it is in.
      type: str
    remote_ids:
      description: The issuers that it stands for.
      type: list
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
from ..module_utils._resources.keystone.federation_idp import IdentityProvider
from ..module_utils._resources.keystone.keystone_federation_protocol import FederationProtocol


def main() -> None:
    run_module(StateModule(IdentityProvider, [FederationProtocol]))


if __name__ == "__main__":
    main()
