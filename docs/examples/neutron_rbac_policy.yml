---
- name: Share a network with another project
  converge.openstack.neutron_rbac_policy:
    network: app-net
    target_project: 0c4e939acacf4376bdcd1129f1a054ad
