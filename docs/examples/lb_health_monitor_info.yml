---
- name: Look up health monitors
  converge.openstack.lb_health_monitor_info:
    pool: app-pool
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.health_monitors | map(attribute='id') | list }}"
