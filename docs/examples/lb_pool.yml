---
- name: Provide a pool with sticky sessions
  converge.openstack.lb_pool:
    name: sessions
    load_balancer: app-lb
    protocol: HTTP
    lb_algorithm: LEAST_CONNECTIONS
    session_persistence:
      type: HTTP_COOKIE
