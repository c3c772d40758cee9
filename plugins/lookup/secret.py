# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
name: secret
short_description: Read the payload of a Barbican secret
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Gives each secret's payload, byte for byte. Ansible prints what a task does with it, so use C(no_log) there.
  - It takes the connection options of the modules, such as C(cloud), C(auth), C(region_name) and C(project). Neither
    C(module_defaults) nor a task's C(environment) reaches a lookup, so give them here, unless E(OS_CLOUD) is set for
    Ansible itself.
  - In a dry run, a secret that an earlier task would make gives C((known after apply\)).
options:
  _terms:
    description: The names, ids or URLs of the secrets.
    type: list
    elements: str
    required: true
  encoding:
    description: V(base64) gives a binary payload as text.
    type: str
    choices: [utf-8, base64]
    default: utf-8
"""

EXAMPLES = r"""
- name: Store a password
  converge.openstack.secret:
    name: db-password
    payload: correct horse battery staple

- name: Write it into a file
  ansible.builtin.copy:
    dest: "{{ playbook_dir }}/db.conf"
    content: "password = {{ lookup('converge.openstack.secret', 'db-password') }}"
    mode: "0600"
  no_log: true
"""

RETURN = r"""
_raw:
  description: The payloads, in the order of the names.
  type: list
  elements: str
"""

from typing import Any

from ansible.errors import AnsibleLookupError
from ansible.plugins.lookup import LookupBase

from ..module_utils._cloud.errors import Failure
from ..plugin_utils._payloads import read_payloads


class LookupModule(LookupBase):
    def run(self, terms: list[Any], variables: Any = None, **kwargs: Any) -> list[str]:
        try:
            return read_payloads(list(terms), kwargs, is_a_dry_run=bool(variables.get("ansible_check_mode")))
        except Failure as error:
            raise AnsibleLookupError(str(error)) from None
