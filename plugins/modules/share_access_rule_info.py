#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/manila/share_access_rule.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: share_access_rule_info
short_description: List Manila access rules
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the access rules that match all given options, from every page. M(converge.openstack.share_access_rule)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the access rules with this name or id.
    type: str
  share:
    description: Only those of the share with this name or id. Always needed.
    type: str
  access_type:
    description: Only those whose access type is this. One of V(ip), V(user), V(cert) and
      V(cephx).
    type: str
  access_to:
    description: Only those whose access to is this.
    type: str
  return_access_key:
    description: Return the Ceph key of a V(cephx) rule.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Look up access rules
  converge.openstack.share_access_rule_info:
    share: app-files
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.access_rules | map(attribute='id') | list }}"
"""

RETURN = r"""
access_rules:
  description: The access rules.
  returned: success
  type: list
  elements: dict
  contains:
    id:
      description: Its id.
      type: str
    access_key:
      description: The Ceph key, only with O(return_access_key).
      type: str
    access_level:
      description: V(rw) or V(ro).
      type: str
    access_to:
      description: The client.
      type: str
    access_type:
      description: The kind of client.
      type: str
    created_at:
      description: When it was created.
      type: str
    metadata:
      description: Its metadata.
      type: dict
    region:
      description: The region that it is in.
      type: str
    share_id:
      description: Its share.
      type: str
    state:
      description: Its state.
      type: str
    updated_at:
      description: When it last changed.
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.manila.share_access_rule import ShareAccessRule


def main() -> None:
    run_module(InfoModule(ShareAccessRule))


if __name__ == "__main__":
    main()
