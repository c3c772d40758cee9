#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/barbican/secret.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: secret
short_description: Manage a Barbican secret
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - 'The payload is stored byte for byte, and compared with the stored one. No result holds
    it: the lookup P(converge.openstack.secret#lookup) reads it.'
  - Another payload takes a replacement. The new secret is made first, and the old one
    is deleted last. A secret that a listener, a pool or a container uses is not deleted.
    So renew a certificate in a set, which switches those in between.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the secret in its project. A UUID here is taken
      for its id. With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the secret directly.
    type: str
  secret_type:
    description: What it is. One of V(opaque), V(passphrase), V(certificate), V(private),
      V(public) and V(symmetric). Barbican's default is V(opaque), which also suits a PKCS#12
      bundle. It cannot change in place. An empty value counts as omitted.
    type: str
  payload_content_type:
    description: V(text/plain) or V(application/octet-stream). A new secret gets the first
      for text in O(payload), and otherwise the second. It cannot change in place. An empty
      value counts as omitted.
    type: str
  expiration:
    description: When Barbican deletes it, such as V(2030-12-31T23:00:00Z). A time without
      a zone is in UTC. It cannot change in place. V(none) clears it, and an empty value
      is refused if it would.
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
  metadata:
    description: Keys to set, in any letter case. Other keys stay, unless O(purge_metadata)
      is set. Numbers and booleans are stored as text.
    type: dict
  purge_metadata:
    description: Remove the keys that O(metadata) does not list, except those of the service.
      It does nothing if O(metadata) is omitted.
    type: bool
    default: false
  payload:
    description: The payload, as text. Another one takes a replacement.
    type: raw
  payload_file:
    description: A file that holds the payload, on the host where the task runs. Another
      one takes a replacement.
    type: path
  payload_content_encoding:
    description: V(base64) decodes the payload first, so that a variable can hold a binary
      one.
    type: str
    choices:
      - base64
  max_payload_size:
    description: The most bytes that this cloud's Barbican takes. It does not tell, and
      the default is its own.
    type: int
    default: 20000
"""

EXAMPLES = r"""
- name: A password that only its creator may read, replaced whenever it changes
  converge.openstack.secret:
    name: smtp-password
    payload: "{{ smtp_password | default('change me') }}"
    secret_type: passphrase
    acl:
      project_access: false
    allow_replace: true
"""

RETURN = r"""
secret:
  description: The secret. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    algorithm:
      description: The algorithm that it is a key for.
      type: str
    bit_length:
      description: The length of that key.
      type: int
    consumers:
      description: The services that have registered their use of it.
      type: list
    content_types:
      description: The type of its payload, under C(default).
      type: dict
    created_at:
      description: When it was created.
      type: str
    creator_id:
      description: The user who created it.
      type: str
    expiration:
      description: When Barbican deletes it, in UTC.
      type: str
    metadata:
      description: Its metadata, with keys in lower case.
      type: dict
    mode:
      description: The mode that it is a key for.
      type: str
    payload_content_type:
      description: The type of its payload. Null if it has none.
      type: str
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    secret_ref:
      description: Its URL.
      type: str
    secret_type:
      description: What it is.
      type: str
    status:
      description: Its state.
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
from ..module_utils._resources.barbican.secret import Secret
from ..module_utils._resources.barbican.secret_container import SecretContainer


def main() -> None:
    run_module(StateModule(Secret, [SecretContainer]))


if __name__ == "__main__":
    main()
