#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/octavia/lb_listener.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: lb_listener
short_description: Manage a listener of an Octavia load balancer
version_added: 1.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - The task waits for the load balancer before and after each write.
  - O(load_balancer), O(protocol) and O(protocol_port) together find a listener that has
    no name.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the listener in its project. A UUID here is taken
      for its id. With O(state=absent), an object that does not match this value stays.
    type: str
  id:
    description: The id, which finds the listener directly. With O(name), it renames it.
    type: str
  load_balancer:
    description: The name or id of the load balancer. Needed for creation. With O(state=absent),
      an object that does not match this value stays.
    type: str
    aliases:
      - loadbalancer
  description:
    description: A description. An empty value clears it.
    type: str
  protocol:
    description: The protocol. One of V(HTTP), V(HTTPS), V(TCP), V(TERMINATED_HTTPS), V(UDP),
      V(SCTP) and V(PROMETHEUS). A new listener gets V(HTTP) by default. It cannot change
      in place. With O(state=absent), an object that does not match this value stays.
    type: str
  protocol_port:
    description: The port to listen on. Needed for creation. It cannot change in place.
      With O(state=absent), an object that does not match this value stays.
    type: int
  is_admin_state_up:
    description: Whether it is enabled.
    type: bool
    aliases:
      - admin_state_up
  connection_limit:
    description: The most connections at a time. V(-1) means no limit.
    type: int
  allowed_cidrs:
    description: The exact set of networks that may connect. V([]) allows all. Needs Octavia
      API version 2.12.
    type: list
    elements: str
  insert_headers:
    description: The exact set of headers to add, such as C(X-Forwarded-For) with the value
      V(true).
    type: dict
  default_tls_container_ref:
    description: 'The name, id or URL of its certificate: a secret with a PKCS#12 bundle,
      or a secret container. V(none) clears it, and an empty value is refused if it would.'
    type: str
  sni_container_refs:
    description: The names, ids or URLs of further certificates, for SNI.
    type: list
    elements: str
  timeout_client_data:
    description: Milliseconds that a client may stay silent. Needs Octavia API version
      2.1.
    type: int
  timeout_member_connect:
    description: Milliseconds to connect to a member. Needs Octavia API version 2.1.
    type: int
  timeout_member_data:
    description: Milliseconds that a member may stay silent. Needs Octavia API version
      2.1.
    type: int
  default_pool:
    description: The name or id of the pool that gets its traffic. Several listeners may
      share one. V(none) clears it, and an empty value is refused if it would.
    type: str
    aliases:
      - default_pool_id
  tls_versions:
    description: The exact set of TLS versions. Each is one of V(SSLv3), V(TLSv1), V(TLSv1.1),
      V(TLSv1.2) and V(TLSv1.3). Only where O(protocol) is V(TERMINATED_HTTPS) or V(PROMETHEUS).
      An empty value counts as omitted. Needs Octavia API version 2.17.
    type: list
    elements: str
  tls_ciphers:
    description: The ciphers, in OpenSSL's notation with colons. Only where O(protocol)
      is V(TERMINATED_HTTPS) or V(PROMETHEUS). An empty value counts as omitted. Needs
      Octavia API version 2.15.
    type: str
  alpn_protocols:
    description: The protocols to offer, the preferred one first. Each is one of V(h2),
      V(http/1.1) and V(http/1.0). Only where O(protocol) is V(TERMINATED_HTTPS) or V(PROMETHEUS).
      An empty value counts as omitted. Needs Octavia API version 2.20.
    type: list
    elements: str
  client_authentication:
    description: Whether clients must show a certificate. One of V(NONE), V(OPTIONAL) and
      V(MANDATORY). All but V(NONE) need O(client_ca_tls_container_ref). Needs Octavia
      API version 2.8.
    type: str
  client_ca_tls_container_ref:
    description: The name, id or URL of the secret with the authority that clients' certificates
      must come from. Only where O(protocol) is V(TERMINATED_HTTPS) or V(PROMETHEUS). V(none)
      clears it, and an empty value is refused if it would. Needs Octavia API version 2.8.
    type: str
  client_crl_container_ref:
    description: The name, id or URL of the secret with that authority's revocation list.
      Only where O(protocol) is V(TERMINATED_HTTPS) or V(PROMETHEUS). V(none) clears it,
      and an empty value is refused if it would. Needs Octavia API version 2.8.
    type: str
  hsts_max_age:
    description: Send an HSTS header, which tells browsers to use only HTTPS for this many
      seconds. Only where O(protocol) is V(TERMINATED_HTTPS). Needs Octavia API version
      2.27.
    type: int
  hsts_include_subdomains:
    description: Whether the HSTS header covers subdomains. Only where O(protocol) is V(TERMINATED_HTTPS).
      Needs Octavia API version 2.27.
    type: bool
    aliases:
      - is_hsts_include_subdomains
  hsts_preload:
    description: Whether the HSTS header asks for preloading. Only where O(protocol) is
      V(TERMINATED_HTTPS). Needs Octavia API version 2.27.
    type: bool
    aliases:
      - is_hsts_preload
  tags:
    description: The exact set of tags. An empty value clears it. Needs Octavia API version
      2.5.
    type: list
    elements: str
  value_specs:
    description: Further fields for the creation request, under the API's names. Used only
      for creation.
    type: dict
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Listen for the database's clients
  converge.openstack.lb_listener:
    name: postgres
    load_balancer: app-lb
    protocol: TCP
    protocol_port: 5432
    allowed_cidrs: [192.0.2.0/24]
