---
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
