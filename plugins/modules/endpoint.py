#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/keystone/endpoint.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: endpoint
short_description: Manage an endpoint in Keystone's catalog
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. An endpoint is found by its service, its interface and, if the task gives
    one, its region.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  id:
    description: The id, which finds the endpoint directly.
    type: str
  service:
    description: The name or id of its service. Needed for creation. With O(state=absent),
      an object that does not match this value stays.
    type: str
    aliases:
      - service_id
  endpoint_interface:
    description: 'Whom it is for. One of V(public), V(internal) and V(admin). O(interface)
      is something else: it chooses the endpoints that the task itself uses. Needed for
      creation. With O(state=absent), an object that does not match this value stays.'
    type: str
  region:
    description: The id of its region, which must exist. O(region_name) is the region that
      the task itself uses. With O(state=absent), an object that does not match this value
      stays.
    type: str
    aliases:
      - endpoint_region
  url:
    description: Its address. Needed for creation. With O(state=absent), an object that
      does not match this value stays.
    type: str
  is_enabled:
    description: Whether it appears in the catalog.
    type: bool
    aliases:
      - enabled
  region_name:
    description: The region. It is needed only where the catalog has several and the cloud's
      entry names none.
    type: str
    aliases: []
"""

EXAMPLES = r"""
- name: Provide a service
  converge.openstack.catalog_service:
    cloud: admin
    name: gnocchi
    type: metric

- name: Give it an address
  converge.openstack.endpoint:
    cloud: admin
    service: gnocchi
    endpoint_interface: internal
    region: RegionOne
    url: http://127.0.0.1:8041

- name: Delete the service, with its endpoint
  converge.openstack.catalog_service:
    cloud: admin
    name: gnocchi
    state: absent
"""

RETURN = r"""
endpoint:
  description: The endpoint. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    interface:
      description: Whom it is for.
      type: str
    is_enabled:
      description: Whether it is enabled.
      type: bool
    links:
      description: Its address in the API.
      type: dict
    region:
      description: The region that it is in.
      type: str
    region_id:
      description: Its region.
      type: str
    service_id:
      description: Its service.
      type: str
    url:
      description: Its address.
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
from ..module_utils._resources.keystone.endpoint import CatalogEndpoint


def main() -> None:
    run_module(StateModule(CatalogEndpoint))


if __name__ == "__main__":
    main()
