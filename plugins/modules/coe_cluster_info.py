#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/magnum/coe_cluster.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: coe_cluster_info
short_description: List Magnum clusters
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Returns the clusters that match all given options, from every page. M(converge.openstack.coe_cluster)
    manages them.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.info
options:
  name:
    description: Only the clusters with this name or id.
    type: str
"""

EXAMPLES = r"""
- name: List the clusters
  converge.openstack.coe_cluster_info:
  register: found
"""

RETURN = r"""
clusters:
  description: The clusters.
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
    api_address:
      description: The address of its API.
      type: str
    cluster_template_id:
      description: Its template.
      type: str
    coe_version:
      description: Its version of Kubernetes.
      type: str
    container_version:
      description: Its version of the container runtime.
      type: str
    create_timeout:
      description: The minutes that its creation may take.
      type: int
    created_at:
      description: When it was created.
      type: str
    discovery_url:
      description: Where the nodes of etcd find each other.
      type: str
    docker_volume_size:
      description: The size in GB of each node's volume for containers.
      type: int
    fixed_network:
      description: The network of the nodes.
      type: str
    fixed_subnet:
      description: Their subnet.
      type: str
    flavor_id:
      description: The flavor of the workers.
      type: str
    health_status:
      description: Its health.
      type: str
    health_status_reason:
      description: The checks behind that.
      type: dict
    is_floating_ip_enabled:
      description: Whether nodes get floating IPs.
      type: bool
    is_master_lb_enabled:
      description: Whether the masters are behind a balancer.
      type: bool
    keypair:
      description: The nodes' key pair.
      type: str
    labels:
      description: The settings for the driver. Secrets are masked.
      type: dict
    labels_added:
      description: The labels that its template lacks. Secrets are masked.
      type: dict
    labels_overridden:
      description: The labels of its template that it has otherwise. Secrets are masked.
      type: dict
    labels_skipped:
      description: The labels of its template that it lacks. Secrets are masked.
      type: dict
    links:
      description: Its addresses in the API.
      type: list
    master_addresses:
      description: The addresses of its masters.
      type: list
    master_count:
      description: The number of masters.
      type: int
    master_flavor_id:
      description: The flavor of the masters.
      type: str
    merge_labels:
      description: 'Always false: Magnum does not store how the labels were made.'
      type: bool
    node_addresses:
      description: The addresses of its workers.
      type: list
    node_count:
      description: The number of workers, in all its node groups.
      type: int
    project_id:
      description: The project that owns it.
      type: str
    region:
      description: The region that it is in.
      type: str
    stack_id:
      description: What its driver knows it by.
      type: str
    status:
      description: Its state.
      type: str
    status_reason:
      description: The reason for its state.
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
"""

from ..module_utils._entry.module import run_module
from ..module_utils._modules.info import InfoModule
from ..module_utils._resources.magnum.coe_cluster import Cluster


def main() -> None:
    run_module(InfoModule(Cluster))


if __name__ == "__main__":
    main()
