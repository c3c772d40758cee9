---
- name: Provide a private share type with snapshots
  converge.openstack.share_type:
    cloud: admin
    name: archive
    is_public: false
    driver_handles_share_servers: false
    extra_specs:
      snapshot_support: true

- name: Delete it, unless a share has it
  converge.openstack.share_type:
    cloud: admin
    name: archive
    state: absent
