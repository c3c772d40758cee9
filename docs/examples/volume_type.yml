---
- name: Provide a private volume type
  converge.openstack.volume_type:
    cloud: admin
    name: archive
    is_public: false
    extra_specs:
      volume_backend_name: disks

- name: Delete it, unless a volume has it
  converge.openstack.volume_type:
    cloud: admin
    name: archive
    state: absent
