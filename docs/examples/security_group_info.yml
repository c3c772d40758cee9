---
- name: Look up security groups
  converge.openstack.security_group_info:
    name: default
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.security_groups | map(attribute='id') | list }}"
