---
- name: Get a token
  converge.openstack.auth:
  register: login
  no_log: true
