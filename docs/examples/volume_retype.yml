---
- name: Provide a volume
  converge.openstack.volume:
    name: journal
    size: 1

- name: Move it to faster storage
  converge.openstack.volume_retype:
    volume: journal
    new_type: fast
    migration_policy: on-demand
