---
- name: Look up zones
  converge.openstack.dns_zone_info:
    name: example.org
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.zones | map(attribute='id') | list }}"
