#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/nova/keypair.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: keypair_info
short_description: List Nova key pairs
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the key pairs that match all given options, from every page. M(converge.openstack.keypair)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the key pairs with this name or id.
    type: str
  user_id:
    description: List the key pairs of the user with this id. For admins.
    type: str
  marker:
    description: Only those whose name sorts after this one.
    type: str
  limit:
    description: Accepted for the sake of C(openstack.cloud). The result always has every
      page.
    type: int
"""

EXAMPLES = r"""
- name: List the key pairs
  converge.openstack.keypair_info:
  register: found
"""

RETURN = r"""
keypairs:
  description: The key pairs.
  returned: success
  type: list
  elements: dict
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
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.nova.keypair import Keypair


def main() -> None:
    run_module(InfoModule(Keypair))


if __name__ == "__main__":
    main()
