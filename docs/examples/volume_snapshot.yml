---
- name: Keep the volume as it is before the upgrade
  converge.openstack.volume_snapshot:
    name: before-upgrade
    volume: app-data
