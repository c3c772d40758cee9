#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/barbican/secret_container.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: secret_container
short_description: Manage a Barbican container of secrets
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - 'Only a V(generic) container can gain and lose secrets. For any other, that takes a
    replacement: the new container is made first, and the old one is deleted last. Deleting
    a container keeps its secrets. One that a listener or a pool uses is not deleted.'
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the secret container in its project. A UUID here
      is taken for its id. With O(state=absent), an object that does not match this value
      stays.
    type: str
  id:
    description: The id, which finds the secret container directly.
    type: str
  type:
    description: A V(certificate) container holds C(certificate), and may hold C(private_key),
      C(private_key_passphrase) and C(intermediates). An V(rsa) one holds C(public_key)
      and C(private_key), and may hold the passphrase. A new secret container gets V(generic)
      by default. It cannot change in place.
    type: str
  secrets:
    description: The exact set of its secrets.
    type: list
    elements: dict
    suboptions:
      secret_ref:
        description: The name, id or URL of the secret.
        type: str
        aliases:
          - secret
        required: true
      name:
        description: What the container calls it.
        type: str
  acl:
    description: Who may read it. A new secret gets its payload only after this.
    type: dict
    suboptions:
      users:
        description: The ids of users who may read it, also from another project. Others
          stay, unless O(purge_acl) is set.
        type: list
        elements: str
      project_access:
        description: Whether the project's users may read it. With V(false), only its creator
          and those in C(users) may.
        type: bool
  purge_acl:
    description: Remove the users that O(acl) does not list. Octavia adds its own user
      to each certificate that it uses, so list that one too. It does nothing if O(acl)
      has no C(users).
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: A certificate
  converge.openstack.secret:
    name: shop.crt
    payload: "{{ certificate_pem | default('the certificate') }}"

- name: Its key
  converge.openstack.secret:
    name: shop.key
    payload: "{{ key_pem | default('the key') }}"

- name: A container that a listener can name
  converge.openstack.secret_container:
    name: shop
    type: certificate
    secrets:
      - name: certificate
        secret: shop.crt
      - name: private_key
        secret: shop.key
"""

RETURN = r"""
container:
  description: The secret container. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    consumers:
      description: The services that have registered their use of it.
      type: list
    container_ref:
      description: Its URL.
      type: str
    created_at:
      description: When it was created.
      type: str
    creator_id:
      description: The user who created it.
      type: str
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    secret_refs:
      description: Its secrets, each with C(name), C(secret_id) and C(secret_ref).
      type: list
    status:
      description: Its state.
      type: str
    type:
      description: Its type.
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
from ..module_utils._resources.barbican.secret_container import SecretContainer


def main() -> None:
    run_module(StateModule(SecretContainer))


if __name__ == "__main__":
    main()
