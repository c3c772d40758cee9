---
- name: Provide a network for the lab
  converge.openstack.network:
    name: lab

- name: Provide its subnet
  converge.openstack.subnet:
    name: lab
    network: lab
    cidr: 10.9.0.0/24

- name: Join it to a router that other plays use too
  converge.openstack.router_interface:
    router: app-router
    subnet: lab
