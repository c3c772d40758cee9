---
- name: Find the node that has an address
  converge.openstack.baremetal_node_info:
    cloud: system
    mac: "52:54:00:ab:cd:07"
  register: found
