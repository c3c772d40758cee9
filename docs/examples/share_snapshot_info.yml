---
- name: Look up share snapshots
  converge.openstack.share_snapshot_info:
    share: app-files
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.snapshots | map(attribute='id') | list }}"
