---
- name: List a node's bonds
  converge.openstack.baremetal_port_group_info:
    cloud: system
    node: metal-1
  register: found
