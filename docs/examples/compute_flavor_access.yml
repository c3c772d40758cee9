---
- name: Provide a private flavor
  converge.openstack.compute_flavor:
    cloud: admin
    name: gpu.small
    ram: 8192
    vcpus: 2
    disk: 20
    is_public: false

- name: Let a project use it
  converge.openstack.compute_flavor_access:
    cloud: admin
    name: gpu.small
    project: other

- name: Take that back
  converge.openstack.compute_flavor_access:
    cloud: admin
    name: gpu.small
    project: other
    state: absent
