---
- name: Look up listeners
  converge.openstack.lb_listener_info:
    load_balancer: app-lb
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.listeners | map(attribute='id') | list }}"
