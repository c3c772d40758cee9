---
- name: Provide a volume
  converge.openstack.volume:
    name: db-logs
    size: 20
    metadata:
      team: shop

- name: Grow it, and move it to another type
  converge.openstack.volume:
    name: db-logs
    size: 50
    volume_type: fast

- name: Provide a boot disk
  converge.openstack.volume:
    name: db-root
    size: 10
    image: debian-12

- name: Delete a volume, even if it is attached
  converge.openstack.volume:
    name: db-logs
    state: absent
    detach: true
