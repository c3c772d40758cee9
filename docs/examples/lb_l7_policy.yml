---
- name: Provide a listener
  converge.openstack.lb_listener:
    name: site
    load_balancer: app-lb
    protocol_port: 8000

- name: Send the requests for the API to its own pool
  converge.openstack.lb_l7_policy:
    name: api
    listener: site
    redirect_pool: app-pool
    rules:
      - type: HOST_NAME
        compare_type: EQUAL_TO
        value: shop.example.org
      - type: PATH
        compare_type: STARTS_WITH
        value: /api/
