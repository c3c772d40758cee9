#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/designate/recordset.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: recordset
short_description: Manage the records of one name and type in a Designate zone
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - The zone, the name and the type together find a recordset, so several types can stand
    at one name.
  - With O(records), O(state=absent) removes only those, and the set goes with its last
    one. Without, it deletes the whole set.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: A name relative to the zone, a full one, or V(@) for the zone itself.
      With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the recordset directly.
    type: str
  zone:
    description: The name or id of the zone. Needed for creation. With O(state=absent),
      an object that does not match this value stays.
    type: str
  recordset_type:
    description: The type of the records. One of V(A), V(AAAA), V(CAA), V(CERT), V(CNAME),
      V(HTTPS), V(MX), V(NAPTR), V(NS), V(PTR), V(SOA), V(SPF), V(SRV), V(SSHFP), V(SVCB),
      V(TLSA) and V(TXT). Without it, the name must have only one type. Needed for creation.
      It cannot change in place. With O(state=absent), an object that does not match this
      value stays.
    type: str
    aliases:
      - type
  records:
    description: The exact set of records. A host name with a dot is full, with or without
      the final one. One with no dot lies in the zone, and V(@) is the zone itself. TXT
      values are quoted and split as needed. A value that Designate would not serve whole,
      such as a CAA record with parameters, is refused. Needed for creation.
    type: list
    elements: str
  ttl:
    description: The time to live, in seconds. A new recordset gets V(300) by default.
    type: int
  inherit_ttl:
    description: V(true) uses the zone's time to live, and V(false) does nothing.
    type: bool
  description:
    description: A description. An empty value clears it.
    type: str
"""

EXAMPLES = r"""
- name: Point www to two servers
  converge.openstack.recordset:
    zone: example.org
    name: www
    recordset_type: A
    records: [192.0.2.21, 192.0.2.22]

- name: Say who may send mail
  converge.openstack.recordset:
    zone: example.org
    name: "@"
    recordset_type: TXT
    records:
      - v=spf1 mx -all
"""

RETURN = r"""
recordset:
  description: The recordset. A dry run predicts it.
  returned: when it exists
  type: dict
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
from ..module_utils._resources.designate.recordset import Recordset


def main() -> None:
    run_module(StateModule(Recordset))


if __name__ == "__main__":
    main()
