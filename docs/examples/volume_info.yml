---
- name: Look up volumes
  converge.openstack.volume_info:
    filters:
      metadata:
        team: shop
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.volumes | map(attribute='id') | list }}"
