#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: config
short_description: Read the settings of the configured clouds
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns what openstacksdk makes of C(clouds.yaml), C(secure.yaml) and the C(OS_*) variables, on the host where the
    task runs. It does not log in, so it takes none of the other modules' options, and is not in their action group.
requirements:
  - openstacksdk >= 4.1.0
attributes:
  check_mode:
    description: It changes nothing.
    support: full
  diff_mode:
    description: It changes nothing.
    support: N/A
options:
  clouds:
    description: Only the clouds with these names. All by default.
    type: list
    elements: str
    default: []
  show_secrets:
    description: Return passwords, tokens and the like, which are otherwise masked. The result then goes only to the
      variable of C(register). Use C(no_log) on the tasks that use it.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Read the settings of one cloud
  converge.openstack.config:
    clouds: [mycloud]
  register: settings
"""

RETURN = r"""
clouds:
  description: One item for each region of each cloud.
  returned: success
  type: list
  elements: dict
  contains:
    name:
      description: The name of the cloud.
      type: str
    config:
      description: Its settings, with openstacksdk's defaults.
      type: dict
"""

from ansible.module_utils.basic import AnsibleModule

from ..module_utils._cloud.config import settings_of_clouds
from ..module_utils._cloud.errors import Failure


def main() -> None:
    spec = {
        "clouds": {"type": "list", "elements": "str", "default": []},
        "show_secrets": {"type": "bool", "default": False, "no_log": False},
    }
    module = AnsibleModule(spec, supports_check_mode=True)
    try:
        clouds = settings_of_clouds(module.params["clouds"], with_secrets=module.params["show_secrets"])
    except Failure as error:
        module.fail_json(msg=str(error))
    module.exit_json(changed=False, clouds=clouds)


if __name__ == "__main__":
    main()
