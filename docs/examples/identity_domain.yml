---
- name: Provide a domain
  converge.openstack.identity_domain:
    cloud: admin
    name: partners
    description: Accounts of other companies

- name: Delete it, with all its projects, users, groups and roles
  converge.openstack.identity_domain:
    cloud: admin
    name: partners
    state: absent
    force: true
