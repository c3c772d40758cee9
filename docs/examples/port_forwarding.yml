---
- name: Provide a port
  converge.openstack.port:
    name: jump
    network: app-net

- name: Provide an address for several services
  converge.openstack.floating_ip:
    description: services
    network: public
  register: services

- name: Forward its port 2222 to SSH
  converge.openstack.port_forwarding:
    floating_ip: "{{ services.floating_ip.id }}"
    external_protocol_port: 2222
    network_port: jump
    internal_protocol_port: 22
