---
- name: Make a volume of a disk
  converge.openstack.volume_manage:
    cloud: admin
    name: legacy
    host: sandbox@disks#disks
    source_name: lun-42

- name: Give the disk back, with its data
  converge.openstack.volume_manage:
    cloud: admin
    name: legacy
    state: absent
