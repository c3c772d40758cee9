---
- name: Look up shares
  converge.openstack.share_info:
    name: app-files
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.shares | map(attribute='id') | list }}"
