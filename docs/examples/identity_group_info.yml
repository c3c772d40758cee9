---
- name: List the groups
  converge.openstack.identity_group_info:
    cloud: admin
  register: found
