---
- name: Listen for the database's clients
  converge.openstack.lb_listener:
    name: postgres
    load_balancer: app-lb
    protocol: TCP
    protocol_port: 5432
    allowed_cidrs: [192.0.2.0/24]
