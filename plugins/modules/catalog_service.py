#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/keystone/catalog_service.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: catalog_service
short_description: Manage a service in Keystone's catalog
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - For admins. M(converge.openstack.endpoint) gives it addresses, and those are deleted
    with it.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the service. A name in the shape of an id is taken
      for its id. With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the service directly. With O(name), it renames it.
    type: str
  type:
    description: Its type, such as V(compute). A namesake of another type is another service,
      unless O(id) finds it. Needed for creation. With O(state=absent), an object that
      does not match this value stays.
    type: str
    aliases:
      - service_type
  description:
    description: A description. An empty value clears it.
    type: str
  is_enabled:
    description: Whether it appears in the catalog.
    type: bool
    aliases:
      - enabled
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Prepare a service that is not yet in the catalog
  converge.openstack.catalog_service:
    cloud: admin
    name: aodh
    type: alarming
    is_enabled: false

- name: Delete it, with its endpoints
  converge.openstack.catalog_service:
    cloud: admin
    name: aodh
    type: alarming
    state: absent
"""

RETURN = r"""
service:
  description: The service. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    description:
      description: Its description.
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
    type:
      description: Its type.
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
from ..module_utils._resources.keystone.catalog_service import CatalogService
from ..module_utils._resources.keystone.endpoint import CatalogEndpoint


def main() -> None:
    run_module(StateModule(CatalogService, [CatalogEndpoint]))


if __name__ == "__main__":
    main()
