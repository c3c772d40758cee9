---
- name: Look up recordsets
  converge.openstack.recordset_info:
    zone: example.org
    recordset_type: NS
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.recordsets | map(attribute='id') | list }}"
