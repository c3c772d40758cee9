---
- name: Get a token
  converge.openstack.auth:
  register: login
