---
- name: Look up members
  converge.openstack.lb_member_info:
    pool: app-pool
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.members | map(attribute='id') | list }}"
