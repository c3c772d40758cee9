#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/nova/keypair.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: keypair
short_description: Manage an SSH key pair in Nova
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - A key pair belongs to the user who is logged in, in all projects. Servers keep a key
    that is deleted or replaced.
  - Without a public key, Nova generates a pair. Only the task that creates it returns
    the private key. It is in no diff, plan or request log.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the key pair. With O(state=absent), an object that
      does not match this value stays.
    type: str
  public_key:
    description: An OpenSSH public key. Its comment and white space are not compared. It
      cannot change in place.
    type: str
  public_key_file:
    description: A file with the public key, on the host where the task runs.
    type: path
  state:
    description: Whether the key pair should exist. V(replace) is V(present) with O(allow_replace=true).
    type: str
    default: present
    choices:
      - present
      - absent
      - replace
"""

EXAMPLES = r"""
- name: Provide a key pair, and replace it when the key changes
  converge.openstack.keypair:
    name: deploy
    public_key: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB deploy
    allow_replace: true

- name: Let Nova generate one
  converge.openstack.keypair:
    name: bootstrap
  register: bootstrap

- name: Keep its private key, which only the first run returns
  ansible.builtin.copy:
    dest: bootstrap.pem
    content: "{{ bootstrap.keypair.private_key }}"
    mode: "0600"
  when: bootstrap.action == "create"
  no_log: true
"""

RETURN = r"""
keypair:
  description: The key pair. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: The same as its name.
      type: str
    name:
      description: Its name.
      type: str
    created_at:
      description: When it was created.
      type: str
    deleted_at:
      description: Always null.
      type: str
    fingerprint:
      description: The fingerprint of its public key.
      type: str
    is_deleted:
      description: Always false.
      type: bool
    private_key:
      description: Null, except from the task that had Nova generate it.
      type: str
    public_key:
      description: Its public key.
      type: str
    region:
      description: The region that it is in.
      type: str
    type:
      description: V(ssh) or V(x509).
      type: str
    updated_at:
      description: When it last changed.
      type: str
    user_id:
      description: The user who owns it.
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
from ..module_utils._resources.nova.keypair import Keypair


def main() -> None:
    run_module(StateModule(Keypair))


if __name__ == "__main__":
    main()
