---
- name: Take a full backup
  converge.openstack.volume_backup:
    name: app-data-sunday
    volume: app-data
    force: true

- name: Back up what has changed since
  converge.openstack.volume_backup:
    name: app-data-monday
    volume: app-data
    is_incremental: true
    force: true

- name: Restore that into a new volume
  converge.openstack.volume:
    name: app-data-restored
    backup: app-data-monday
