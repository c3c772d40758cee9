---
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
