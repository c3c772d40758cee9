---
- name: Look up ports
  converge.openstack.port_info:
    network: app-net
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.ports | map(attribute='id') | list }}"
