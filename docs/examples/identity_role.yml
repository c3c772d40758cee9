---
- name: Provide a global role
  converge.openstack.identity_role:
    cloud: admin
    name: auditor
    description: Reads the logs

- name: Delete it, with its assignments
  converge.openstack.identity_role:
    cloud: admin
    name: auditor
    state: absent
