#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/magnum/coe_cluster_template.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: coe_cluster_template
short_description: Manage a Magnum cluster template
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - While a cluster uses it, it can only be renamed or published, and is not deleted. It
    has no place for a set's mark, so C(prune) never removes one.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the cluster template in its project. A UUID here
      is taken for its id. Needed for creation. With O(state=absent), an object that does
      not match this value stays.
    type: str
  id:
    description: The id, which finds the cluster template directly. With O(name), it renames
      it.
    type: str
  coe:
    description: What the clusters run. Today's Magnum has only V(kubernetes). Needed for
      creation.
    type: str
  image_id:
    description: The name or id of the nodes' image, which needs the property C(os_distro).
      Needed for creation.
    type: str
  keypair_id:
    description: The name of the nodes' key pair. V(none) clears it, and an empty value
      is refused if it would.
    type: str
  flavor_id:
    description: The name or id of the workers' flavor. V(none) clears it, and an empty
      value is refused if it would.
    type: str
  master_flavor_id:
    description: The name or id of the masters' flavor. V(none) clears it, and an empty
      value is refused if it would.
    type: str
  external_network_id:
    description: The name or id of the external network. An empty value counts as omitted.
    type: str
  fixed_network:
    description: The name or id of the nodes' network. V(none) clears it, and an empty
      value is refused if it would.
    type: str
  fixed_subnet:
    description: The name or id of their subnet. V(none) clears it, and an empty value
      is refused if it would.
    type: str
  dns_nameserver:
    description: The nodes' name servers, with commas between them. V(none) clears it,
      and an empty value is refused if it would.
    type: str
  docker_storage_driver:
    description: The storage driver for containers, such as V(overlay2). V(none) clears
      it, and an empty value is refused if it would.
    type: str
  docker_volume_size:
    description: The size in GB of each node's volume for containers.
    type: int
  network_driver:
    description: The network driver, such as V(calico). An empty value counts as omitted.
    type: str
  volume_driver:
    description: The volume driver, such as V(cinder). V(none) clears it, and an empty
      value is refused if it would.
    type: str
  server_type:
    description: V(vm), or V(bm) for bare metal. An empty value counts as omitted.
    type: str
  labels:
    description: All the settings for the driver, as a dictionary, or as text such as V(a=1,b=2)
      or V(a:1,b:2). An empty value counts as omitted.
    type: raw
  http_proxy:
    description: The nodes' proxy for HTTP. V(none) clears it, and an empty value is refused
      if it would.
    type: str
  https_proxy:
    description: Their proxy for HTTPS. V(none) clears it, and an empty value is refused
      if it would.
    type: str
  no_proxy:
    description: What they reach without a proxy, with commas between the items. V(none)
      clears it, and an empty value is refused if it would.
    type: str
  insecure_registry:
    description: A registry that they may use without TLS. V(none) clears it, and an empty
      value is refused if it would.
    type: str
  is_floating_ip_enabled:
    description: Whether nodes get floating IPs, as they do by default.
    type: bool
    aliases:
      - floating_ip_enabled
  is_master_lb_enabled:
    description: Whether the masters are behind a load balancer.
    type: bool
    aliases:
      - master_lb_enabled
  is_registry_enabled:
    description: Whether a cluster gets a registry.
    type: bool
    aliases:
      - registry_enabled
  is_tls_disabled:
    description: Whether a cluster's API does without TLS.
    type: bool
    aliases:
      - tls_disabled
  is_public:
    description: Whether all projects may use it. For admins.
    type: bool
    aliases:
      - public
  renamed_from:
    description: Its former name. If no object has O(name), the one with this name is renamed.
      It is an error if both exist, unless another entry of a set lists the former name.
    type: str
"""

EXAMPLES = r"""
- name: Provide a template
  converge.openstack.coe_cluster_template:
    name: small-k8s
    coe: kubernetes
    image_id: ubuntu-k8s
    flavor_id: small
    master_flavor_id: small
    external_network_id: public
    labels:
      kube_tag: v1.33.1
"""

RETURN = r"""
cluster_template:
  description: The cluster template. A dry run predicts it.
  returned: when it exists
  type: dict
  contains:
    id:
      description: Its id.
      type: str
    name:
      description: Its name.
      type: str
    apiserver_port:
      description: The port of a cluster's API.
      type: int
    cluster_distro:
      description: The C(os_distro) of its image.
      type: str
    coe:
      description: What the clusters run.
      type: str
    created_at:
      description: When it was created.
      type: str
    dns_nameserver:
      description: The nodes' name servers.
      type: str
    docker_storage_driver:
      description: The storage driver for containers.
      type: str
    docker_volume_size:
      description: The size in GB of each node's volume for containers.
      type: int
    driver:
      description: Magnum's driver.
      type: str
    external_network_id:
      description: The external network.
      type: str
    fixed_network:
      description: The network of the nodes.
      type: str
    fixed_subnet:
      description: Their subnet.
      type: str
    flavor_id:
      description: The flavor of the workers.
      type: str
    http_proxy:
      description: The nodes' proxy for HTTP. Secrets are masked.
      type: str
    https_proxy:
      description: Their proxy for HTTPS. Secrets are masked.
      type: str
    image_id:
      description: The nodes' image.
      type: str
    insecure_registry:
      description: A registry that they may use without TLS.
      type: str
    is_floating_ip_enabled:
      description: Whether nodes get floating IPs.
      type: bool
    is_hidden:
      description: Whether lists leave it out.
      type: bool
    is_master_lb_enabled:
      description: Whether the masters are behind a balancer.
      type: bool
    is_public:
      description: Whether all projects may use it.
      type: bool
    is_registry_enabled:
      description: Whether a cluster gets a registry.
      type: bool
    is_tls_disabled:
      description: Whether a cluster's API does without TLS.
      type: bool
    keypair_id:
      description: The nodes' key pair.
      type: str
    labels:
      description: The settings for the driver. Secrets are masked.
      type: dict
    links:
      description: Its addresses in the API.
      type: list
    master_flavor_id:
      description: The flavor of the masters.
      type: str
    network_driver:
      description: The network driver.
      type: str
    no_proxy:
      description: What the nodes reach without a proxy.
      type: str
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    server_type:
      description: V(vm) or V(bm).
      type: str
    tags:
      description: Its tags, with commas between them.
      type: str
    updated_at:
      description: When it last changed.
      type: str
    user_id:
      description: The user who created it.
      type: str
    uuid:
      description: The same as C(id).
      type: str
    volume_driver:
      description: The volume driver.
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
from ..module_utils._resources.magnum.coe_cluster import Cluster
from ..module_utils._resources.magnum.coe_cluster_template import ClusterTemplate


def main() -> None:
    run_module(StateModule(ClusterTemplate, [Cluster]))


if __name__ == "__main__":
    main()
