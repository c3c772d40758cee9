---
- name: Provide a group
  converge.openstack.identity_group:
    cloud: admin
    name: testers
    domain: default

- name: Delete it
  converge.openstack.identity_group:
    cloud: admin
    name: testers
    domain: default
    state: absent
