---
- name: Look up networks
  converge.openstack.network_info:
    filters:
      is_router_external: true
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.networks | map(attribute='id') | list }}"
