#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/barbican/secret.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: secret_info
short_description: List Barbican secrets
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the secrets that match all given options, from every page. M(converge.openstack.secret)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the secrets with this name or id.
    type: str
"""

EXAMPLES = r"""
- name: List the secrets
  converge.openstack.secret_info:
  register: found
"""

RETURN = r"""
secrets:
  description: The secrets.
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
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.barbican.secret import Secret


def main() -> None:
    run_module(InfoModule(Secret))


if __name__ == "__main__":
    main()
