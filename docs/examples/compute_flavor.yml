---
- name: Provide a private flavor
  converge.openstack.compute_flavor:
    cloud: admin
    name: db.large
    ram: 16384
    vcpus: 4
    disk: 40
    is_public: false
    extra_specs:
      hw:cpu_policy: dedicated

- name: Delete it
  converge.openstack.compute_flavor:
    cloud: admin
    name: db.large
    state: absent
