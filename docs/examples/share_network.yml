---
- name: Serve shares in the application's subnet
  converge.openstack.share_network:
    name: app-shares
    subnet: app-subnet
