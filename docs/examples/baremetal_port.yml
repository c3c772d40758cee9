---
- name: Add a card that does not boot
  converge.openstack.baremetal_port:
    cloud: system
    node: metal-1
    address: "52:54:00:ab:cd:11"
    is_pxe_enabled: false
