---
- name: Look up security group rules
  converge.openstack.security_group_rule_info:
    security_group: default
    direction: egress
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.security_group_rules | map(attribute='id') | list }}"
