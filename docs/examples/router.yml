---
- name: Provide a network for the back office
  converge.openstack.network:
    name: office

- name: Provide its subnet
  converge.openstack.subnet:
    name: office
    network: office
    cidr: 198.51.100.0/24

- name: Join it to the outside
  converge.openstack.router:
    name: office
    network: public
    interfaces: [office]
    routes:
      - destination: 10.8.0.0/16
        nexthop: 198.51.100.8
