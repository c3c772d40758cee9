---
- name: Provide a pool with sticky sessions
  converge.openstack.lb_pool:
    name: sessions
    load_balancer: app-lb
    protocol: HTTP
    lb_algorithm: LEAST_CONNECTIONS
    session_persistence:
      type: HTTP_COOKIE

- name: Give the pool exactly these members, in one request
  converge.openstack.lb_pool:
    name: sessions
    load_balancer: app-lb
    members:
      - address: 192.0.2.11
        protocol_port: 8080
      - address: 192.0.2.12
        protocol_port: 8080
        weight: 2
