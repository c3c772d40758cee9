---
- name: Look up share networks
  converge.openstack.share_network_info:
    network: app-net
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.share_networks | map(attribute='id') | list }}"
