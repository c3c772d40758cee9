#!/usr/bin/python
# Copyright: Contributors to the converge.openstack collection
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
# Written by `make generate`. The declaration is in module_utils/_resources/magnum/coe_cluster.py.

from __future__ import annotations

DOCUMENTATION = r"""
module: coe_cluster
short_description: Manage a Magnum cluster
version_added: 2.0.0
author: converge.openstack maintainers (!UNKNOWN)
description:
  - Only O(node_count) changes in place. A cluster holds data, so a replacement needs O(allow_replace),
    and fewer workers need O(allow_shrink). It has no place for a set's mark, so C(prune)
    never removes one.
  - The tests run Magnum with a driver that makes no servers, so they do not show Kubernetes
    coming up.
extends_documentation_fragment:
  - converge.openstack._common
  - converge.openstack._common.resource
options:
  name:
    description: The name, which finds the cluster in its project. A UUID here is taken
      for its id. Needed for creation. With O(state=absent), an object that does not match
      this value stays.
    type: str
  id:
    description: The id, which finds the cluster directly.
    type: str
  cluster_template_id:
    description: The name or id of its template. Needed for creation. It cannot change
      in place. With O(state=absent), an object that does not match this value stays.
    type: str
    aliases:
      - cluster_template
  node_count:
    description: The number of workers. Omit it where an autoscaler decides.
    type: int
  master_count:
    description: The number of masters. It cannot change in place.
    type: int
  flavor_id:
    description: The name or id of the workers' flavor. It cannot change in place. An empty
      value counts as omitted.
    type: str
  master_flavor_id:
    description: The name or id of the masters' flavor. It cannot change in place. An empty
      value counts as omitted.
    type: str
  keypair:
    description: The name of the nodes' key pair. It cannot change in place. An empty value
      counts as omitted.
    type: str
  labels:
    description: Settings for the driver, in place of all those of the template, as a dictionary,
      or as text such as V(a=1,b=2) or V(a:1,b:2). It cannot change in place. An empty
      value counts as omitted.
    type: raw
  is_floating_ip_enabled:
    description: Whether the nodes get floating IPs. It cannot change in place.
    type: bool
    aliases:
      - floating_ip_enabled
  discovery_url:
    description: Where the nodes of etcd find each other. Used only for creation. An empty
      value counts as omitted.
    type: str
  allow_shrink:
    description: Whether a smaller O(node_count) may delete workers, with what their disks
      hold.
    type: bool
    default: false
  timeout:
    description: Seconds for the whole task.
    type: int
    default: 3600
"""

EXAMPLES = r"""
- name: Provide a template
  converge.openstack.coe_cluster_template:
    name: k8s
    coe: kubernetes
    image_id: ubuntu-k8s
    flavor_id: small
    master_flavor_id: small

- name: Provide a cluster of three workers
  converge.openstack.coe_cluster:
    name: apps
    cluster_template_id: k8s
    node_count: 3
"""

RETURN = r"""
cluster:
  description: The cluster. A dry run predicts it.
  returned: when it exists
  type: dict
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


def main() -> None:
    run_module(StateModule(Cluster))


if __name__ == "__main__":
    main()
