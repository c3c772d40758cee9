---
- name: Look up access rules
  converge.openstack.share_access_rule_info:
    share: app-files
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.access_rules | map(attribute='id') | list }}"
