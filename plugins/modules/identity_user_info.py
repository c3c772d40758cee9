#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/keystone/identity_user.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: identity_user_info
short_description: List Keystone users
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the users that match all given options, from every page. M(converge.openstack.identity_user)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the users with this name or id.
    type: str
  domain:
    description: Only those of the domain with this name or id.
    type: str
    aliases:
      - domain_id
"""

EXAMPLES = r"""
- name: Look up the disabled users of a domain
  converge.openstack.identity_user_info:
    cloud: admin
    domain: default
    filters:
      is_enabled: false
  register: found
"""

RETURN = r"""
users:
  description: The users.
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
    default_project_id:
      description: Its default project.
      type: str
    description:
      description: Its description.
      type: str
    domain_id:
      description: Its domain.
      type: str
    email:
      description: Its email address.
      type: str
    federated:
      description: Its identities at other providers.
      type: list
    is_enabled:
      description: Whether it may log in.
      type: bool
    links:
      description: Its address in the API.
      type: dict
    options:
      description: Its exceptions from the password rules.
      type: dict
    password:
      description: Always null.
      type: str
    password_expires_at:
      description: When its password expires.
      type: str
    region:
      description: The region that it is in.
      type: str
    username:
      description: The same as its name.
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.keystone.identity_user import User


def main() -> None:
    run_module(InfoModule(User))


if __name__ == "__main__":
    main()
