---
- name: Provide a private share type
  converge.openstack.share_type:
    cloud: admin
    name: reserved
    is_public: false

- name: Let a project use it
  converge.openstack.share_type_access:
    cloud: admin
    name: reserved
    project: demo

- name: Take that back
  converge.openstack.share_type_access:
    cloud: admin
    name: reserved
    project: demo
    state: absent
