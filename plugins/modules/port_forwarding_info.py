#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/neutron/port_forwarding.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: port_forwarding_info
short_description: List Neutron port forwardings
version_added: 1.1.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the port forwardings that match all given options, from every page. M(converge.openstack.port_forwarding)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the port forwardings with this name or id.
    type: str
    aliases:
      - port_forwarding_id
  floating_ip:
    description: Only those of the floating IP with this name or id.
    type: str
    aliases:
      - floating_ip_address
      - floatingip_id
  protocol:
    description: Only those whose protocol is this.
    type: str
  external_protocol_port:
    description: Only those whose external protocol port is this.
    type: int
    aliases:
      - external_port
  network_port:
    description: Only those whose network port has this name or id.
    type: str
    aliases:
      - internal_port_id
"""

EXAMPLES = r"""
- name: List the port forwardings
  converge.openstack.port_forwarding_info:
  register: found
"""

RETURN = r"""
port_forwardings:
  description: The port forwardings.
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
    description:
      description: Its description.
      type: str
    external_port:
      description: The outer port, unless it is a range.
      type: int
    external_port_range:
      description: The outer ports.
      type: str
    floatingip_id:
      description: Its floating IP.
      type: str
    internal_ip_address:
      description: The address that it leads to.
      type: str
    internal_port:
      description: The inner port, unless it is a range.
      type: int
    internal_port_id:
      description: The Neutron port that it leads to.
      type: str
    internal_port_range:
      description: The inner ports.
      type: str
    protocol:
      description: Its protocol.
      type: str
    region:
      description: The region that it is in.
      type: str
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.neutron.port_forwarding import PortForwarding


def main() -> None:
    run_module(InfoModule(PortForwarding))


if __name__ == "__main__":
    main()
