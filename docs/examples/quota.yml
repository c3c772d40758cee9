---
- name: Raise some limits of a project
  converge.openstack.quota:
    cloud: admin
    name: other
    server_groups: 20
    share_snapshot_gigabytes: 2000
    volume_type_quota:
      gigabytes_fast: 500

- name: Restore all its defaults
  converge.openstack.quota:
    cloud: admin
    name: other
    state: absent
