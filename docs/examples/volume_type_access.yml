---
- name: Provide a private volume type
  converge.openstack.volume_type:
    cloud: admin
    name: reserved
    is_public: false

- name: Let a project use it
  converge.openstack.volume_type_access:
    cloud: admin
    name: reserved
    project: demo

- name: Take that back
  converge.openstack.volume_type_access:
    cloud: admin
    name: reserved
    project: demo
    state: absent
