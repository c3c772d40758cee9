#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/cinder/volume_type_encryption.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: volume_type_encryption
short_description: Manage the encryption of a Cinder volume type
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. It cannot be added, changed or removed while a volume has the type, and
    the task names those volumes. M(converge.openstack.volume_type_info) shows it.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  volume_type:
    description: The name or id of the volume type. Always needed. With O(state=absent),
      an object that does not match this value stays.
    type: str
  encryption_provider:
    description: The format, such as V(luks). Needed for creation.
    type: str
  encryption_cipher:
    description: The cipher, such as V(aes-xts-plain64).
    type: str
  encryption_control_location:
    description: Whether Nova encrypts, or the storage. One of V(front-end) and V(back-end).
      A new encryption gets V(front-end) by default.
    type: str
  encryption_key_size:
    description: 'The size of the key in bits: V(128), V(256) or V(512).'
    type: int
"""

EXAMPLES = r"""
- name: Provide a type
  converge.openstack.volume_type:
    cloud: admin
    name: encrypted
    is_public: false

- name: Encrypt its volumes
  converge.openstack.volume_type_encryption:
    cloud: admin
    volume_type: encrypted
    encryption_provider: luks
    encryption_cipher: aes-xts-plain64
    encryption_key_size: 256

- name: Remove the type
  converge.openstack.volume_type:
    cloud: admin
    name: encrypted
    state: absent
"""

RETURN = r"""
encryption:
  description: The encryption. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: The same as C(encryption_id).
      type: str
    name:
      description: Always null. It is there because openstacksdk has it.
      type: str
    cipher:
      description: The cipher.
      type: str
    control_location:
      description: Whether the V(front-end) or the V(back-end) encrypts.
      type: str
    created_at:
      description: When it was created.
      type: str
    deleted:
      description: Whether it was removed.
      type: bool
    deleted_at:
      description: When it was removed.
      type: str
    encryption_id:
      description: Its id.
      type: str
    key_size:
      description: The size of the key in bits.
      type: int
    provider:
      description: The format, such as V(luks).
      type: str
    region:
      description: The region that it is in.
      type: str
    updated_at:
      description: When it last changed.
      type: str
    volume_type_id:
      description: Its volume type.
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
from ..module_utils._resources.cinder.volume_type_encryption import VolumeTypeEncryption


def main() -> None:
    run_module(StateModule(VolumeTypeEncryption))


if __name__ == "__main__":
    main()
