#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/keystone/application_credential.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: application_credential_info
short_description: List Keystone application credentials
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the application credentials that match all given options, from every page.
    M(converge.openstack.application_credential) manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the application credentials with this name or id.
    type: str
"""

EXAMPLES = r"""
- name: List the application credentials
  converge.openstack.application_credential_info:
  register: found
"""

RETURN = r"""
application_credentials:
  description: The application credentials.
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
    access_rules:
      description: The only requests that it may make.
      type: list
    description:
      description: Its description.
      type: str
    expires_at:
      description: When it expires, in UTC.
      type: str
    links:
      description: Its address in the API.
      type: dict
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    roles:
      description: Its roles, each with C(id) and C(name).
      type: list
    secret:
      description: Null, except from the task that generated it.
      type: str
    system:
      description: Always null.
      type: str
    unrestricted:
      description: Whether it may make others.
      type: bool
    user:
      description: Always null. It is there because openstacksdk has it.
      type: str
    user_id:
      description: The user who created it.
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.keystone.application_credential import ApplicationCredential


def main() -> None:
    run_module(InfoModule(ApplicationCredential))


if __name__ == "__main__":
    main()
