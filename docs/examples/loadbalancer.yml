---
- name: Provide a load balancer
  converge.openstack.loadbalancer:
    name: api
    vip_subnet: app-subnet

- name: Delete it with all its parts
  converge.openstack.loadbalancer:
    name: api
    state: absent
