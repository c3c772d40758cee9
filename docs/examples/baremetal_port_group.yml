---
- name: Provide a bond
  converge.openstack.baremetal_port_group:
    cloud: system
    name: metal-1-bond0
    node: metal-1
    mode: 802.3ad
