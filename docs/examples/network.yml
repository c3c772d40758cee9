---
- name: Provide a network
  converge.openstack.network:
    name: backend
    mtu: 1400
    tags: [shop]
