---
- name: Look up pools
  converge.openstack.lb_pool_info:
    load_balancer: app-lb
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.pools | map(attribute='id') | list }}"
