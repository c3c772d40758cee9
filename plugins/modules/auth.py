#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_modules/auth.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: auth
short_description: Log in, and return the token
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For tasks that call an API themselves. The token is as good as a password until it
    expires, so the result goes to the variable of C(register) and is hidden from the output.
    Use C(no_log) on the tasks that use it. With O(project), it is a token for that project,
    where the user needs a role.
extends_documentation_fragment:
  - converge.openstack._common
attributes:
  diff_mode:
    description: It changes nothing.
    support: full
options: {}
"""

EXAMPLES = r"""
- name: Get a token
  converge.openstack.auth:
  register: login
"""

RETURN = r"""
auth_token:
  description: The token.
  returned: success
  type: str
expires_at:
  description: When it expires.
  returned: success
  type: str
project_id:
  description: Its project. Null for a login to a domain or to the system.
  returned: success
  type: str
user_id:
  description: Its user.
  returned: success
  type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.auth import AuthModule


def main() -> None:
    run_module(AuthModule())


if __name__ == "__main__":
    main()
