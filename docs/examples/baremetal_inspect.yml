---
- name: Inspect a node that never was
  converge.openstack.baremetal_inspect:
    cloud: system
    name: metal-1
    only_once: true
