---
- name: Provide a group
  converge.openstack.identity_group:
    cloud: admin
    name: support
    domain: default

- name: Provide a user
  converge.openstack.identity_user:
    cloud: admin
    name: sam
    domain: default

- name: Add the user to the group
  converge.openstack.group_assignment:
    cloud: admin
    group: support
    user: sam

- name: Take the user out again, where other domains have these names too
  converge.openstack.group_assignment:
    cloud: admin
    group: support
    group_domain: default
    user: sam
    user_domain: default
    state: absent

- name: Delete the group
  converge.openstack.identity_group:
    cloud: admin
    name: support
    domain: default
    state: absent

- name: Delete the user
  converge.openstack.identity_user:
    cloud: admin
    name: sam
    domain: default
    state: absent
