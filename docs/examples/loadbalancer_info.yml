---
- name: Look up load balancers
  converge.openstack.loadbalancer_info:
    name: app-lb
  register: found

- name: Show their ids
  ansible.builtin.debug:
    msg: "{{ found.load_balancers | map(attribute='id') | list }}"
