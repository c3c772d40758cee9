#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_modules/apply.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: apply
short_description: Make a whole set of objects as listed, in parallel
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Plans all entries first, and writes nothing if any of them is refused. Then it carries
    out that plan, several objects at a time, and refuses any write that the plan does
    not hold.
  - Each object gets the mark of the set, in a tag, a metadata key or its description.
    By that mark alone it finds the members that are no longer listed, so there is no state
    file.
extends_documentation_fragment:
  - converge.openstack._common
attributes:
  diff_mode:
    description: Shows the changed options of each object, before and after.
    support: full
options:
  name:
    description: The name of the set, in at most 32 lower-case letters, digits, dots, hyphens
      and underscores.
    type: str
    required: true
  resources:
    description: For each module's name, such as V(network), a list of entries in any order.
      An entry takes that module's options, except the connection options, O(project),
      O(wait) and O(timeout). With C(keep) set to V(true) it is managed without the mark,
      and so is never pruned. C(register) names its result, and a dictionary with the single
      key C(ref) stands for a value in such a result, given as a path like V(vip.port.all_fixed_ips).
      It may also be a list of such dictionaries, called parts, nested freely, as the lookup
      P(converge.openstack.each#lookup) gives. A ref then means the C(register) of its
      own part first.
    type: raw
  state:
    description: V(absent) deletes all members, as O(prune) would. It needs only O(name).
    type: str
    default: present
    choices:
      - present
      - absent
  prune:
    description: Delete the members that are no longer listed, with what they own, such
      as a container's objects.
    type: bool
    default: false
  allow_data_loss:
    description: 'What holds data and may be pruned all the same: one object by its name
      or id, as in V(server/web-3), or a whole kind, such as V(volume), V(server) or V(floating_ip).'
    type: list
    elements: str
  take_from:
    description: The names of other sets. Their members that O(resources) lists move to
      this one, with what they own.
    type: list
    elements: str
  serial:
    description: How many servers are restarted, rebuilt or replaced at a time. Their pool
      members are disabled meanwhile. O(timeout) counts anew for each turn, and the first
      failure stops the roll.
    type: int
    default: 1
  wait_for_health:
    description: Whether a pool member that was C(ONLINE) must be so again before the next
      server's turn. Set it to V(false) for servers that only a later play sets up.
    type: bool
    default: true
  skip_services:
    description: The services that hold no members, such as V(Manila). They are not searched.
      Otherwise a service that is missing from the catalog, or that refuses this login,
      makes the plan of O(prune) incomplete.
    type: list
    elements: str
  approved:
    description: The RV(plan_id) of a dry run. If the plan has changed since, the task
      fails before any write. It may hold several, with spaces between them, such as all
      those of one playbook.
    type: str
  parallelism:
    description: How many objects to work on at a time, from 1 to 50.
    type: int
    default: 10
"""

EXAMPLES = r"""
- name: Provide the shop, and delete what is no longer listed
  converge.openstack.apply:
    name: shop
    prune: true
    resources:
      network: [{name: shop}]
      subnet: [{name: shop, network: shop, cidr: 198.51.100.0/24}]
      volume: [{name: db-data, size: 10, keep: true}]
      port: [{name: vip, network: shop, register: vip}]
      recordset:
        - {zone: example.org, name: shop, type: A, records: {ref: vip.port.all_fixed_ips}}

- name: Delete the whole set, except the volume that was kept out of it
  converge.openstack.apply:
    name: shop
    state: absent
"""

RETURN = r"""
changes:
  description: One item for each object that changes, as in the JSON of the C(plan) callback.
  returned: once the set is planned
  type: list
plan_id:
  description: A digest of all that the plan would send, for O(approved).
  returned: once the set is planned
  type: str
registered:
  description: The results of the entries with C(register), by that name. For a name that
    several parts use, a list.
  returned: once the set is planned
  type: dict
outdated:
  description: Where a server differs from its entry and stays so. Each item has C(kind),
    C(name), C(id), C(option), C(has) and C(wants).
  returned: once the set is planned
  type: list
quotas:
  description: Each quota whose use changes, as in the JSON of the C(plan) callback.
  returned: once the set is planned
  type: list
leftovers:
  description: The members that are no longer listed and stay, each with C(kind), C(name)
    and C(id). Without O(prune), only the kinds that O(resources) names are searched.
  returned: once the set is planned
  type: list
unprunable:
  description: The listed objects that cannot carry a mark, each with C(kind), C(name)
    and C(id).
  returned: once the set is planned
  type: list
incomplete_because:
  description: Why RV(changes) may lack some. It is empty for a plan that can be trusted.
  returned: once the set is planned
  type: list
errors:
  description: All that is wrong, each with its entry's kind and position.
  returned: when entries are refused or fail
  type: list
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.apply import ApplyModule
from ..module_utils._resources.catalog import RESOURCES


def main() -> None:
    run_module(ApplyModule(RESOURCES))


if __name__ == "__main__":
    main()
