---
- name: List a node's ports
  converge.openstack.baremetal_port_info:
    cloud: system
    node: metal-1
  register: found
