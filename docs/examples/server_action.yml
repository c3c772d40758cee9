---
- name: Stop a server
  converge.openstack.server_action:
    name: app-1
    action: stop

- name: Start it again
  converge.openstack.server_action:
    name: app-1
    action: start
