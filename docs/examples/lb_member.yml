---
- name: Add a server to the pool
  converge.openstack.lb_member:
    pool: app-pool
    name: web-1
    address: 192.0.2.21
    protocol_port: 8080
