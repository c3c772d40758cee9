#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/designate/recordset.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: recordset_info
short_description: List Designate recordsets
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the recordsets that match all given options, from every page. M(converge.openstack.recordset)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the recordsets with this name or id.
    type: str
  zone:
    description: Only those of the zone with this name or id. Always needed.
    type: str
  recordset_type:
    description: Only those whose recordset type is this. One of V(A), V(AAAA), V(CAA),
      V(CERT), V(CNAME), V(HTTPS), V(MX), V(NAPTR), V(NS), V(PTR), V(SOA), V(SPF), V(SRV),
      V(SSHFP), V(SVCB), V(TLSA) and V(TXT).
    type: str
    aliases:
      - type
"""

EXAMPLES = r"""
- name: Look up recordsets
  converge.openstack.recordset_info:
    zone: example.org
    recordset_type: NS
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.recordsets | map(attribute='id') | list }}"
"""

RETURN = r"""
recordsets:
  description: The recordsets.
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
    action:
      description: What Designate is doing to it.
      type: str
    created_at:
      description: When it was created.
      type: str
    description:
      description: Its description.
      type: str
    links:
      description: Its URL.
      type: dict
    project_id:
      description: The project that owns it.
      type: str
    records:
      description: Its records.
      type: list
    region:
      description: The region that it is in.
      type: str
    status:
      description: Its state.
      type: str
    ttl:
      description: The time to live, in seconds.
      type: int
    type:
      description: Its type.
      type: str
    updated_at:
      description: When it last changed.
      type: str
    version:
      description: Rises with each change.
      type: int
    zone_id:
      description: Its zone.
      type: str
    zone_name:
      description: The name of its zone.
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.designate.recordset import Recordset


def main() -> None:
    run_module(InfoModule(Recordset))


if __name__ == "__main__":
    main()
