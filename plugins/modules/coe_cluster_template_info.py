#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/magnum/coe_cluster_template.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: coe_cluster_template_info
short_description: List Magnum cluster templates
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the cluster templates that match all given options, from every page. M(converge.openstack.coe_cluster_template)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the cluster templates with this name or id.
    type: str
"""

EXAMPLES = r"""
- name: List the cluster templates
  converge.openstack.coe_cluster_template_info:
  register: found
"""

RETURN = r"""
cluster_templates:
  description: The cluster templates.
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
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.magnum.coe_cluster_template import ClusterTemplate


def main() -> None:
    run_module(InfoModule(ClusterTemplate))


if __name__ == "__main__":
    main()
