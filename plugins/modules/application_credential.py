#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/keystone/application_credential.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: application_credential
short_description: Manage an application credential
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - A credential belongs to the user who is logged in, and to the project of the task.
    Nothing in it can change in place, and a replacement has a new id. The one that the
    task is logged in with cannot be deleted or replaced by it.
  - Without O(secret), one is generated. Only the task that creates the credential returns
    it, and it is in no diff, plan or request log. In M(converge.openstack.apply), give
    O(secret), or else C(register) the entry and store the secret from the first run's
    result.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the credential. A user cannot have it in two projects.
      With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the application credential directly.
    type: str
  description:
    description: A description. It cannot change in place. An empty value counts as omitted.
    type: str
  secret:
    description: The secret. It appears in no result, diff, plan or log. Used only for
      creation.
    type: str
  roles:
    description: Its roles, which the login must have. Each is a name, an id, or a dictionary
      with C(name) or C(id), whose C(domain_id) must be empty. Keystone adds the roles
      that they imply, which must be listed too, except for C(manager), C(member) and C(reader).
      A new credential gets all roles of the login by default. It cannot change in place.
    type: list
    elements: raw
  expires_at:
    description: When it expires, such as V(2030-12-31T23:00:00Z). A time without a zone
      is in UTC. It cannot change in place.
    type: str
  unrestricted:
    description: Whether it may create and delete other credentials and trusts. It cannot
      change in place.
    type: bool
  access_rules:
    description: The only requests that it may make. With none, it may make all. It cannot
      change in place.
    type: list
    elements: dict
    suboptions:
      service:
        description: The type of a service, such as V(compute).
        type: str
        required: true
      method:
        description: The method. One of V(GET), V(HEAD), V(POST), V(PUT), V(PATCH) and
          V(DELETE).
        type: str
        required: true
      path:
        description: The path, in which C(*) and C(**) are wildcards.
        type: str
        required: true
"""

EXAMPLES = r"""
- name: Provide a credential that can only read
  converge.openstack.application_credential:
    name: monitoring
    roles: [reader]
    expires_at: "2099-12-31T00:00:00Z"
  register: made

- name: Delete it
  converge.openstack.application_credential:
    name: monitoring
    state: absent
"""

RETURN = r"""
application_credential:
  description: The application credential. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    access_rules:
      description: The only requests that it may make.
      type: list
    description:
      description: Its description.
      type: str
    expires_at:
      description: When it expires, in UTC.
      type: str
    links:
      description: Its address in the API.
      type: dict
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    roles:
      description: Its roles, each with C(id) and C(name).
      type: list
    secret:
      description: Null, except from the task that generated it.
      type: str
    system:
      description: Always null.
      type: str
    unrestricted:
      description: Whether it may make others.
      type: bool
    user:
      description: Always null. It is there because openstacksdk has it.
      type: str
    user_id:
      description: The user who created it.
      type: str
cloud:
  description: An entry for C(clouds.yaml) that logs in with the credential. It holds the
    secret.
  returned: from the task that generated the secret
  type: dict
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
from ..module_utils._resources.keystone.application_credential import ApplicationCredential


def main() -> None:
    run_module(StateModule(ApplicationCredential))


if __name__ == "__main__":
    main()
