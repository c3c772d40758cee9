---
- name: List the global roles
  converge.openstack.identity_role_info:
    cloud: admin
  register: found