"""

RETURN = r"""
listener:
  description: The listener. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    allowed_cidrs:
      description: The networks that may connect.
      type: list
    alpn_protocols:
      description: Its ALPN protocols.
      type: list
    client_authentication:
      description: Whether clients must show a certificate.
      type: str
    client_ca_tls_container_ref:
      description: The authority that clients' certificates must come from.
      type: str
    client_crl_container_ref:
      description: The revocation list for clients' certificates.
      type: str
    connection_limit:
      description: The most connections at a time.
      type: int
    created_at:
      description: When it was created.
      type: str
    default_pool:
      description: Its default pool, if Octavia shows it whole.
      type: dict
    default_pool_id:
      description: Its default pool.
      type: str
    default_tls_container_ref:
      description: Its certificate.
      type: str
    description:
      description: Its description.
      type: str
    hsts_max_age:
      description: The age in its HSTS header.
      type: int
    insert_headers:
      description: The headers that it adds.
      type: dict
    is_admin_state_up:
      description: Whether it is enabled.
      type: bool
    is_hsts_include_subdomains:
      description: Whether its HSTS header covers subdomains.
      type: bool
    is_hsts_preload:
      description: Whether its HSTS header asks for preloading.
      type: bool
    l7_policies:
      description: Its L7 policies, each with an C(id).
      type: list
    load_balancer_id:
      description: Its load balancer.
      type: str
    load_balancers:
      description: Its load balancer, as a list of one.
      type: list
    operating_status:
      description: Whether it passes traffic.
      type: str
    project_id:
      description: The project that owns it.
      type: str
    protocol:
      description: Its protocol.
      type: str
    protocol_port:
      description: Its port.
      type: int
    provisioning_status:
      description: The state of its last change.
      type: str
    region:
      description: The region that it is in.
      type: str
    sni_container_refs:
      description: Its certificates for SNI.
      type: list
    tags:
      description: Its tags.
      type: list
    tenant_id:
      description: The same as C(project_id).
      type: str
    timeout_client_data:
      description: Milliseconds that a client may stay silent.
      type: int
    timeout_member_connect:
      description: Milliseconds to connect to a member.
      type: int
    timeout_member_data:
      description: Milliseconds that a member may stay silent.
      type: int
    timeout_tcp_inspect:
      description: Milliseconds to wait for content to inspect.
      type: int
    tls_ciphers:
      description: Its TLS ciphers.
      type: str
    tls_versions:
      description: Its TLS versions.
      type: list
    updated_at:
      description: When it last changed.
      type: str
rbac_listener:
  description: The same as RV(listener).
  returned: when it exists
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
from ..module_utils._resources.octavia.lb_l7_policy import L7Policy
from ..module_utils._resources.octavia.lb_listener import Listener
from ..module_utils._resources.octavia.lb_pool import Pool


def main() -> None:
    run_module(StateModule(Listener, [L7Policy, Pool]))


if __name__ == "__main__":
    main()
