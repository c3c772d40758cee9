#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/designate/dns_zone.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: dns_zone
short_description: Manage a Designate zone
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - The task waits until the zone has left PENDING. Deleting a zone deletes its records.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The zone's name, in any letter case, with or without the final dot. It
      may have non-ASCII letters. With O(state=absent), an object that does not match this
      value stays.
    type: str
  id:
    description: The id, which finds the zone directly.
    type: str
  type:
    description: V(PRIMARY), the default for a new zone, or V(SECONDARY). It cannot change
      in place. An empty value counts as omitted.
    type: str
    aliases:
      - zone_type
  email:
    description: The address of the zone's administrator. A primary zone needs it. Only
      where O(type) is V(PRIMARY). An empty value counts as omitted.
    type: str
  ttl:
    description: The default time to live of its records, in seconds. Only where O(type)
      is V(PRIMARY).
    type: int
  description:
    description: A description. An empty value clears it.
    type: str
  masters:
    description: The exact set of servers to transfer from, as addresses, with an optional
      port after an IPv4 one. A secondary zone needs them. Only where O(type) is V(SECONDARY).
    type: list
    elements: str
  attributes:
    description: Hints for the choice of a pool of name servers. It cannot change in place.
    type: dict
  shared_with:
    description: The exact set of other projects that may add records to it, by id. An
      admin may give names too.
    type: list
    elements: str
  value_specs:
    description: Further fields for the creation request, under the API's names. Used only
      for creation.
    type: dict
  delete_shares:
    description: With O(state=absent), delete a zone that is shared too, with the records
      that other projects have in it.
    type: bool
    default: false
"""

EXAMPLES = r"""
- name: Provide a zone
  converge.openstack.dns_zone:
    name: example.net
    email: hostmaster@example.net
    ttl: 600
"""

RETURN = r"""
zone:
  description: The zone. A dry run predicts it.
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
    attributes:
      description: Hints for the choice of its pool.
      type: dict
    created_at:
      description: When it was created.
      type: str
    delete_shares:
      description: Always null. It is there because openstacksdk has it.
      type: bool
    description:
      description: Its description.
      type: str
    email:
      description: The address of its administrator.
      type: str
    is_shared:
      description: Whether other projects may use it.
      type: bool
    links:
      description: Its URL.
      type: dict
    masters:
      description: The servers that it is transferred from.
      type: list
    pool_id:
      description: Its pool of name servers.
      type: str
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    serial:
      description: The serial number in its SOA record.
      type: int
    status:
      description: Its state.
      type: str
    transferred_at:
      description: When it was last transferred.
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
from ..module_utils._resources.designate.dns_zone import Zone
from ..module_utils._resources.designate.recordset import Recordset


def main() -> None:
    run_module(StateModule(Zone, [Recordset]))


if __name__ == "__main__":
    main()
