#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/manila/share_security_service.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: share_security_service_info
short_description: List Manila security services
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the security services that match all given options, from every page. M(converge.openstack.share_security_service)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the security services with this name or id.
    type: str
  type:
    description: Only those whose type is this. One of V(active_directory), V(kerberos)
      and V(ldap).
    type: str
"""

EXAMPLES = r"""
- name: List the security services
  converge.openstack.share_security_service_info:
  register: found
"""

RETURN = r"""
security_services:
  description: The security services.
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
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.manila.share_security_service import ShareSecurityService


def main() -> None:
    run_module(InfoModule(ShareSecurityService))


if __name__ == "__main__":
    main()
