---
- name: Attach a volume
  converge.openstack.server_volume:
    server: app-1
    volume: app-data

- name: Detach it
  converge.openstack.server_volume:
    server: app-1
    volume: app-data
    state: absent
