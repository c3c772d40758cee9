---
- name: Look up volume snapshots
  converge.openstack.volume_snapshot_info:
    volume: app-data
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.volume_snapshots | map(attribute='id') | list }}"
