---
- name: Provide a group
  converge.openstack.identity_group:
    cloud: admin
    name: observers
    domain: default

- name: Let it read one project
  converge.openstack.role_assignment:
    cloud: admin
    role: reader
    group: observers
    project: other

- name: Let it read all projects of a domain
  converge.openstack.role_assignment:
    cloud: admin
    role: reader
    group: observers
    domain: default
    inherited: true

- name: Let it read the whole system
  converge.openstack.role_assignment:
    cloud: admin
    role: reader
    group: observers
    system: all

- name: Delete the group, with its assignments
  converge.openstack.identity_group:
    cloud: admin
    name: observers
    domain: default
    state: absent
