---
- name: Look up subnets
  converge.openstack.subnet_info:
    network: app-net
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.subnets | map(attribute='id') | list }}"
