# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
name: each
short_description: Evaluate a variable once for each item
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Gives the variable's value for each item, with C(item) set to that. So the entries of one node can be written once,
    in ordinary YAML, and become one part of a set for each node. See M(converge.openstack.apply).
  - Call it with C(query), which gives a list also for one item or none.
options:
  _terms:
    description: The name of the variable, in quotes. Several names give each of them for each item.
    type: list
    elements: str
    required: true
  items:
    description: A list of names, dictionaries or anything else.
    type: raw
    required: true
  loop_var:
    description: What the variable calls the item.
    type: str
    default: item
"""

EXAMPLES = r"""
- name: Give each web server its port
  converge.openstack.apply:
    name: ports
    resources: "{{ query('converge.openstack.each', 'web_node', items=['web-1', 'web-2']) }}"
  vars:
    web_node:
      port:
        - name: "{{ item }}"
          network: app-net
"""

RETURN = r"""
_raw:
  description: The variable's values, in the order of the items.
  type: list
  elements: raw
"""

from collections import ChainMap
from typing import Any

from ansible.errors import AnsibleLookupError
from ansible.plugins.lookup import LookupBase
from ansible.utils.unsafe_proxy import wrap_var


class LookupModule(LookupBase):
    def run(self, terms: list[Any], variables: Any = None, **kwargs: Any) -> list[Any]:
        if unknown := sorted(kwargs.keys() - {"items", "loop_var"}):
            raise AnsibleLookupError(f"The lookup each takes items and loop_var, and not {unknown[0]}.")
        items, loop_var = kwargs.get("items"), kwargs.get("loop_var", "item")
        # Text would be taken letter by letter, and an unset variable for no items, whose objects a set then prunes.
        if not isinstance(items, (list, tuple)):
            raise AnsibleLookupError("The lookup each needs a list in items: write [] for none, or use dict2items.")
        if any(item is None or (isinstance(item, str) and not item.strip()) for item in items):
            raise AnsibleLookupError("The list in items of the lookup each holds an empty item.")
        if not terms or not all(isinstance(name, str) for name in terms):
            raise AnsibleLookupError("The lookup each needs the name of a variable, in quotes.")
        for name in (name for name in terms if name not in variables):
            raise AnsibleLookupError(f'The lookup each finds no variable "{name}".')
        # An item has been evaluated already, so braces in it are text.
        scopes = (dict(ChainMap({loop_var: wrap_var(item)}, variables)) for item in items)
        templars = (self._templar.copy_with_new_env(available_variables=scope) for scope in scopes)
        return [templar.template(templar.available_variables[name]) for templar in templars for name in terms]
