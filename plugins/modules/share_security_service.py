#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/manila/share_security_service.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: share_security_service
short_description: Manage a Manila security service
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - A security service tells share servers how to reach Active Directory, LDAP or Kerberos.
    The option C(security_services) of M(converge.openstack.share_network) puts it to use.
  - Once such a network has a share server, Manila lets only the name and the description
    change. The module is tested against Manila's API, but with no directory behind it.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the security service in its project. A UUID here
      is taken for its id. With O(state=absent), an object that does not match this value
      stays.
    type: str
  id:
    description: The id, which finds the security service directly. With O(name), it renames
      it.
    type: str
  description:
    description: A description. An empty value clears it.
    type: str
  type:
    description: The protocol. One of V(active_directory), V(kerberos) and V(ldap). Needed
      for creation.
    type: str
  server:
    description: The host name or address of the server. V(none) clears it, and an empty
      value is refused if it would.
    type: str
  dns_ip:
    description: The address of the DNS server that share servers use. V(none) clears it,
      and an empty value is refused if it would.
    type: str
  domain:
    description: The domain. V(none) clears it, and an empty value is refused if it would.
    type: str
  ou:
    description: The organizational unit that share servers join. V(none) clears it, and
      an empty value is refused if it would. Needs Manila API version 2.44.
    type: str
  default_ad_site:
    description: The Active Directory site, in place of O(server). V(none) clears it, and
      an empty value is refused if it would. Needs Manila API version 2.76.
    type: str
  user:
    description: The account that share servers log in with. V(none) clears it, and an
      empty value is refused if it would.
    type: str
  password:
    description: That account's password. It appears in no result, diff, plan, log or export.
      Manila itself shows it to the project's users, so the task sets it only if it differs.
    type: str
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Tell Manila how to join the domain
  converge.openstack.share_security_service:
    name: corp
    type: active_directory
    domain: corp.example.org
    dns_ip: 192.0.2.53
    user: manila-join
    password: "{{ lookup('ansible.builtin.password', 'manila-join.password') }}"

- name: Use it in a share network
  converge.openstack.share_network:
    name: office-shares
    subnet: app-subnet
    security_services: [corp]
"""

RETURN = r"""
security_service:
  description: The security service. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    created_at:
      description: When it was created.
      type: str
    default_ad_site:
      description: Its Active Directory site.
      type: str
    description:
      description: Its description.
      type: str
    dns_ip:
      description: The address of its DNS server.
      type: str
    domain:
      description: Its domain.
      type: str
    ou:
      description: Its organizational unit.
      type: str
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    server:
      description: Its server.
      type: str
    share_network_ids:
      description: The share networks that have it.
      type: list
    status:
      description: Always V(new).
      type: str
    type:
      description: Its protocol.
      type: str
    updated_at:
      description: When it last changed.
      type: str
    user:
      description: The account that share servers log in with.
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
from ..module_utils._resources.manila.share_network import ShareNetwork
from ..module_utils._resources.manila.share_security_service import ShareSecurityService


def main() -> None:
    run_module(StateModule(ShareSecurityService, [ShareNetwork]))


if __name__ == "__main__":
    main()
